// Holds a as a trit for each lane. load_i shifts it up by Alpha, so a_0 ends in lane 0.
//
// In a banked ring, lane 256 k + i gets the sign of a_i and bit k of its magnitude. Then
// a = bank 0 + 2 * bank 1 + 4 * bank 2. Lanes above the ring keep stale trits, which is harmless:
// their words only move upwards, past the point where the ring is read.
module xnet_unified_operand
  import xnet_unified_pkg::*;
#(
    parameter int unsigned Alpha = 4,
    parameter int unsigned Banks = 3
) (
    input logic clk_i,
    input logic load_i,
    input logic banked_i,

    input logic [Alpha-1:0][Banks:0] a_i,  // {sign, magnitude}; a higher index is a higher degree

    output trit_t trits_o[Lanes]
);

  trit_t trits_d[Lanes];

  always_comb begin
    for (int i = Alpha; i < Lanes; i++) trits_d[i] = trits_o[i-Alpha];
    for (int k = 0; k < Banks; k++) begin
      for (int i = 0; i < Alpha; i++) begin
        if (k == 0 || banked_i) trits_d[k*BankLanes+i] = {a_i[i][Banks], a_i[i][k]};
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (load_i) trits_o <= trits_d;
  end

endmodule
