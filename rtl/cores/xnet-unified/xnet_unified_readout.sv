// Joins the banks' top words into one coefficient of the product, a coefficient a cycle.
//
//   cycle 0   low <= bank 0, and high <= 2 * (bank 1 + 2 * bank 2), or 0 unless the ring is banked
//   cycle 1   sum <= low + high
//   cycle 2   residue <= sum, lifted into 0 .. q-1
//   cycle 3   residue_o holds the result
module xnet_unified_readout
  import xnet_unified_pkg::*;
#(
    parameter int unsigned Banks = 3
) (
    input logic  clk_i,
    input word_t q_i,
    input logic  banked_i,

    input  word_t    [Banks-1:0] top_i,
    output residue_t             residue_o
);

  word_t upper, doubled, sum;
  word_t low_q, high_q, sum_q;

  if (Banks > 2) begin : gen_third_bank
    // Bank 2 is zero except in Saber, where q is 2^13 and so overflow does no harm.
    assign upper = top_i[1] + (top_i[2] << 1);
  end else begin : gen_two_banks
    assign upper = top_i[1];
  end

  xnet_word_adder #(
      .Width($bits(word_t))
  ) u_doubler (
      .q_i,
      .x_i  (upper),
      .y_i  (upper),
      .sum_o(doubled)
  );

  xnet_word_adder #(
      .Width($bits(word_t))
  ) u_adder (
      .q_i,
      .x_i  (low_q),
      .y_i  (high_q),
      .sum_o(sum)
  );

  always_ff @(posedge clk_i) begin
    low_q <= top_i[0];
    high_q <= banked_i ? doubled : '0;

    sum_q <= sum;

    residue_o <= residue_t'(sum_q) + (sum_q[QWidth] ? residue_t'(q_i) : '0);
  end

endmodule
