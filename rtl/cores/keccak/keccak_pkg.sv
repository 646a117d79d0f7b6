// The types and constants of FIPS 202.
package keccak_pkg;

  localparam int unsigned TotalRounds = 24;
  localparam int unsigned MaxRateLanes = 21;  // SHAKE128's

  typedef logic [63:0] lane_t;
  typedef lane_t [24:0] state_t;  // lane (x, y) is at x + 5y
  typedef lane_t [MaxRateLanes-1:0] block_t;
  typedef logic [4:0] lane_index_t;

  // In the order of the top module's tuser.
  typedef enum logic [2:0] {
    Sha3Bits256,
    Sha3Bits384,
    Sha3Bits512,
    Shake128,
    Shake256
  } mode_e;

  // One lane of a padded message, and where it belongs.
  typedef struct packed {
    lane_t       data;
    lane_index_t index;
    logic        ends_block;    // the block's remaining lanes, if any, are zero
    logic        ends_message;  // closing_bit() is still to be added
    mode_e       mode;
    logic        one_block;     // the output fits in one block
  } padded_lane_t;

  function automatic logic is_shake(mode_e mode);
    return mode == Shake128 || mode == Shake256;
  endfunction

  // The rate in lanes, less one.
  function automatic lane_index_t last_lane(mode_e mode);
    case (mode)
      Sha3Bits384: return 12;
      Sha3Bits512: return 8;
      Shake128:    return 20;
      default:     return 16;
    endcase
  endfunction

  // The domain bits, followed by the 1 that opens pad10*1.
  function automatic logic [7:0] suffix(mode_e mode);
    return is_shake(mode) ? 8'h1f : 8'h06;
  endfunction

  // The 1 that closes pad10*1.
  function automatic block_t closing_bit(mode_e mode);
    block_t block = '0;
    for (int i = 0; i < MaxRateLanes; i++) block[i][63] = last_lane(mode) == lane_index_t'(i);
    return block;
  endfunction

  // Algorithm 2: how far rho rotates each lane.
  function automatic logic [24:0][5:0] rho_offsets();
    logic [24:0][5:0] offsets = '0;
    int x = 1, y = 0, next_y;
    for (int t = 0; t < 24; t++) begin
      offsets[x+5*y] = 6'((t + 1) * (t + 2) / 2);
      next_y = (2 * x + 3 * y) % 5;
      x = y;
      y = next_y;
    end
    return offsets;
  endfunction

  // Bit j is bit 2^j - 1 of a round constant, whose other bits are zero.
  typedef logic [6:0] round_constant_t;

  // Algorithms 5 and 6: seven bits a round from the LFSR x^8 + x^6 + x^5 + x^4 + 1.
  function automatic round_constant_t [TotalRounds-1:0] round_constants();
    logic [7*TotalRounds-1:0] bits;
    logic [7:0] lfsr = 8'h01;
    for (int t = 0; t < 7 * TotalRounds; t++) begin
      bits[t] = lfsr[0];
      lfsr = (lfsr << 1) ^ (lfsr[7] ? 8'h71 : 8'h00);
    end
    return bits;
  endfunction

endpackage
