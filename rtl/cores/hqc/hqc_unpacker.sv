// Turns the beats of a packet into fields that each start a word.
//
// A vector ends within a beat, so every later word of its packet straddles two beats. No packet has
// a second such vector, and each word still uses up exactly one beat.
module hqc_unpacker
  import hqc_pkg::*;
(
    input logic   clk_i,
    input logic   rst_i,
    input level_t level_i,

    input word_t beat_i,
    input logic  last_i,

    output word_t word_o,
    input  logic  odd_i,   // the word ends a vector
    input  logic  take_i
);

  word_t earlier_q;
  logic  straddling_q;

  always_comb begin
    word_o = beat_i;
    for (int l = 0; l < Levels; l++) begin
      if (level_i == level_t'(l)) begin
        if (straddling_q) word_o = word_t'({beat_i, earlier_q} >> 8 * odd_bytes_of(level_t'(l)));
        if (odd_i) word_o &= ~({64{1'b1}} << 8 * odd_bytes_of(level_t'(l)));
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (take_i) begin
      earlier_q <= beat_i;
      straddling_q <= !last_i && (straddling_q || odd_i);
    end
    if (rst_i) {straddling_q, earlier_q} <= '0;
  end

endmodule
