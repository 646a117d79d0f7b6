// Picks Width bits of its input, from bit shift_i * Stride up, with no register.
//
// The longest shift comes first, so that each stage is narrower than the one before.
module hqc_mul_funnel #(
    parameter  int unsigned Width      = 128,
    parameter  int unsigned ShiftWidth = 3,
    parameter  int unsigned Stride     = 1,
    localparam int unsigned InWidth    = Width + (2 ** ShiftWidth - 1) * Stride
) (
    input  logic [   InWidth-1:0] bits_i,
    input  logic [ShiftWidth-1:0] shift_i,
    output logic [     Width-1:0] bits_o
);

  logic [InWidth-1:0] bits;

  always_comb begin
    bits = bits_i;
    for (int i = ShiftWidth - 1; i >= 0; i--) begin
      if (shift_i[i]) bits = bits >> (Stride << i);
    end
  end

  assign bits_o = bits[Width-1:0];

endmodule
