// One round of Keccak-f[1600], with no register.
module keccak_round
  import keccak_pkg::*;
(
    input  state_t          state_i,
    input  round_constant_t constant_i,
    output state_t          state_o
);

  localparam logic [24:0][5:0] RhoOffsets = rho_offsets();

  function automatic lane_t rotate_left(lane_t lane, logic [5:0] distance);
    return lane << distance | lane >> (7'd64 - 7'(distance));
  endfunction

  lane_t parity[5], effect[5];
  lane_t moved[5][5];  // after theta, rho and pi, by x and y

  always_comb begin : theta
    for (int x = 0; x < 5; x++) begin
      parity[x] = state_i[x] ^ state_i[x+5] ^ state_i[x+10] ^ state_i[x+15] ^ state_i[x+20];
    end
    for (int x = 0; x < 5; x++) begin
      effect[x] = parity[(x+4)%5] ^ rotate_left(parity[(x+1)%5], 1);
    end
  end

  always_comb begin : rho_and_pi
    for (int x = 0; x < 5; x++) begin
      for (int y = 0; y < 5; y++) begin
        moved[y][(2*x+3*y)%5] = rotate_left(state_i[x+5*y] ^ effect[x], RhoOffsets[x+5*y]);
      end
    end
  end

  always_comb begin : chi_and_iota
    for (int x = 0; x < 5; x++) begin
      for (int y = 0; y < 5; y++) begin
        state_o[x+5*y] = moved[x][y] ^ (~moved[(x+1)%5][y] & moved[(x+2)%5][y]);
      end
    end
    for (int j = 0; j < 7; j++) state_o[0][2**j-1] ^= constant_i[j];
  end

endmodule
