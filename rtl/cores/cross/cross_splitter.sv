// Reads a stream of 64-bit words as a string of bits, any number at a time.
//
// It holds one word, and looks at the next where it waits in the producer's register.
module cross_splitter #(
    parameter int unsigned Width = 36  // below 64
) (
    input logic clk_i,
    input logic rst_i,

    input  logic        valid_i,
    output logic        ready_o,
    input  logic [63:0] data_i,

    input  logic [      5:0] count_i,
    output logic             valid_o,  // count_i bits are there
    output logic [Width-1:0] bits_o,   // zero from count_i up
    input  logic             take_i,   // only while valid_o
    input  logic             align_i   // drops the rest of a word that was begun
);

  if (Width >= 64) begin : gen_bad_width
    $error("cross_splitter: Width must be below 64");
  end

  logic [63:0] word_q;
  logic [5:0] position_q;
  logic [6:0] reach;
  logic full_q;

  assign reach   = 7'(position_q) + 7'(count_i);
  assign valid_o = full_q && (reach <= 64 || valid_i);
  assign ready_o = !full_q || (take_i && reach[6]) || (align_i && position_q != 0);
  assign bits_o  = Width'({data_i, word_q} >> position_q) & ~({Width{1'b1}} << count_i);

  always_ff @(posedge clk_i) begin
    if (ready_o) {full_q, word_q} <= {valid_i, data_i};
    if (take_i) position_q <= reach[5:0];
    if (rst_i || align_i) position_q <= '0;
    if (rst_i) full_q <= 1'b0;
  end

  takes_only_bits_that_are_there :
  assert property (@(posedge clk_i) disable iff (rst_i) !take_i || valid_o);

endmodule
