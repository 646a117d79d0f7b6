// One cycle's share of Keccak-f[1600]: Rounds rounds, and the count that picks their constants.
//
// While run_i is low the count is at the start and the constants are zero. A zero state then stays
// zero, which lets keccak_buffered_state load its first block with no multiplexer.
module keccak_step
  import keccak_pkg::*;
#(
    parameter int unsigned Rounds = 1,  // divides 24
    parameter bit Late = 0,  // the state is a cycle behind run_i and advance_i
    parameter bit FlagsLastStep = 0  // last_next_o comes from two flags, and not from the count
) (
    input logic clk_i,

    input  logic run_i,
    input  logic advance_i,   // state_o is taken in this cycle
    output logic last_next_o, // in the next cycle, state_o completes a permutation

    input  state_t state_i,
    output state_t state_o
);

  if (Rounds == 0 || TotalRounds % Rounds != 0) begin : gen_bad_rounds
    $error("keccak_step: Rounds must divide 24");
  end

  localparam int unsigned Steps = TotalRounds / Rounds;
  localparam round_constant_t [Steps-1:0][Rounds-1:0] Constants = round_constants();

  typedef logic [(Steps > 1 ? $clog2(Steps) : 1)-1:0] step_t;

  localparam step_t LastStep = step_t'(Steps - 1);

  step_t step_d, step_q;
  round_constant_t [Rounds-1:0] counted, constants;

  always_comb begin
    step_d = step_q;
    if (advance_i) step_d = step_q == LastStep ? '0 : step_q + 1'b1;
    if (!run_i) step_d = '0;
  end

  if (FlagsLastStep && Steps > 1) begin : gen_flagged_last
    logic is_last_q, is_second_last_q;

    assign last_next_o = run_i && (advance_i ? is_second_last_q : is_last_q);

    always_ff @(posedge clk_i) begin
      is_last_q <= last_next_o;
      is_second_last_q <= step_d == LastStep - 1'b1;
    end
  end else begin : gen_counted_last
    assign last_next_o = step_d == LastStep;
  end

  always_ff @(posedge clk_i) begin
    step_q <= step_d;
  end

  always_comb begin
    counted = '0;
    for (int i = 0; i < Steps; i++) begin
      if (run_i && step_q == step_t'(i)) counted = Constants[i];
    end
  end

  if (Late) begin : gen_late
    always_ff @(posedge clk_i) constants <= counted;
  end else begin : gen_prompt
    assign constants = counted;
  end

  for (genvar i = 0; i < Rounds; i++) begin : gen_round
    state_t round_in, round_out;

    if (i == 0) begin : gen_first
      assign round_in = state_i;
    end else begin : gen_later
      assign round_in = gen_round[i-1].round_out;
    end

    keccak_round u_round (
        .state_i(round_in),
        .constant_i(constants[i]),
        .state_o(round_out)
    );
  end

  assign state_o = gen_round[Rounds-1].round_out;

endmodule
