// The coefficients of packq. The tail's is minus the sum of the others, with no delay.
module ntru_unpackq
  import ntru_pkg::*;
#(
    parameter int unsigned LogQ  = 11,
    parameter int unsigned Width = 1
) (
    input logic clk_i,
    input logic start_i,

    input  beat_t                       beat_i,
    input  logic  [Width-1:0][LogQ-1:0] bits_i,
    output logic  [Width-1:0][LogQ-1:0] word_o
);

  logic [LogQ-1:0] top_d, top_q;

  always_comb begin
    top_d = top_q;
    for (int i = 0; i < Width; i++) top_d -= bits_i[i];
  end

  always_ff @(posedge clk_i) begin
    if (start_i) top_q <= '0;
    else if (beat_i.word) top_q <= top_d;
  end

  always_comb begin
    word_o = bits_i;
    if (beat_i.tail) word_o[0] = top_q;
  end

endmodule
