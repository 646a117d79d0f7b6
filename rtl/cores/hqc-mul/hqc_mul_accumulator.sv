// Adds the lanes' words to the sum of the earlier passes, and gives out a last pass's sums.
//
//   cycle 0   the step arrives, two cycles ahead of its words; read the earlier sum
//   cycle 1   register it, or zero in the first pass
//   cycle 2   add the lanes' words
//   cycle 3   write the sum back, and give it out in a last pass
module hqc_mul_accumulator
  import hqc_mul_pkg::*;
  import wipe_pkg::*;
#(
    parameter  int unsigned Block     = 128,
    parameter  int unsigned Lanes     = 4,
    parameter  int unsigned Depth     = 140,
    localparam int unsigned AddrWidth = $clog2(Depth)
) (
    input logic                      clk_i,
    input logic                      rst_i,
    input wipe_t                     wipe_i,
    input logic  [$clog2(Block)-1:0] tail_bits_i, // n mod Block

    input step_t                            step_i,
    input logic  [AddrWidth-1:0]            addr_i,
    input logic  [    Lanes-1:0][Block-1:0] words_i,

    output logic             valid_o,
    output logic [Block-1:0] sum_o,
    output logic             top_word_o,

    output logic busy_o
);

  step_t [3:1] step_q;  // these two by cycle
  logic [2:1][AddrWidth-1:0] addr_q;
  logic [Block-1:0] earlier, earlier_q, sum, below_n;

  assign valid_o = step_q[3].valid && step_q[3].last_pass;
  assign top_word_o = step_q[3].top_word;
  assign busy_o = step_i.valid || step_q[1].valid || step_q[2].valid || step_q[3].valid;
  assign below_n = ~({Block{1'b1}} << tail_bits_i);

  always_ff @(posedge clk_i) begin
    step_q <= rst_i ? '0 : {step_q[2:1], step_i};
    addr_q <= {addr_q[1], addr_i};
  end

  wide_ram #(
      .Width(Block),
      .Depth(Depth)
  ) u_sums (
      .clk_i,
      .wipe_i,
      .write_i(step_q[2].valid),
      .write_addr_i(addr_q[2]),
      .write_data_i(sum_o),
      .read_addr_i(addr_i),
      .read_data_o(earlier)
  );

  always_comb begin
    sum = earlier_q;
    for (int i = 0; i < Lanes; i++) sum ^= words_i[i];
  end

  always_ff @(posedge clk_i) begin
    earlier_q <= step_q[1].first_pass || wipe_i.active ? '0 : earlier;
    sum_o <= step_q[2].top_word ? sum & below_n : sum;
  end

endmodule
