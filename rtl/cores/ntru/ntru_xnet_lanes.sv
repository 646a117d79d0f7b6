// The N lanes of an x-net whose accumulator rotates, on x-net's own rows of adders.
//
//   clear_i   acc <= 0
//   step_i    Beta times over: acc moves up a lane, around the ring, and gains operand * next term
//
// Unlike xnet_horner_lanes, it leaves the operand to its owner, and so can add product to product.
module ntru_xnet_lanes #(
    parameter int unsigned N           = 509,
    parameter int unsigned LogQ        = 11,
    parameter int unsigned Beta        = 1,
    parameter int unsigned OperandBits = 2,    // 2 or LogQ
    parameter bit          HasTwo      = 1     // a two-bit operand may be 2, besides -1, 0 and 1
) (
    input logic clk_i,
    input logic clear_i,
    input logic step_i,

    input logic [OperandBits-1:0]           operand_i[N],
    input logic [       Beta-1:0][LogQ-1:0] terms_i,       // a cycle before step_i, or else zeros

    output logic [LogQ-1:0] acc_o[N]
);

  typedef logic [LogQ-1:0] word_t;

  for (genvar j = 0; j < Beta; j++) begin : gen_row
    word_t words[N], moved[N], sums[N];
    word_t term_q;

    always_ff @(posedge clk_i) term_q <= terms_i[j];

    if (j == 0) begin : gen_first
      assign words = acc_o;
    end else begin : gen_later
      assign words = gen_row[j-1].sums;
    end

    always_comb begin
      moved[0] = words[N-1];
      for (int i = 1; i < N; i++) moved[i] = words[i-1];
    end

    if (OperandBits == 2) begin : gen_small
      word_t negated_q, multiples[4];

      always_ff @(posedge clk_i) negated_q <= -terms_i[j];

      assign multiples = '{'0, term_q, term_q << 1, negated_q};

      // With AtReadout a lane adds any entry of the table. With Truncate it adds or subtracts one
      // of the first two. Overflow reduces the sum in both.
      xnet_mac_row #(
          .N(N),
          .QWidth(LogQ),
          .SmallWidth(2),
          .AccWidth(LogQ),
          .Reduction(HasTwo ? xnet_pkg::AtReadout : xnet_pkg::Truncate)
      ) u_macs (
          .words_i(moved),
          .a_i(operand_i),
          .multiples_i(multiples),
          .sums_o(sums)
      );
    end else begin : gen_full_width
      always_comb begin
        for (int i = 0; i < N; i++) sums[i] = moved[i] + operand_i[i] * term_q;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) acc_o <= '{default: '0};
    else if (step_i) acc_o <= gen_row[Beta-1].sums;
  end

endmodule
