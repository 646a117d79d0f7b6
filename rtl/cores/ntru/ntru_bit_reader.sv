// Reads packets of 64-bit words as a string of bits, lowest first, any number at a time.
//
// bits_o looks through the word in hand into the next, so it is valid once both are here, or the
// word in hand ends its packet.
module ntru_bit_reader #(
    parameter int unsigned MaxBits = 32  // below 64
) (
    input logic clk_i,
    input logic rst_i,

    input  logic        valid_i,
    output logic        ready_o,
    input  logic [63:0] data_i,
    input  logic        last_i,

    output logic               valid_o,
    output logic [MaxBits-1:0] bits_o,
    input  logic               take_i,   // only while valid_o, unless count_i is 0
    input  logic [        5:0] count_i,
    input  logic               align_i   // drops the rest of a word that has been begun
);

  if (MaxBits >= 64) begin : gen_bad_max_bits
    $error("ntru_bit_reader: MaxBits must be below 64");
  end

  typedef struct packed {
    logic [63:0] data;
    logic last;
  } word_t;

  word_t word_q, next_q;
  logic has_word_q, has_next_q, crosses, advance;
  logic [5:0] offset_q, offset_after;
  logic [127:0] both;

  assign {crosses, offset_after} = 7'(offset_q) + 7'(count_i);
  assign advance = !has_word_q || (take_i && crosses) || (align_i && offset_q != '0);
  assign ready_o = advance || !has_next_q;

  assign both = {next_q.data, word_q.data};
  assign bits_o = MaxBits'(both >> offset_q);
  assign valid_o = has_word_q && (has_next_q || word_q.last);

  always_ff @(posedge clk_i) begin
    if (advance) word_q <= next_q;
    if (ready_o) next_q <= '{data: data_i, last: last_i};
    if (rst_i) {word_q, next_q} <= '0;
  end

  always_ff @(posedge clk_i) begin
    if (advance) has_word_q <= has_next_q;
    if (ready_o) has_next_q <= valid_i;
    if (take_i) offset_q <= offset_after;
    if (align_i || rst_i) offset_q <= '0;
    if (rst_i) {has_word_q, has_next_q} <= '0;
  end

  takes_only_valid_bits :
  assert property (@(posedge clk_i) disable iff (rst_i) take_i && count_i != '0 |-> valid_o);

endmodule
