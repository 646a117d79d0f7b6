// The N lanes of the form in which the accumulator rotates: Horner's rule, from b's highest degree.
//
//   load_i                  a shifts up by Alpha, and acc <= 0
//   step_i and multiply_i   Beta times over, acc <= acc * x + a * (next term of b)  mod p
//   step_i alone            acc shifts up by Beta, its top words leaving; the multiples must be 0
//
// Unloading is the same shift as multiplying, so it needs no multiplexer.
module xnet_horner_lanes
  import xnet_pkg::*;
#(
    parameter  int unsigned N          = 256,
    parameter  int unsigned Q          = 3329,
    parameter  ring_e       Ring       = Negacyclic,
    parameter  int unsigned SmallWidth = 3,
    parameter  int unsigned AccWidth   = 21,
    parameter  int unsigned Alpha      = 4,
    parameter  int unsigned Beta       = 1,
    parameter  reduction_e  Reduction  = AtReadout,
    localparam int unsigned QWidth     = $clog2(Q)
) (
    input logic clk_i,
    input logic load_i,
    input logic step_i,
    input logic multiply_i,

    // In all three, a higher index is a higher degree.
    input logic [Alpha-1:0][SmallWidth-1:0] a_i,  // {sign, magnitude}
    input logic [QWidth-1:0] multiples_i[Beta][2**SmallWidth],  // from xnet_multiples
    output logic [Beta-1:0][AccWidth-1:0] top_o
);

  typedef logic [AccWidth-1:0] word_t;
  typedef logic [SmallWidth-1:0] small_t;

  small_t a_d[N], a_q[N];
  word_t acc_q[N];

  always_comb begin
    for (int i = 0; i < Alpha; i++) a_d[i] = a_i[i];
    for (int i = Alpha; i < N; i++) a_d[i] = a_q[i-Alpha];
  end

  for (genvar j = 0; j < Beta; j++) begin : gen_term
    word_t words[N], times_x[N], sums[N];
    word_t spill;  // the coefficient of x^N in words * x
    word_t linear;  // the coefficient of x, with the spill folded in

    if (j == 0) begin : gen_first
      assign words = acc_q;
    end else begin : gen_later
      assign words = gen_term[j-1].sums;
    end

    assign spill = multiply_i ? words[N-1] : '0;

    if (Ring != Trinomial) begin : gen_binomial
      assign linear = words[0];
    end else if (Reduction != EachCycle) begin : gen_plain_sum
      assign linear = words[0] + spill;
    end else begin : gen_reduced_sum
      xnet_word_adder #(
          .Width(AccWidth)
      ) u_adder (
          .q_i  (word_t'(Q)),
          .x_i  (words[0]),
          .y_i  (spill),
          .sum_o(linear)
      );
    end

    always_comb begin
      times_x[0] = Ring == Negacyclic ? -spill : spill;
      times_x[1] = linear;
      for (int i = 2; i < N; i++) times_x[i] = words[i-1];
    end

    xnet_mac_row #(
        .N(N),
        .QWidth(QWidth),
        .SmallWidth(SmallWidth),
        .AccWidth(AccWidth),
        .Reduction(Reduction)
    ) u_macs (
        .words_i(times_x),
        .a_i(a_q),
        .multiples_i(multiples_i[Beta-1-j]),
        .sums_o(sums)
    );

    assign top_o[j] = acc_q[N-Beta+j];
  end

  always_ff @(posedge clk_i) begin
    if (load_i) begin
      a_q   <= a_d;
      acc_q <= '{default: '0};
    end else if (step_i) begin
      acc_q <= gen_term[Beta-1].sums;
    end
  end

endmodule
