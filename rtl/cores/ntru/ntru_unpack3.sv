// Turns the bytes of pack3, five trits each, into quads. A quad is valid a cycle after its push.
//
// Every fifth quad is made of what the four bytes before it left over, and its byte_i is ignored.
module ntru_unpack3
  import ntru_pkg::*;
(
    input logic clk_i,
    input logic start_i,

    input  logic        push_i,
    input  logic  [7:0] byte_i,
    output quad_t       quad_o
);

  typedef trit_t [4:0] five_t;

  function automatic five_t [255:0] digit_table();
    five_t [255:0] digits;
    for (int value = 0; value < 256; value++) begin
      for (int i = 0; i < 5; i++) digits[value][i] = trit_t'((value / 3 ** i + 1) % 3 - 1);
    end
    return digits;
  endfunction

  localparam five_t [255:0] DigitTable = digit_table();

  five_t newer_q;
  quad_t older_q;  // the last four of the byte before
  logic [2:0] left_over_q;  // how many of those quad_o begins with

  always_ff @(posedge clk_i) begin
    if (push_i) begin
      newer_q <= DigitTable[byte_i];
      older_q <= newer_q[4:1];
      left_over_q <= left_over_q == 3'd4 ? '0 : left_over_q + 1'b1;
    end
    if (start_i) begin
      {newer_q, older_q} <= '0;
      left_over_q <= 3'd4;
    end
  end

  always_comb begin
    case (left_over_q)
      3'd0: quad_o = newer_q[3:0];
      3'd1: quad_o = {newer_q[2:0], older_q[3]};
      3'd2: quad_o = {newer_q[1:0], older_q[3:2]};
      3'd3: quad_o = {newer_q[0], older_q[3:1]};
      default: quad_o = older_q;
    endcase
  end

endmodule
