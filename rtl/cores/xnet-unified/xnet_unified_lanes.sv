// The accumulator and its multiply-accumulate units: Horner's rule, from b's highest degree.
//
//   clear_i                 acc <= 0
//   step_i and multiply_i   Beta times over, acc <= acc * x + a * (next term of b)  mod p
//   step_i alone            acc moves up by Beta, its top words leaving; the multiples must be 0
//
// A unit adds a residue to a negative word and subtracts one from any other. That keeps the word in
// -q .. q-1 although no lane knows q, so one kind of lane serves every modulus.
module xnet_unified_lanes
  import xnet_pkg::*;
  import xnet_unified_pkg::*;
#(
    parameter int unsigned Beta  = 1,
    parameter int unsigned Banks = 3
) (
    input logic  clk_i,
    input ring_t ring_i,
    input logic  clear_i,
    input logic  step_i,
    input logic  multiply_i,

    input trit_t trits_i[Lanes],

    // In both, a higher index of Beta is a higher degree.
    input residue_t multiples_i[Beta][4],  // a * b, indexed by the trit a
    output word_t [Beta-1:0][Banks-1:0] top_o
);

  word_t acc_q[Lanes];

  for (genvar j = 0; j < Beta; j++) begin : gen_term
    word_t words[Lanes], times_x[Lanes], sums[Lanes];

    if (j == 0) begin : gen_first
      assign words = acc_q;
    end else begin : gen_later
      assign words = gen_term[j-1].sums;
    end

    xnet_unified_rotator #(
        .Banks(Banks)
    ) u_rotator (
        .ring_i,
        .multiply_i,
        .words_i(words),
        .times_x_o(times_x),
        .top_o(top_o[Beta-1-j])
    );

    xnet_mac_row #(
        .N(Lanes),
        .QWidth(QWidth),
        .SmallWidth($bits(trit_t)),
        .AccWidth($bits(word_t)),
        .Reduction(EachCycle)
    ) u_macs (
        .words_i(times_x),
        .a_i(trits_i),
        .multiples_i(multiples_i[Beta-1-j]),
        .sums_o(sums)
    );
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) acc_q <= '{default: '0};
    else if (step_i) acc_q <= gen_term[Beta-1].sums;
  end

endmodule
