// Turns coefficients modulo q into quads, two cycles later: by S3, as they are, or modulo 2.
module ntru_narrower
  import ntru_pkg::*;
#(
    parameter int unsigned LogQ  = 11,
    parameter int unsigned Width = 1
) (
    input logic clk_i,
    input logic rst_i,

    input logic as_s3_i,
    input logic as_parity_i,

    input beat_t                       beat_i,
    input logic  [Width-1:0][LogQ-1:0] word_i,
    input logic  [ LogQ-1:0]           top_i,   // coefficient n - 1, which S3 subtracts

    output beat_t beat_o,
    output quad_t quad_o,
    output logic  not_ternary_o  // a cycle after a word with a coefficient other than 0, 1 and -1
);

  // Centring subtracts q from the upper half of the residues.
  localparam trit_t MinusQ = LogQ % 2 == 0 ? Minus : Plus;

  beat_t beat_q;
  trit_t [Width-1:0] trits_q, reduced;
  trit_t minus_top_q;
  logic [Width-1:0] ternary;

  function automatic trit_t centred(logic [LogQ-1:0] value);
    return trit_sum(trit_of(16'(value)), value[LogQ-1] ? MinusQ : '0);
  endfunction

  always_comb begin
    for (int i = 0; i < Width; i++) begin
      ternary[i] = word_i[i][LogQ-1:1] == '0 || &word_i[i];
      reduced[i] = trit_sum(trits_q[i], minus_top_q);
    end
  end

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < Width; i++) begin
      trits_q[i] <= as_s3_i ? centred(word_i[i]) : {word_i[i][1] && !as_parity_i, word_i[i][0]};
    end
    minus_top_q <= as_s3_i ? trit_negated(centred(top_i)) : '0;
    not_ternary_o <= beat_i.word && !(&ternary);
    beat_q <= rst_i ? '0 : beat_i;
    beat_o.tail <= !rst_i && beat_q.tail;
  end

  ntru_gather #(
      .Bits ($bits(trit_t)),
      .Width(Width)
  ) u_gather (
      .clk_i,
      .rst_i,
      .push_i (beat_q.word),
      .word_i (reduced),
      .valid_o(beat_o.word),
      .four_o (quad_o)
  );

endmodule
