// The modulus check of FIPS 203, section 7.2, on the words of a public key as they pass.
//
// A coefficient is three nibbles, and q is d01 in hex. So it is too large if its top nibble is above
// d, or is d with anything below it. The verdict comes two cycles after the word, and stays.
module mlkem_key_check
  import mlkem_pkg::*;
(
    input  logic  clk_i,
    input  logic  rst_i,
    input  logic  valid_i,
    input  word_t word_i,
    output logic  too_large_o
);

  logic [17:0][3:0] nibbles;  // two of the word before, then this word's
  logic [7:0] before_q;
  logic [2:0] tops_q;  // one-hot: the place modulo 3 of this word's top nibbles
  logic [2:0] over, found_q;

  assign nibbles = {word_i, before_q};

  always_comb begin
    over = '0;
    for (int i = 0; i < 16; i++) begin
      over[i%3] |= nibbles[i+2] >= 4'he || (nibbles[i+2] == 4'hd && nibbles[i+:2] != '0);
    end
  end

  always_ff @(posedge clk_i) begin
    found_q <= valid_i ? over & tops_q : '0;
    if (valid_i) begin
      before_q <= word_i[63:56];
      tops_q   <= {tops_q[0], tops_q[2:1]};
    end
    if (found_q != '0) too_large_o <= 1'b1;
    if (rst_i) {tops_q, found_q, too_large_o, before_q} <= {3'b100, 12'b0};
  end

endmodule
