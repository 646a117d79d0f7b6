// What the standard asks about a whole ternary polynomial, two cycles after its last quad.
module ntru_census
  import ntru_pkg::*;
#(
    parameter int unsigned Weight = 254
) (
    input logic clk_i,
    input logic clear_i,

    input logic  push_i,
    input quad_t quad_i,

    output logic  fixed_type_o,     // Weight / 2 trits are 1, and as many are -1
    output trit_t sum_o,            // modulo 3
    output logic  anticorrelated_o  // the products of neighbours have a negative sum
);

  typedef struct packed {
    logic [2:0] ones;
    logic [2:0] minus_ones;
    trit_t sum;
    logic signed [3:0] correlation;
  } share_t;

  share_t share_q;
  trit_t  before_q;
  index_t ones_q, minus_ones_q;
  logic signed [$bits(index_t):0] correlation_q;

  function automatic share_t share_of(trit_t [4:0] trits);  // all but the lowest
    share_t share = '0;
    for (int i = 1; i < 5; i++) begin
      share.ones += 3'(trits[i] == Plus);
      share.minus_ones += 3'(trits[i] == Minus);
      share.sum = trit_sum(share.sum, trits[i]);
      share.correlation += 4'(signed'(trit_product(trits[i], trits[i-1])));
    end
    return share;
  endfunction

  always_ff @(posedge clk_i) begin
    share_q <= push_i ? share_of({quad_i, before_q}) : '0;
    if (push_i) before_q <= quad_i[3];

    ones_q <= ones_q + index_t'(share_q.ones);
    minus_ones_q <= minus_ones_q + index_t'(share_q.minus_ones);
    sum_o <= trit_sum(sum_o, share_q.sum);
    correlation_q <= correlation_q + $bits(correlation_q)'(share_q.correlation);

    if (clear_i) {before_q, ones_q, minus_ones_q, sum_o, correlation_q} <= '0;
  end

  assign fixed_type_o = ones_q == index_t'(Weight / 2) && minus_ones_q == index_t'(Weight / 2);
  assign anticorrelated_o = correlation_q < 0;

endmodule
