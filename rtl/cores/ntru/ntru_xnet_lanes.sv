// The N lanes of an x-net whose accumulator rotates.
//
//   clear_i   acc <= 0
//   step_i    Beta times over: acc moves up a lane, around the ring, and gains operand * next term
//
// Both act a cycle late, as terms_i does, since each group of lanes registers all three.
//
// Unlike xnet_horner_lanes, it leaves the operand to its owner, and so can add product to product.
//
// A small operand is a digit from -2 to 1, in two's complement. A third bit, if any, is worth q / 2.
// A lane negates by inverting, with the digit's sign as its carry. Each bit of its addend is then
// one four-input LUT: of the digit, and of two bits of the term.
module ntru_xnet_lanes #(
    parameter int unsigned N           = 509,
    parameter int unsigned LogQ        = 11,
    parameter int unsigned GroupLanes  = 32,   // that share a copy of the commands and the terms
    parameter int unsigned Beta        = 1,
    parameter int unsigned OperandBits = 3,    // 2, 3 or LogQ
    parameter bit          HasMinusTwo = 1     // 0 promises that a small operand is a trit
) (
    input logic clk_i,
    input logic clear_i,
    input logic step_i,

    input logic [OperandBits-1:0]           operand_i[N],
    input logic [       Beta-1:0][LogQ-1:0] terms_i,       // with step_i, or else zeros

    output logic [LogQ-1:0] acc_o[N]
);

  if (!(OperandBits inside {2, 3, LogQ})) begin : gen_bad_operand_bits
    $error("ntru_xnet_lanes: OperandBits must be 2, 3 or LogQ");
  end

  localparam int unsigned Groups = (N + GroupLanes - 1) / GroupLanes;

  typedef logic [LogQ-1:0] word_t;

  // x + y + carry, on one carry chain. Writing the sum as a difference fixes which operand feeds the
  // chain directly, so that whatever selects y can share the adder's LUTs.
  function automatic word_t added(word_t x, word_t y, logic carry);
    return word_t'(({x, carry} - {~y, 1'b1}) >> 1);
  endfunction

  // operand * term for a small operand, less the carry that completes a negation.
  function automatic word_t addend(logic [OperandBits-1:0] operand, word_t term);
    word_t by_digit[4] = '{'0, term, HasMinusTwo ? ~(term << 1) : '0, ~term};  // 0, 1, -2, -1
    logic adds_half_q = OperandBits == 3 && operand[OperandBits-1] && term[0];
    return by_digit[operand[1:0]] ^ {adds_half_q, (LogQ - 1)'(0)};
  endfunction

  for (genvar j = 0; j < Beta; j++) begin : gen_row
    word_t words[N], moved[N], sums[N];
    word_t [Groups-1:0] term_q;

    copied_register #(
        .Width (LogQ),
        .Copies(Groups)
    ) u_term (
        .clk_i,
        .data_i  (terms_i[j]),
        .copies_o(term_q)
    );

    if (j == 0) begin : gen_first
      assign words = acc_o;
    end else begin : gen_later
      assign words = gen_row[j-1].sums;
    end

    always_comb begin
      moved[0] = words[N-1];
      for (int i = 1; i < N; i++) moved[i] = words[i-1];
    end

    if (OperandBits < LogQ) begin : gen_small
      always_comb begin
        for (int i = 0; i < N; i++) begin
          sums[i] = added(moved[i], addend(operand_i[i], term_q[i/GroupLanes]), operand_i[i][1]);
        end
      end
    end else begin : gen_full_width
      always_comb begin
        for (int i = 0; i < N; i++) sums[i] = moved[i] + operand_i[i] * term_q[i/GroupLanes];
      end
    end
  end

  logic [Groups-1:0] clear_q, step_q;

  copied_register #(
      .Copies(Groups)
  ) u_clear (
      .clk_i,
      .data_i  (clear_i),
      .copies_o(clear_q)
  );

  copied_register #(
      .Copies(Groups)
  ) u_step (
      .clk_i,
      .data_i  (step_i),
      .copies_o(step_q)
  );

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < N; i++) begin
      if (clear_q[i/GroupLanes]) acc_o[i] <= '0;
      else if (step_q[i/GroupLanes]) acc_o[i] <= gen_row[Beta-1].sums[i];
    end
  end

endmodule
