// Streams the dense operand rotated by one position, a word a step, from its own copy in memory.
//
//   cycle 0   read the word that holds bit cursor; the step wants the Block bits below that bit
//   cycle 1   pair that word with the one read before it
//   cycle 2   shift the pair by the high bits of cursor mod Block
//   cycle 3   and by the low bits
//   cycle 4   word_o holds the result
//
// When the cursor passes N it starts again in word 1, and word 0 comes from a register. So the
// wrap, whose place depends on the position, takes no cycle of its own.
module hqc_mul_lane #(
    parameter  int unsigned N          = 17669,
    parameter  int unsigned Block      = 128,
    localparam int unsigned Depth      = hqc_mul_pkg::words(N, Block) + 1,
    localparam int unsigned AddrWidth  = $clog2(Depth),
    localparam int unsigned IndexWidth = $clog2(N + 1)
) (
    input logic clk_i,

    input logic                 write_i,
    input logic [AddrWidth-1:0] write_addr_i,
    input logic [    Block-1:0] write_data_i,
    input logic [    Block-1:0] head_i,

    input logic                  start_i,      // the step after this only fetches a first word
    input logic [IndexWidth-1:0] start_bit_i,  // 1 to N
    input logic                  active_i,     // if not, this pass gives zeros
    input logic                  step_i,

    output logic [Block-1:0] word_o
);

  localparam int unsigned ShiftWidth = $clog2(Block);
  localparam int unsigned CoarseBits = 4;
  localparam int unsigned FineBits = ShiftWidth - CoarseBits;
  localparam int unsigned CoarseWidth = Block + 2 ** FineBits - 1;

  typedef logic [AddrWidth+ShiftWidth-1:0] cursor_t;

  cursor_t cursor_q;
  logic wraps, wrapped_q, use_head_q, fetched_q;
  logic [3:0] active_q;  // by cycle
  logic [ShiftWidth-1:0] shift_q, shift_qq;
  logic [FineBits-1:0] fine_shift_q;
  logic [Block-1:0] fetched, high_q, low_q, fine;
  logic [CoarseWidth-1:0] coarse, coarse_q;

  assign wraps = cursor_q >= cursor_t'(N);

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      cursor_q <= cursor_t'(start_bit_i);
      active_q[0] <= active_i;
    end else if (step_i) begin
      cursor_q  <= wraps ? cursor_q - cursor_t'(N - Block) : cursor_q + cursor_t'(Block);
      wrapped_q <= wraps;
    end
    active_q[3:1] <= active_q[2:0];
  end

  sync_ram #(
      .Width(Block),
      .Depth(Depth)
  ) u_dense (
      .clk_i,
      .write_i,
      .write_addr_i,
      .write_data_i,
      .read_addr_i(cursor_q[ShiftWidth+:AddrWidth]),
      .read_data_o(fetched)
  );

  always_ff @(posedge clk_i) begin
    fetched_q <= step_i;
    use_head_q <= wrapped_q;
    shift_q <= cursor_q[ShiftWidth-1:0];

    if (fetched_q) begin
      high_q <= fetched;
      low_q  <= use_head_q ? head_i : high_q;
    end
    shift_qq <= shift_q;

    coarse_q <= coarse;
    fine_shift_q <= shift_qq[FineBits-1:0];

    word_o <= active_q[3] ? fine : '0;
  end

  hqc_mul_funnel #(
      .Width(CoarseWidth),
      .ShiftWidth(CoarseBits),
      .Stride(2 ** FineBits)
  ) u_coarse (
      .bits_i ({high_q[Block-2:0], low_q}),
      .shift_i(shift_qq[FineBits+:CoarseBits]),
      .bits_o (coarse)
  );

  hqc_mul_funnel #(
      .Width(Block),
      .ShiftWidth(FineBits)
  ) u_fine (
      .bits_i (coarse_q),
      .shift_i(fine_shift_q),
      .bits_o (fine)
  );

endmodule
