// The Keccak state between two block buffers, so that it permutes while lanes come and go.
//
// The state only ever takes step(state) + block, or zero. It waits by not taking it, so its input
// has no multiplexer. Each buffer is bare flip-flops. keccak_schedule gives the cycles.
//
// With RegisteredAbsorb, the block passes a register that is zero in all other cycles. Adding it
// then needs no gate, and fits in chi's four-input LUT. The state follows its commands a cycle late,
// and the schedule learns of stop_i a cycle late.
//
// With OutputFromState, the output buffer copies the state a cycle after the last round, so that
// each bit of the round drives one flip-flop.
//
// With OneHotLanes, a shift register follows the lane's index, so each lane's enable is one gate.
module keccak_buffered_state
  import keccak_pkg::*;
#(
    parameter int unsigned Rounds = 1,
    parameter bit RegisteredAbsorb = 0,
    parameter bit OutputFromState = 0,
    parameter bit OneHotLanes = 0,
    parameter bit FlagsLastStep = 0  // as in keccak_step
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

  state_t state_q, stepped, state_d;
  block_t in_q, padded, added;
  mode_e mode_q, in_mode_q;
  logic in_ends_message_q, in_one_block_q, was_reset_q;
  logic run, last_step_next, advance, absorb, vacate, emit, clear, out_full, stop;
  logic state_advances, state_emits, state_clears, fills_output;

  assign busy_o = advance;

  keccak_schedule #(
      .KeepsResult(OutputFromState)
  ) u_schedule (
      .clk_i,
      .rst_i,
      .in_ready_o(lane_ready_o),
      .fill_i(lane_valid_i && lane_ready_o && lane_i.ends_block),
      .ends_message_i(in_ends_message_q),
      .one_block_i(in_one_block_q),
      .out_full_o(out_full),
      .next_i,
      .stop_i(stop),
      .run_o(run),
      .last_step_next_i(last_step_next),
      .advance_o(advance),
      .absorb_o(absorb),
      .vacate_o(vacate),
      .emit_o(emit),
      .clear_o(clear)
  );

  logic [MaxRateLanes-1:0] is_due;  // one-hot: the lane that lane_i is for

  if (OneHotLanes) begin : gen_shifted_lanes
    always_ff @(posedge clk_i) begin
      if (lane_valid_i && lane_ready_o) is_due <= lane_i.ends_block ? 1 : is_due << 1;
      if (rst_i) is_due <= 1;
    end

    due_lane_follows_the_index :
    assert property (@(posedge clk_i) disable iff (rst_i) is_due == 1 << lane_i.index);
  end else begin : gen_decoded_lanes
    always_comb begin
      for (int i = 0; i < MaxRateLanes; i++) is_due[i] = lane_i.index == lane_index_t'(i);
    end
  end

  // A lane follows the input until the index moves on, so it keeps the word that was valid. Every
  // block writes lane 0, so only a reset clears it, and it is free as the block is absorbed.
  always_ff @(posedge clk_i) begin : input_buffer
    was_reset_q <= rst_i;
    if (lane_ready_o) begin
      in_ends_message_q <= lane_i.ends_message;
      in_mode_q <= lane_i.mode;
      in_one_block_q <= lane_i.one_block;
    end
    for (int i = 0; i < MaxRateLanes; i++) begin
      if (i == 0 ? rst_i : vacate) in_q[i] <= '0;
      else if (lane_ready_o && is_due[i]) in_q[i] <= lane_i.data;
    end
  end

  keccak_step #(
      .Rounds(Rounds),
      .Late(RegisteredAbsorb),
      .FlagsLastStep(FlagsLastStep)
  ) u_step (
      .clk_i,
      .run_i(run),
      .advance_i(advance),
      .last_next_o(last_step_next),
      .state_i(state_q),
      .state_o(stepped)
  );

  assign padded  = in_q ^ (in_ends_message_q ? closing_bit(in_mode_q) : '0);
  assign state_d = stepped ^ state_t'(added);

  if (RegisteredAbsorb) begin : gen_registered_absorb
    always_ff @(posedge clk_i) begin
      added <= absorb ? padded : '0;
      {state_advances, state_clears} <= {advance, clear};
      state_emits <= emit && !rst_i;
      stop <= stop_i && !rst_i;
    end
  end else begin : gen_gated_absorb
    assign added = absorb ? padded : '0;
    assign {state_advances, state_emits, state_clears} = {advance, emit, clear};
    assign stop = stop_i;
  end

  if (OutputFromState) begin : gen_output_from_state
    always_ff @(posedge clk_i) fills_output <= state_emits && !rst_i;
  end else begin : gen_output_from_round
    assign fills_output = state_emits;
  end

  always_ff @(posedge clk_i) begin
    if (state_clears) state_q <= '0;
    else if (state_advances) state_q <= state_d;
    if (vacate) mode_q <= in_mode_q;
  end

  always_ff @(posedge clk_i) begin : output_buffer
    block_valid_o <= !rst_i && (fills_output || (block_valid_o && !next_i && !stop_i));
    if (fills_output) block_o <= OutputFromState ? block_t'(state_q) : block_t'(state_d);
    if (emit) block_mode_o <= mode_q;
    if (was_reset_q) begin
      block_o <= '0;
      block_mode_o <= Sha3Bits256;
    end
  end

  only_a_full_buffer_is_offered :
  assert property (@(posedge clk_i) disable iff (rst_i) block_valid_o |-> out_full);

endmodule
