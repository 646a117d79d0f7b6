// The sponge on streams that carry a whole block in a beat. It has no buffer: blocks come and go in
// the last cycle of a permutation, which waits for them.
//
//   Start     1 cycle           state <= first block
//   Absorb    24/Rounds cycles  permute; the last cycle adds the next block
//   Squeeze   24/Rounds cycles  permute; the last cycle offers its result, straight from the rounds
module keccak_block_sponge
  import keccak_pkg::*;
#(
    parameter int unsigned Rounds = 1  // in a cycle; divides 24
) (
    input logic clk_i,
    input logic rst_i,

    input  logic                        in_valid_i,
    output logic                        in_ready_o,
    input  block_t                      in_data_i,
    input  logic   [8*MaxRateLanes-1:0] in_keep_i,
    input  logic                        in_last_i,
    input  mode_e                       in_mode_i,

    output logic   out_valid_o,
    input  logic   out_ready_i,
    output block_t out_data_o,
    output mode_e  out_mode_o,   // from the cycle after a message's first beat
    input  logic   out_last_i,

    output logic busy_o
);

  typedef enum logic [1:0] {
    Start,
    Absorb,
    Squeeze
  } phase_e;

  phase_e phase_d, phase_q;
  state_t state_q, stepped;
  block_t block;
  logic open_q, run, last_step_next;
  logic absorb, ends_message, advance, taken, clear;

  assign run = phase_q != Start;
  assign taken = out_valid_o && out_ready_i;
  assign advance = absorb || taken || !(open_q || out_valid_o);
  assign clear = rst_i || (taken && out_last_i);

  assign out_data_o = block_t'(stepped);
  assign busy_o = advance;

  always_comb begin
    phase_d = phase_q;
    if (absorb) phase_d = ends_message ? Squeeze : Absorb;
    if (clear) phase_d = Start;
  end

  always_ff @(posedge clk_i) begin
    phase_q <= phase_d;
    open_q <= phase_d == Start || (phase_d == Absorb && last_step_next);
    out_valid_o <= phase_d == Squeeze && last_step_next;
  end

  keccak_block_padder u_padder (
      .clk_i,
      .rst_i,
      .valid_i(in_valid_i),
      .ready_o(in_ready_o),
      .data_i(in_data_i),
      .keep_i(in_keep_i),
      .last_i(in_last_i),
      .mode_i(in_mode_i),
      .open_i(open_q),
      .valid_o(absorb),
      .block_o(block),
      .ends_message_o(ends_message),
      .mode_o(out_mode_o)
  );

  keccak_step #(
      .Rounds(Rounds)
  ) u_step (
      .clk_i,
      .run_i(run),
      .advance_i(advance),
      .last_next_o(last_step_next),
      .state_i(state_q),
      .state_o(stepped)
  );

  always_ff @(posedge clk_i) begin
    if (clear) state_q <= '0;
    else if (advance) state_q <= stepped ^ state_t'(block);
  end

endmodule
