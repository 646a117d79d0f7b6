// Joins pieces of 0 to 64 bits into the words of a packet. A packet is a whole number of bytes.
//
//   rotate   the piece turns to where the word's free bits begin
//   merge    it completes the word; what wrapped around starts the next
//
// A full word waits for the next bit, so a packet never ends with an empty beat.
module cross_joiner
  import cross_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic   valid_i,
    output logic   ready_o,
    input  piece_t piece_i,

    output logic           valid_o,
    input  logic           ready_i,
    output logic    [63:0] data_o,    // zero outside keep_o
    output logic    [ 7:0] keep_o,
    output logic           last_o,
    output target_e        target_o,
    output logic           idle_o
);

  logic advance, takes, flush_q;
  logic [6:0] fill_q, held_bits_q;  // 0 to 64
  logic [7:0] total, keep;
  logic [63:0] rotated_q, held_q, merged;
  logic merges_q, emits_q, ends_q;
  target_e target_q;

  assign advance = !valid_o || ready_i;
  assign ready_o = advance && !flush_q;
  assign takes   = valid_i && !flush_q;
  assign total   = 8'(fill_q) + 8'(piece_i.bits);
  assign idle_o  = !flush_q && !emits_q && !valid_o;

  always_ff @(posedge clk_i) begin : rotate
    if (advance) begin
      rotated_q <= 64'({2{piece_i.data}} << fill_q[5:0] >> 64);
      held_bits_q <= fill_q;
      merges_q <= takes;
      emits_q <= flush_q || (takes && total > 64);
      ends_q <= flush_q;
      flush_q <= takes && piece_i.last;
      if (takes) target_q <= piece_i.target;
      if (takes) fill_q <= 7'(total > 64 ? total - 8'd64 : total);
      if (flush_q) fill_q <= '0;
    end
    if (rst_i) {fill_q, flush_q, emits_q, target_q} <= '0;
  end

  always_comb begin
    logic [63:0] is_new;
    is_new = {64{1'b1}} << held_bits_q;
    merged = (held_q & ~is_new) | (rotated_q & is_new);
    for (int i = 0; i < 8; i++) keep[i] = !ends_q || !is_new[8*i];
  end

  always_ff @(posedge clk_i) begin : merge
    if (advance) begin
      if (merges_q) held_q <= emits_q ? rotated_q : merged;
      for (int i = 0; i < 8; i++) data_o[8*i+:8] <= keep[i] && emits_q ? merged[8*i+:8] : '0;
      {valid_o, keep_o, last_o} <= {emits_q, keep, ends_q};
      target_o <= target_q;
    end
    if (rst_i) {valid_o, held_q} <= '0;
  end

endmodule
