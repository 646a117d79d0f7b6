// Packs strings of bits, lowest first, into packets of 64-bit words. It cannot stall.
//
// A full word is held back until more bits come or the packet is closed, so no word is empty.
// Words leave a cycle after the push or the close that completes them.
module ntru_bit_writer #(
    parameter int unsigned MaxBits = 11  // below 64
) (
    input logic clk_i,
    input logic rst_i,

    input logic               push_i,
    input logic [MaxBits-1:0] bits_i,   // zero from count_i up
    input logic [        5:0] count_i,
    input logic               close_i,  // after whole bytes, and not with push_i

    output logic        valid_o,
    output logic [63:0] data_o,
    output logic [ 7:0] keep_o,
    output logic        last_o
);

  logic [63:0] word_q, fitting;
  logic [MaxBits-1:0] excess;
  logic [6:0] fill_q, fill_after;  // fill_q is 0 to 64
  logic overflows;

  assign {excess, fitting} = (64 + MaxBits)'(bits_i) << fill_q;
  assign fill_after = fill_q + 7'(count_i);
  assign overflows = fill_after > 7'd64;

  always_ff @(posedge clk_i) begin
    if (rst_i || close_i) begin
      word_q <= '0;
      fill_q <= '0;
    end else if (push_i) begin
      word_q <= overflows ? 64'(excess) : word_q | fitting;
      fill_q <= overflows ? fill_after - 7'd64 : fill_after;
    end
  end

  always_ff @(posedge clk_i) begin
    valid_o <= !rst_i && (close_i || (push_i && overflows));
    data_o  <= close_i ? word_q : word_q | fitting;
    last_o  <= close_i;
    for (int i = 0; i < 8; i++) keep_o[i] <= !close_i || fill_q[6:3] > 4'(i);
  end

  closes_only_after_whole_bytes :
  assert property (@(posedge clk_i) disable iff (rst_i) close_i |-> !push_i && fill_q[2:0] == '0);

endmodule
