// Joins fields into an output packet or a hash's message, with no gap after a vector's odd bytes.
//
// The odd bytes are held back, and go in front of the next word, whose own last bytes are held in
// turn. A closing beat carries what is held at the end, and a message's separator.
module hqc_packer
  import hqc_pkg::*;
(
    input logic   clk_i,
    input logic   rst_i,
    input level_t level_i,

    input logic  separated_i,  // these two hold until idle_o
    input byte_t separator_i,

    input  logic  valid_i,
    output logic  ready_o,
    input  word_t word_i,
    input  logic  odd_i,    // the word ends a vector
    input  logic  last_i,   // or the packet

    output logic        valid_o,
    input  logic        ready_i,
    output word_t       beat_o,
    output logic  [7:0] keep_o,
    output logic        last_o,

    output logic idle_o
);

  word_t word, held, held_q;
  logic holding_q, closing_q, needs_closing;

  assign word = closing_q ? word_t'(separator_i) : word_i;
  assign needs_closing = holding_q || odd_i || separated_i;

  assign valid_o = closing_q || (valid_i && !odd_i);
  assign ready_o = ready_i && !closing_q;
  assign last_o = closing_q || (last_i && !needs_closing);
  assign idle_o = !closing_q;

  always_comb begin
    beat_o = word;
    keep_o = closing_q ? 8'(separated_i) : 8'hff;
    held   = word_i;
    for (int l = 0; l < Levels; l++) begin
      if (holding_q && level_i == level_t'(l)) begin
        beat_o = word << 8 * odd_bytes_of(level_t'(l));
        beat_o |= held_q & ~({64{1'b1}} << 8 * odd_bytes_of(level_t'(l)));
        keep_o = ~(~keep_o << odd_bytes_of(level_t'(l)));
        held   = word_i >> 64 - 8 * odd_bytes_of(level_t'(l));
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (valid_i && ready_o) begin
      held_q <= held;
      holding_q <= holding_q || odd_i;
      closing_q <= last_i && needs_closing;
    end
    if (rst_i || (closing_q && ready_i)) begin
      holding_q <= 1'b0;
      closing_q <= 1'b0;
    end
    if (rst_i) held_q <= '0;
  end

endmodule
