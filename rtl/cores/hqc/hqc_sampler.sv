// The two fixed-weight samplers: a source of candidates each, and one unit that finds repeats.
module hqc_sampler
  import hqc_pkg::*;
#(
    parameter level_t      MaxLevel  = 0,
    parameter bit          Spec      = 0,
    parameter bit          Rejects   = 1,  // which of the two are built
    parameter bit          Shifts    = 1,
    parameter int unsigned DigitBits = 4
) (
    input logic   clk_i,
    input logic   rst_i,
    input logic   wipe_i,
    input level_t level_i,

    input logic start_i,
    input logic rejecting_i,  // one of these two is high from start_i until the last position
    input logic shifting_i,

    input  logic  stream_valid_i,
    output logic  stream_ready_o,
    input  word_t stream_i,
    input  logic  stream_ends_i,

    output logic      valid_o,
    input  logic      ready_i,
    output position_t position_o,
    output logic      last_o,

    output logic busy_o
);

  logic rejecting, shifting, wanted;
  logic reject_reads, reject_valid, shift_reads, shift_valid;
  position_t reject_candidate, shift_candidate;

  // A source that is never chosen drives nothing, and synthesis removes it.
  assign rejecting = Rejects && rejecting_i;
  assign shifting = Shifts && (shifting_i || !Rejects);
  assign stream_ready_o = (rejecting && reject_reads) || (Shifts && shift_reads);

  hqc_reject_candidates #(
      .Spec(Spec)
  ) u_reject (
      .clk_i,
      .clear_i(rst_i || stream_ends_i),
      .wipe_i,
      .level_i,
      .start_i(start_i && rejecting),
      .stream_valid_i(stream_valid_i && rejecting),
      .stream_ready_o(reject_reads),
      .stream_i,
      .valid_o(reject_valid),
      .ready_i(wanted && rejecting),
      .candidate_o(reject_candidate)
  );

  hqc_shift_candidates #(
      .MaxLevel(MaxLevel),
      .Spec(Spec),
      .DigitBits(DigitBits)
  ) u_shift (
      .clk_i,
      .rst_i,
      .wipe_i,
      .level_i,
      .start_i(start_i && shifting),
      .stream_valid_i,
      .stream_ready_o(shift_reads),
      .stream_i,
      .valid_o(shift_valid),
      .ready_i(wanted),
      .candidate_o(shift_candidate)
  );

  hqc_distinct #(
      .MaxWeight(Shifts ? wr_of(MaxLevel, Spec) : w_of(MaxLevel, Spec)),
      .Bits($clog2(n_of(MaxLevel)))
  ) u_distinct (
      .clk_i,
      .rst_i,
      .wipe_i,
      .start_i,
      .weight_i(weight_t'(shifting ? wr_of(level_i, Spec) : w_of(level_i, Spec))),
      .replace_i(shifting),
      .valid_i(shifting ? shift_valid : reject_valid),
      .ready_o(wanted),
      .candidate_i(shifting ? shift_candidate : reject_candidate),
      .valid_o,
      .ready_i,
      .position_o,
      .last_o,
      .busy_o
  );

  one_sampler_runs_at_a_time :
  assert property (@(posedge clk_i) disable iff (rst_i) !busy_o || rejecting_i != shifting_i);

endmodule
