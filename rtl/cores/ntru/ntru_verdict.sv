// The three conditions on a ciphertext. A failed one is remembered until the next secret key comes.
module ntru_verdict #(
    parameter int unsigned SpareBits = 4,
    parameter bit          Hrss      = 0
) (
    input logic clk_i,
    input logic clear_i,

    input logic       ends_ct_i,      // a cycle before spare_i holds the ciphertext's spare bits
    input logic [7:0] spare_i,
    input logic       r_in_hand_i,
    input logic       not_ternary_i,
    input logic       fixed_type_i,   // of m, which is complete by the time of r

    output logic invalid_o
);

  localparam logic [7:0] SpareMask = 8'(2 ** SpareBits - 1);

  logic at_spare_q, spare_set, bad_r, bad_m;

  assign spare_set = at_spare_q && |(spare_i & SpareMask);
  assign bad_r = r_in_hand_i && not_ternary_i;
  assign bad_m = r_in_hand_i && !fixed_type_i && !Hrss;

  always_ff @(posedge clk_i) begin
    at_spare_q <= ends_ct_i;
    invalid_o  <= !clear_i && (invalid_o || spare_set || bad_r || bad_m);
  end

endmodule
