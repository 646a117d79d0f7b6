// Streams the dense operand rotated by one position, a word a step, from its own copy in memory.
//
//   cycle 0   read the word that holds bit cursor; the step wants the Block bits below that bit
//   cycle 1   pair that word with the one read before it
//   cycle 2   shift the pair by half a word or not
//   then      a cycle for each two further bits of cursor mod Block
//
// When the cursor passes n it starts again in word 1, and word 0 comes from a register. So the
// wrap, whose place depends on the position, takes no cycle of its own.
//
// A register follows each multiplexer of four inputs, so that each is one LUT6 for a bit.
module hqc_mul_lane
  import wipe_pkg::*;
#(
    parameter  int unsigned Block      = 128,
    parameter  int unsigned Depth      = 140,
    parameter  int unsigned IndexWidth = 15,
    localparam int unsigned AddrWidth  = $clog2(Depth)
) (
    input logic                   clk_i,
    input wipe_t                  wipe_i,
    input logic  [IndexWidth-1:0] n_i,

    input logic                 write_i,
    input logic [AddrWidth-1:0] write_addr_i,
    input logic [    Block-1:0] write_data_i,  // a cycle after those two
    input logic [    Block-1:0] head_i,

    input logic                  start_i,      // the step after this only fetches a first word
    input logic [IndexWidth-1:0] start_bit_i,  // 0 to n - 1
    input logic                  active_i,     // if not, this pass gives zeros
    input logic                  step_i,

    output logic [Block-1:0] word_o  // lane_latency(Block) cycles after its step
);

  localparam int unsigned ShiftWidth = $clog2(Block);
  localparam int unsigned Stages = hqc_mul_pkg::lane_latency(Block) - 2;

  typedef logic [AddrWidth+ShiftWidth-1:0] cursor_t;

  // The bits of the shift that are still to do once this many stages have passed.
  function automatic int unsigned bits_left(int unsigned stages);
    if (stages == 0) return ShiftWidth;
    return stages == Stages ? 0 : ShiftWidth + 1 - 2 * stages;
  endfunction

  cursor_t cursor_q, rewind_q, rewound;
  logic stays_below_n, past_n_q, stepped_q;
  logic [2:0] wrapped_q;  // these two by cycle
  logic [Stages+1:0] active_q;
  logic [Block-1:0] fetched, high_q, low_q;

  // One subtraction gives the cursor after a wrap, and tells a step ahead that a wrap is due.
  assign {stays_below_n, rewound} = {1'b0, cursor_q} - {1'b0, rewind_q};

  always_ff @(posedge clk_i) begin : cursor
    rewind_q <= cursor_t'(n_i) - cursor_t'(Block);
    if (start_i) begin
      cursor_q <= cursor_t'(start_bit_i);
      past_n_q <= 1'b0;
      active_q[0] <= active_i;
    end else if (step_i) begin
      cursor_q <= past_n_q ? rewound : cursor_q + cursor_t'(Block);
      past_n_q <= !past_n_q && !stays_below_n;
      wrapped_q[0] <= past_n_q;
    end
    if (wipe_i.active) {cursor_q, past_n_q, active_q[0], wrapped_q[0]} <= '0;
    wrapped_q[2:1] <= wrapped_q[1:0];
    active_q[Stages+1:1] <= active_q[Stages:0];
  end

  wide_ram #(
      .Width(Block),
      .Depth(Depth)
  ) u_operand (
      .read_addr_i(cursor_q[ShiftWidth+:AddrWidth]),
      .read_data_o(fetched),
      .*
  );

  always_ff @(posedge clk_i) begin : pair
    stepped_q <= step_i || wipe_i.active;
    if (stepped_q) {high_q, low_q} <= {fetched, high_q};
  end

  for (genvar s = 0; s < Stages; s++) begin : gen_stage
    localparam int unsigned Before = bits_left(s);
    localparam int unsigned After = bits_left(s + 1);

    logic [Block+2**Before-2:0] wide;
    logic [Block+2**After-2:0] narrow, narrow_q;
    logic [Before-After-1:0] shift;

    if (s == 0) begin : gen_pair
      assign wide = {high_q[Block-2:0], wrapped_q[2] ? head_i : low_q};
    end else begin : gen_chain
      assign wide = gen_stage[s-1].narrow_q;
    end

    delay_line #(
        .Width (Before - After),
        .Cycles(2 + s)
    ) u_shift (
        .clk_i,
        .rst_i (1'b0),
        .data_i(cursor_q[Before-1:After]),
        .data_o(shift)
    );

    hqc_mul_funnel #(
        .Width($bits(narrow)),
        .ShiftWidth(Before - After),
        .Stride(2 ** After)
    ) u_funnel (
        .bits_i (wide),
        .shift_i(shift),
        .bits_o (narrow)
    );

    always_ff @(posedge clk_i) begin
      narrow_q <= s == Stages - 1 && !active_q[Stages+1] ? '0 : narrow;
    end
  end

  assign word_o = gen_stage[Stages-1].narrow_q;

endmodule
