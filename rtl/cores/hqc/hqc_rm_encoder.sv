// The Reed-Muller encoder: each byte b becomes 128 bits, two words, written several times.
//
// Bit j is b[7] + the parity of b[6:0] & j. Revision 5.1 stores it at j ^ 7.
module hqc_rm_encoder
  import hqc_pkg::*;
#(
    parameter bit Spec = 0
) (
    input logic   clk_i,
    input logic   rst_i,
    input level_t level_i,

    input  logic  valid_i,
    output logic  ready_o,
    input  byte_t symbol_i,

    output logic  valid_o,
    input  logic  ready_i,
    output word_t word_o
);

  localparam logic [5:0] Reversal = Spec ? 7 : 0;

  byte_t symbol;
  logic [3:0] index_q;
  logic last_word;

  assign last_word = index_q == 4'(2 * copies_of(level_i) - 1);

  hqc_stage #(
      .Width(8)
  ) u_symbol (
      .data_i (symbol_i),
      .ready_i(ready_i && last_word),
      .data_o (symbol),
      .*
  );

  always_comb begin
    for (int j = 0; j < 64; j++) begin
      automatic byte_t column = {1'b1, index_q[0], 6'(j) ^ Reversal};
      word_o[j] = ^(symbol & column);
    end
  end

  always_ff @(posedge clk_i) begin
    if (valid_o && ready_i) index_q <= last_word ? '0 : index_q + 1'b1;
    if (rst_i) index_q <= '0;
  end

endmodule
