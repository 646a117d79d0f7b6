// ByteDecode without the arithmetic: queues words, and cuts them into pairs of fields.
//
// A polynomial is a whole number of words, so bits_i changes only where a word ends.
module mlkem_unpacker
  import mlkem_pkg::*;
(
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    output logic  ready_o,
    input  logic  give_i,
    input  word_t word_i,

    input  bits_t        bits_i,   // of a field, at most 11
    output logic         valid_o,
    input  logic         take_i,
    output logic  [21:0] fields_o  // two cycles later, with whatever follows them
);

  // Places count two bits each, in a window: the last 20 bits of a word, and then the next word.
  localparam logic [5:0] WordStart = 10;
  localparam logic [5:0] WordEnd = 42;

  word_t word;
  logic [19:0] before_q;
  logic [83:0] window_q;
  logic [5:0] place_q, start_q, next;
  logic ends_word;

  assign next = place_q + 6'(bits_i);
  assign ends_word = place_q > WordEnd - 6'({bits_i, 1'b0});

  wipeable_fifo #(
      .Width(64),
      .Depth(64)
  ) u_words (
      .clk_i,
      .rst_i,
      .wipe_i,
      .can_reserve_o(ready_o),
      .reserve_i(give_i),
      .push_i(give_i),
      .data_i(word_i),
      .valid_o,
      .ready_i(take_i && ends_word),
      .data_o(word)
  );

  always_ff @(posedge clk_i) begin
    if (take_i) place_q <= ends_word ? next - (WordEnd - WordStart) : next;
    if (take_i && ends_word) before_q <= word[63:44];
    if (rst_i) begin
      place_q  <= WordStart;
      before_q <= '0;
    end

    window_q <= {word, before_q};
    start_q  <= place_q;

    fields_o <= 22'(window_q >> {start_q, 1'b0});
  end

endmodule
