// Runs a schedule, one step at a time.
//
//   Idle    until a call's first word has arrived
//   Fetch   1 cycle, for the first step only
//   Start   1 cycle
//   Words   a beat in each cycle in which the step's source and sinks are ready
//   Tail    one more
//   Drain   until the tail has reached the sinks; finish_o marks the last cycle
//
// Nothing stalls after it is issued, and step_o stands still until the pipeline is empty. So every
// stage reads step_o directly, and carries only its beat's two strobes.
//
// During a wipe an empty step starts in every cycle, which clears all that a step's start clears.
module ntru_sequencer
  import ntru_pkg::*;
  import ntru_schedule_pkg::*;
#(
    parameter int unsigned N      = 509,
    parameter int unsigned Width  = 1,      // coefficients in a word
    parameter bit          Hrss   = 0,
    parameter bit          Seeded = 0,
    parameter int unsigned Digits = 5,      // passes for a large operand
    parameter ops_e        Ops    = AllOps
) (
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    input logic       call_i,
    input operation_e operation_i,
    input logic       ready_i,      // for a beat in this cycle,
    input logic       ready_next_i, // and for one in the next

    output step_t  step_o,
    output logic   start_o,
    output beat_t  issue_o,
    output index_t index_o,      // of the beat
    output logic   last_word_o,
    output logic   finish_o
);

  localparam schedule_t Keygen = keygen(Hrss, Seeded, Digits > 1);
  localparam schedule_t Encaps = encaps(Hrss, Seeded);
  localparam schedule_t Decaps = decaps(3'(Digits));

  // The longest ways: into the accumulator, and from coefficients through trits to packed bytes.
  localparam logic [3:0] DrainCycles = 7, NarrowingDrainCycles = 10;

  typedef struct packed {
    logic idle;
    logic fetch;
    logic start;
    logic words;
    logic tail;
    logic drain;
    logic finish;
  } phase_t;

  phase_t phase_d, phase_q;
  operation_e operation_q;
  logic [$clog2(MaxSteps)-1:0] next_step_d, next_step_q, lookup_q;
  step_t keygen_next_q, encaps_next_q, decaps_next_q, next;
  logic [3:0] drain_q;
  index_t second_last_index_q;
  logic ready_q, ready, advances;

  function automatic index_t last_index(step_t step);
    if (step.from_seed) return index_t'(SeedBytes - 1);
    if (moves_bytes(step)) return index_t'(SecretBytes - 1);
    if (moves_coefficients(step)) return index_t'((N - 1) / Width - 1);
    if (step.draws_fixed) return Seeded ? '0 : index_t'(N - 2);
    return index_t'((N - 1) / 4 - 1);
  endfunction

  assign ready = ready_i && ready_q;
  assign start_o = phase_q.start;
  assign issue_o.word = phase_q.words && ready;
  assign issue_o.tail = phase_q.tail && ready;
  assign finish_o = phase_q.finish;

  assign advances = phase_q.fetch || phase_q.finish;

  always_comb begin
    next_step_d = next_step_q;
    if (advances) next_step_d = step_o.ends_call ? '0 : next_step_q + 1'b1;
    if (rst_i) next_step_d = '0;
  end

  // The schedules have their own copy, or synthesis would build them on the counter's carry chain.
  copied_register #(
      .Width ($bits(next_step_d)),
      .Copies(2)
  ) u_next_step (
      .clk_i,
      .data_i  (next_step_d),
      .copies_o({next_step_q, lookup_q})
  );

  // Each schedule is looked up a cycle ahead.
  always_ff @(posedge clk_i) begin
    keygen_next_q <= Keygen.steps[lookup_q];
    encaps_next_q <= Encaps.steps[lookup_q];
    decaps_next_q <= Decaps.steps[lookup_q];
  end

  always_comb begin
    case (Ops == AllOps ? operation_q : operation_e'(Ops - 1))
      OpKeygen: next = keygen_next_q;
      OpEncaps: next = encaps_next_q;
      default:  next = decaps_next_q;
    endcase
  end

  always_comb begin
    phase_d.idle   = phase_q.idle ? !call_i : phase_q.finish && step_o.ends_call;
    phase_d.fetch  = phase_q.idle && call_i;
    phase_d.start  = phase_q.fetch || (phase_q.finish && !step_o.ends_call);
    phase_d.words  = phase_q.start || (phase_q.words && !(ready && last_word_o));
    phase_d.tail   = phase_q.tail ? !ready : issue_o.word && last_word_o;
    phase_d.drain  = phase_q.drain ? drain_q != '0 : issue_o.tail;
    phase_d.finish = phase_q.drain && drain_q == '0;
  end

  always_ff @(posedge clk_i) begin
    phase_q <= rst_i ? '{idle: 1, start: wipe_i, default: 0} : phase_d;
    ready_q <= ready_next_i;

    if (phase_q.idle) operation_q <= operation_i;
    if (advances) step_o <= next;
    if (rst_i) step_o <= '0;

    if (phase_q.start) begin
      index_o <= '0;
      last_word_o <= last_index(step_o) == '0;
      second_last_index_q <= last_index(step_o) - 1'b1;
    end else if (issue_o.word) begin
      index_o <= index_o + 1'b1;
      last_word_o <= index_o == second_last_index_q;
    end

    if (phase_q.drain) drain_q <= drain_q - 1'b1;
    else drain_q <= (narrows(step_o) ? NarrowingDrainCycles : DrainCycles) - 4'd2;
  end

endmodule
