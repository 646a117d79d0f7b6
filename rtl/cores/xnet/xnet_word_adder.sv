// Adds two words in -q .. q-1 modulo q, and gives a word in the same range. Combinational.
module xnet_word_adder #(
    parameter int unsigned Width = 13
) (
    input  logic [Width-1:0] q_i,   // at most 2^(Width-1)
    input  logic [Width-1:0] x_i,
    input  logic [Width-1:0] y_i,
    output logic [Width-1:0] sum_o
);

  logic like_signs;
  logic [Width-1:0] towards_zero;

  // Only words of like sign can leave the range.
  assign like_signs = x_i[Width-1] == y_i[Width-1];
  assign towards_zero = x_i[Width-1] ? q_i : -q_i;
  assign sum_o = x_i + y_i + (like_signs ? towards_zero : '0);

endmodule
