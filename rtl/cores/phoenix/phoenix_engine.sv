// Runs the transforms, products and sums on the Super-Butterflies, a pair of rows in every cycle.
//
//   cycle 0             the sequencer's step asks for two rows
//   cycle 2             they arrive, and are shuffled into pairs
//   cycle 3             the butterflies take them, with their twiddles
//   cycle Latency       the step names the rows to write
//   cycle Latency + 1   the results are shuffled back, and written
module phoenix_engine
  import phoenix_pkg::*;
#(
    parameter int unsigned Butterflies = 2,
    parameter int unsigned Modes = 0
) (
    input logic clk_i,
    input logic rst_i,

    input  logic     start_i,
    input  command_t command_i,  // steady while busy_o
    output logic     busy_o,

    output pair_t                   read_o,
    input  word_t [Butterflies-1:0] lo_row_i,
    input  word_t [Butterflies-1:0] hi_row_i,

    output write_t                   write_o,
    output word_t  [Butterflies-1:0] lo_row_o,
    output word_t  [Butterflies-1:0] hi_row_o
);

  localparam int unsigned Latency = 2 + butterfly_latency(Modes);
  localparam slot_t Scratch = slots(RingMlKem);

  logic binary, inverse, running, valid, transforming;
  logic [Latency+1:1] valid_q;
  step_t step;
  step_t [Latency+1:1] steps_q;
  index_t stride, late_stride;
  mode_e mode;
  word_t [Butterflies-1:0] lo, hi, lo_q, hi_q, twiddles, lo_results, hi_results;

  assign binary = is_binary(command_i.ring, Modes);
  assign inverse = command_i.op == OpInverse;
  assign transforming = command_i.op inside {OpForward, OpInverse};
  assign busy_o = running || valid_q != '0;

  phoenix_sequencer #(
      .Butterflies(Butterflies),
      .Modes(Modes),
      .Latency(Latency)
  ) u_sequencer (
      .clk_i,
      .rst_i,
      .start_i,
      .op_i(command_i.op),
      .ring_i(command_i.ring),
      .running_o(running),
      .valid_o(valid),
      .step_o(step),
      .stride_o(stride)
  );

  always_ff @(posedge clk_i) begin
    valid_q <= rst_i ? '0 : {valid_q[Latency:1], valid};
    steps_q <= {steps_q[Latency:1], step};
    lo_q <= lo;
    hi_q <= hi;
  end

  // An ML-KEM product leaves its crossed terms in the scratch slot and the straight ones in slot 0.
  always_comb begin
    read_o = '{lo_slot: '0, hi_slot: command_i.source, index: step.index, stride: stride};
    if (transforming) {read_o.lo_slot, read_o.hi_slot} = {2{command_i.target}};
    else if (!binary && step.pass == PassCombine) read_o.hi_slot = Scratch;

    write_o.lo = valid_q[Latency];
    write_o.hi = valid_q[Latency] && transforming;
    write_o.rows = 1'b1;
    write_o.pair.index = steps_q[Latency].index;
    write_o.pair.hi_slot = command_i.target;
    if (!binary && steps_q[Latency].pass == PassCrossed) write_o.pair.lo_slot = Scratch;
    else if (!binary && steps_q[Latency].pass == PassStraight) write_o.pair.lo_slot = '0;
    else write_o.pair.lo_slot = command_i.target;
    write_o.pair.stride = late_stride;
  end

  delay_line #(
      .Width ($bits(index_t)),
      .Cycles(Latency)
  ) u_stride_delay (
      .clk_i,
      .rst_i (1'b0),
      .data_i(stride),
      .data_o(late_stride)
  );

  phoenix_twiddles #(
      .Butterflies(Butterflies),
      .Modes(Modes)
  ) u_twiddles (
      .clk_i,
      .ring_i(command_i.ring),
      .inverse_i(inverse),
      .step_i(step),
      .twiddles_o(twiddles)
  );

  phoenix_shuffle #(
      .Butterflies(Butterflies)
  ) u_to_pairs (
      .enable_i(transforming),
      .layer_i(steps_q[2].layer),
      .lo_i(lo_row_i),
      .hi_i(hi_row_i),
      .lo_o(lo),
      .hi_o(hi)
  );

  always_comb begin
    if (steps_q[3].pass inside {PassStraight, PassCrossed}) mode = ModePointwise;
    else mode = inverse ? ModeGentlemanSande : ModeCooleyTukey;
  end

  for (genvar k = 0; k < Butterflies; k++) begin : gen_butterfly
    word_t u, v;

    always_comb begin
      {u, v} = {lo_q[k], hi_q[k]};
      if (has_ntt(Modes) && steps_q[3].pass == PassCrossed) begin
        {v[27:16], v[11:0]} = {hi_q[k][11:0], hi_q[k][27:16]};
      end else if (has_ntt(Modes) && steps_q[3].pass == PassCombine) begin
        {u[27:16], v[11:0]} = {hi_q[k][11:0], lo_q[k][27:16]};
      end
    end

    phoenix_butterfly #(
        .Modes(Modes)
    ) u_butterfly (
        .clk_i,
        .binary_i(binary),
        .mode_i(mode),
        .u_i(u),
        .v_i(v),
        .w_i(twiddles[k]),
        .lo_o(lo_results[k]),
        .hi_o(hi_results[k])
    );
  end

  phoenix_shuffle #(
      .Butterflies(Butterflies)
  ) u_to_rows (
      .enable_i(transforming),
      .layer_i(steps_q[Latency+1].layer),
      .lo_i(lo_results),
      .hi_i(hi_results),
      .lo_o(lo_row_o),
      .hi_o(hi_row_o)
  );

endmodule
