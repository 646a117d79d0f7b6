// The Keccak state with no buffer: lanes are added to it, and read from it, between permutations.
//
//   Absorb    a cycle a lane    state[index] ^= lane
//   Permute   24/Rounds cycles
//   Squeeze   until the reader is done with the block
//   Clear     1 cycle           after reset and after each output
module keccak_direct_state
  import keccak_pkg::*;
#(
    parameter int unsigned Rounds = 1
) (
    input logic clk_i,
    input logic rst_i,

    input  logic         lane_valid_i,
    output logic         lane_ready_o,
    input  padded_lane_t lane_i,

    output logic   block_valid_o,
    output block_t block_o,
    output mode_e  block_mode_o,
    input  logic   next_i,         // done with this block, and another is wanted
    input  logic   stop_i,         // done with this output

    output logic busy_o
);

  typedef enum logic [1:0] {
    Clear,
    Absorb,
    Permute,
    Squeeze
  } phase_e;

  phase_e phase_d, phase_q;
  state_t state_q, stepped, absorbed;
  logic permuting, last_step_next, last_step_q, write, message_ended_q;

  // This state never permutes ahead of its reader.
  logic unused_one_block;
  assign unused_one_block = lane_i.one_block;

  assign permuting = phase_q == Permute;
  assign lane_ready_o = phase_q == Absorb;
  assign write = lane_valid_i && lane_ready_o;
  assign block_valid_o = phase_q == Squeeze;
  assign block_o = block_t'(state_q);
  assign busy_o = write || permuting;

  always_comb begin
    phase_d = phase_q;
    if (phase_q == Clear) phase_d = Absorb;
    if (write && lane_i.ends_block) phase_d = Permute;
    if (permuting && last_step_q) phase_d = message_ended_q ? Squeeze : Absorb;
    if (next_i) phase_d = Permute;
    if (stop_i) phase_d = Clear;
  end

  always_ff @(posedge clk_i) begin
    phase_q <= rst_i ? Clear : phase_d;
    last_step_q <= last_step_next;
    if (write) begin
      message_ended_q <= lane_i.ends_message;
      block_mode_o <= lane_i.mode;
    end
  end

  keccak_step #(
      .Rounds(Rounds)
  ) u_step (
      .clk_i,
      .run_i(permuting),
      .advance_i(permuting),
      .last_next_o(last_step_next),
      .state_i(state_q),
      .state_o(stepped)
  );

  always_comb begin
    absorbed = state_q;
    for (int i = 0; i < MaxRateLanes; i++) begin
      if (write && lane_i.index == lane_index_t'(i)) absorbed[i] = state_q[i] ^ lane_i.data;
    end
    absorbed ^= write && lane_i.ends_message ? state_t'(closing_bit(lane_i.mode)) : '0;
  end

  always_ff @(posedge clk_i) begin
    if (phase_q == Clear) state_q <= '0;
    else state_q <= permuting ? stepped : absorbed;
  end

endmodule
