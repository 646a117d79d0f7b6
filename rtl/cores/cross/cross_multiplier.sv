// G^exponent * factor + addend mod P, for each element of a word, in at most six cycles.
//
// The powers of G come from a table that is computed here.
module cross_multiplier
  import cross_set_pkg::*;
#(
    parameter  int unsigned P     = 127,
    parameter  int unsigned Z     = 7,
    parameter  int unsigned G     = 2,
    localparam int unsigned PBits = $clog2(P),
    localparam int unsigned ZBits = $clog2(Z)
) (
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    input logic                               valid_i,
    input logic [WordElements-1:0][ZBits-1:0] exponents_i,
    input logic [WordElements-1:0][PBits-1:0] factors_i,
    input logic [WordElements-1:0][PBits-1:0] addends_i,

    output logic                          valid_o,
    output logic [WordElements*PBits-1:0] word_o
);

  localparam int unsigned Largest = P * (2 ** PBits - 1);

  typedef logic [$clog2(Largest+1)-1:0] product_t;

  // For each bit of a power, its value at every exponent.
  function automatic logic [PBits-1:0][2**ZBits-1:0] power_bits();
    int unsigned power = 1;
    power_bits = '0;
    for (int exponent = 0; exponent < 2 ** ZBits; exponent++) begin
      for (int b = 0; b < PBits; b++) power_bits[b][exponent] = power[b];
      power = power * G % P;
    end
  endfunction

  localparam logic [PBits-1:0][2**ZBits-1:0] PowerBits = power_bits();

  logic valid_q;
  logic [WordElements-1:0][PBits-1:0] powers_q, factors_q, addends_q;
  product_t [WordElements-1:0] products;

  always_ff @(posedge clk_i) begin
    valid_q <= valid_i && !rst_i;
    if (valid_i || wipe_i) begin
      for (int i = 0; i < WordElements; i++) begin
        for (int b = 0; b < PBits; b++) powers_q[i][b] <= PowerBits[b][exponents_i[i]];
      end
      {factors_q, addends_q} <= {factors_i, addends_i};
    end
  end

  always_comb begin
    for (int i = 0; i < WordElements; i++) begin
      products[i] = product_t'(powers_q[i]) * product_t'(factors_q[i]) + product_t'(addends_q[i]);
    end
  end

  cross_reducer #(
      .Modulus(P),
      .Largest(Largest),
      .Count  (WordElements)
  ) u_reducer (
      .clk_i,
      .rst_i,
      .valid_i(valid_q),
      .values_i(products),
      .valid_o,
      .residues_o(word_o)
  );

endmodule
