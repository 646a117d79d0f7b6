// ByteEncode: packs pairs of fields into words, and queues those for the mover.
//
//   cycle 0       a pair is announced; if it will end a word, that gets its place in the queue
//   cycle Delay   its fields come, and are joined
//   then          they are shifted to their place, and in the next cycle join the word
module mlkem_packer
  import mlkem_pkg::*;
#(
    parameter int unsigned Delay = 6,
    parameter int unsigned Words = 128
) (
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    output logic  ready_o,
    input  logic  announce_i,
    input  bits_t announced_bits_i,

    input logic  [1:0][11:0] fields_i,
    input bits_t             bits_i,

    output logic  valid_o,
    input  logic  take_i,
    output word_t word_o
);

  typedef struct packed {
    logic       valid;
    logic       ends_word;
    logic [4:0] place;      // in twos of bits
  } tag_t;

  tag_t announced, joined, shifted_q;
  logic [4:0] place_q, next;
  logic [23:0] pair_q;
  logic [85:0] spread_q;
  word_t word_q, word;

  assign {announced.ends_word, next} = 6'(place_q) + 6'(announced_bits_i);
  assign announced.valid = announce_i;
  assign announced.place = place_q;
  assign word = word_q | spread_q[63:0];

  delay_line #(
      .Width ($bits(tag_t)),
      .Cycles(Delay + 1)
  ) u_tag_delay (
      .clk_i,
      .rst_i,
      .data_i(announced),
      .data_o(joined)
  );

  logic unused_place;
  assign unused_place = ^shifted_q.place;

  always_ff @(posedge clk_i) begin
    if (announce_i) place_q <= next;

    pair_q <= '0;
    for (int bits = 1; bits <= 12; bits++) begin
      if (bits_i == bits_t'(bits)) pair_q <= 24'(fields_i[0]) | 24'(fields_i[1]) << bits;
    end

    spread_q  <= 86'(pair_q) << {joined.place, 1'b0};
    shifted_q <= joined;

    if (shifted_q.valid) word_q <= shifted_q.ends_word ? 64'(spread_q[85:64]) : word;
    if (rst_i) {place_q, word_q, shifted_q.valid} <= '0;
  end

  wipeable_fifo #(
      .Width(64),
      .Depth(Words)
  ) u_words (
      .clk_i,
      .rst_i,
      .wipe_i,
      .can_reserve_o(ready_o),
      .reserve_i(announce_i && announced.ends_word),
      .push_i(shifted_q.valid && shifted_q.ends_word),
      .data_i(word),
      .valid_o,
      .ready_i(take_i),
      .data_o(word_o)
  );

endmodule
