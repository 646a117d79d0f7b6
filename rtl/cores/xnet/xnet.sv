// x-net: multiplies a small polynomial a by a large one b in Z_Q[x]/(p), with a lane for each
// coefficient. Each term of b meets all of a at once, and then the accumulator or a is rotated.
//
//   load       ceil(N/Alpha) beats   a shifts in
//   multiply   ceil(N/Beta) beats    the lanes accumulate a * (next Beta terms of b)
//   latency    5 to 9 cycles         by Rotate and the kind of reduction
//   unload     ceil(N/Gamma) beats   the product leaves, fully reduced
//
// This module lays coefficients out on the two streams; README.md gives the layout.
module xnet #(
    parameter int unsigned N = 256,  // at least Alpha, and more than Beta and Gamma
    parameter int unsigned Q = 3329,  // at most 2^16
    parameter int unsigned Ring = 1,  // p is 0: x^N - 1, 1: x^N + 1, 2: x^N - x - 1
    parameter int unsigned SmallMax = 2,  // the largest |a_i|
    parameter int unsigned Rotate = 0,  // 0: the accumulator, 1: the operand a
    parameter int unsigned Alpha = 4,  // coefficients of a in a beat
    parameter int unsigned Beta = 1,  // coefficients of b in a beat
    parameter int unsigned Gamma = Beta,  // coefficients of c in a beat; Beta unless Rotate is 1
    parameter int unsigned ReduceEachCycle = 0,  // ignored if Q is a power of two
    localparam int unsigned InBytes = Alpha > 2 * Beta ? Alpha : 2 * Beta,
    localparam int unsigned OutBytes = 2 * Gamma
) (
    input logic clk_i,
    input logic rst_i,

    input  logic                 s_axis_tvalid,
    output logic                 s_axis_tready,
    input  logic [8*InBytes-1:0] s_axis_tdata,
    input  logic [  InBytes-1:0] s_axis_tkeep,
    input  logic                 s_axis_tlast,
    input  logic [          0:0] s_axis_tuser,

    output logic                  m_axis_tvalid,
    input  logic                  m_axis_tready,
    output logic [8*OutBytes-1:0] m_axis_tdata,
    output logic [  OutBytes-1:0] m_axis_tkeep,
    output logic                  m_axis_tlast,

    output logic [0:0] busy_o  // mac
);

  localparam xnet_pkg::rotate_e Form = xnet_pkg::rotate_e'(Rotate);
  localparam int unsigned QWidth = $clog2(Q);
  localparam int unsigned SmallWidth = xnet_pkg::small_width(SmallMax);
  localparam int unsigned OutBeats = (N + Gamma - 1) / Gamma;
  localparam int unsigned CountWidth = $clog2(OutBeats);
  localparam int unsigned PaddingBytes = 2 * (OutBeats * Gamma - N);

  // Covers the longest way from an unload command to its result, so c leaves without gaps.
  localparam int unsigned FifoDepth = 16;

  if (Form == xnet_pkg::Accumulator && Gamma != Beta) begin : gen_bad_gamma
    $error("a rotating accumulator unloads Beta coefficients a beat, so Gamma must equal Beta");
  end

  logic load, multiply, unload, unload_last, room;
  logic c_valid, c_last;
  logic [Alpha-1:0][SmallWidth-1:0] a;
  logic [Beta-1:0][QWidth-1:0] b;
  logic [Gamma-1:0][QWidth-1:0] c, c_buffered;

  // There is one operation, input beats are whole, and coefficients do not fill their bytes.
  logic unused_inputs;
  assign unused_inputs = ^{s_axis_tuser, s_axis_tkeep, s_axis_tdata};

  // The lowest bytes of a beat hold the coefficient that comes first.
  for (genvar i = 0; i < Alpha; i++) begin : gen_small_slot
    assign a[Alpha-1-i] = s_axis_tdata[8*i+:SmallWidth];
  end

  for (genvar i = 0; i < Beta; i++) begin : gen_large_slot
    localparam int unsigned Degree = Form == xnet_pkg::Operand ? i : Beta - 1 - i;

    assign b[Degree] = s_axis_tdata[16*i+:QWidth];
  end

  for (genvar i = 0; i < Gamma; i++) begin : gen_product_slot
    assign m_axis_tdata[16*i+:16] = 16'(c_buffered[Gamma-1-i]);
  end

  assign m_axis_tkeep = {OutBytes{1'b1}} >> (m_axis_tlast ? PaddingBytes : 0);

  xnet_control #(
      .CountWidth(CountWidth)
  ) u_control (
      .clk_i,
      .rst_i,
      .valid_i(s_axis_tvalid),
      .ready_o(s_axis_tready),
      .last_i(s_axis_tlast),
      .room_i(room),
      .last_beat_i(CountWidth'(OutBeats - 1)),
      .load_o(load),
      .multiply_o(multiply),
      .unload_o(unload),
      .unload_last_o(unload_last)
  );

  xnet_datapath #(
      .N(N),
      .Q(Q),
      .Ring(xnet_pkg::ring_e'(Ring)),
      .SmallMax(SmallMax),
      .Rotate(Form),
      .Alpha(Alpha),
      .Beta(Beta),
      .Gamma(Gamma),
      .Reduction(xnet_pkg::choose_reduction(Q, ReduceEachCycle != 0))
  ) u_datapath (
      .clk_i,
      .rst_i,
      .load_i(load),
      .a_i(a),
      .multiply_i(multiply),
      .b_i(b),
      .unload_i(unload),
      .unload_last_i(unload_last),
      .c_valid_o(c_valid),
      .c_last_o(c_last),
      .c_o(c),
      .busy_o
  );

  credit_fifo #(
      .Width(1 + Gamma * QWidth),
      .Depth(FifoDepth)
  ) u_output_fifo (
      .clk_i,
      .rst_i,
      .can_reserve_o(room),
      .reserve_i(unload),
      .push_i(c_valid),
      .data_i({c_last, c}),
      .valid_o(m_axis_tvalid),
      .ready_i(m_axis_tready),
      .data_o({m_axis_tlast, c_buffered})
  );

endmodule
