// Unified x-net: multiplies a small polynomial a by a large one b in the ring of any lattice set,
// by Horner's rule on b. s_axis_tuser names the set, anew for each call.
//
//   load       ceil(n/Alpha) beats   a shifts in, then stands still
//   multiply   ceil(n/Beta) beats    acc <= acc * x^Beta + a * (next Beta terms of b)
//   latency    5 cycles
//   unload     ceil(n/Beta) beats    acc shifts out, fully reduced
//
// This module lays coefficients out on the two streams; README.md gives the layout and the codes.
module xnet_unified
  import xnet_unified_pkg::*;
#(
    parameter int unsigned Alpha = 4,  // coefficients of a in a beat: 1, 2, 4 or 8
    parameter int unsigned Beta = 1,  // coefficients of b or c in a beat
    parameter int unsigned Saber = 1,  // 0 leaves Saber out
    localparam int unsigned InBytes = Alpha > 2 * Beta ? Alpha : 2 * Beta,
    localparam int unsigned OutBytes = 2 * Beta
) (
    input logic clk_i,
    input logic rst_i,

    input  logic                 s_axis_tvalid,
    output logic                 s_axis_tready,
    input  logic [8*InBytes-1:0] s_axis_tdata,
    input  logic [  InBytes-1:0] s_axis_tkeep,
    input  logic                 s_axis_tlast,
    input  logic [          4:0] s_axis_tuser,

    output logic                  m_axis_tvalid,
    input  logic                  m_axis_tready,
    output logic [8*OutBytes-1:0] m_axis_tdata,
    output logic [  OutBytes-1:0] m_axis_tkeep,
    output logic                  m_axis_tlast,

    output logic [0:0] busy_o  // mac
);

  localparam int unsigned Banks = bank_count(Saber != 0);
  localparam int unsigned CountWidth = $clog2((Lanes + Beta - 1) / Beta);

  // Covers the way from an unload command to its result, so c leaves without gaps.
  localparam int unsigned FifoDepth = 8;

  // The slots in use travel with the beat, which may wait until the ring has changed.
  typedef struct packed {
    logic last;
    logic [Beta-1:0] slots;
    residue_t [Beta-1:0] c;
  } beat_t;

  ring_t ring;
  logic load, multiply, unload, unload_last, room;
  logic load_banked, c_valid, c_last;
  logic [CountWidth-1:0] last_beat;
  logic [Beta-1:0] last_slots;
  logic [Alpha-1:0][Banks:0] a;
  residue_t [Beta-1:0] b, c;
  beat_t produced, offered;

  // Input beats are whole, and coefficients do not fill their bytes.
  logic unused_inputs;
  assign unused_inputs = ^{s_axis_tkeep, s_axis_tdata};

  // The lowest bytes of a beat hold its highest degree.
  for (genvar i = 0; i < Alpha; i++) begin : gen_small_slot
    assign a[Alpha-1-i] = s_axis_tdata[8*i+:Banks+1];
  end

  for (genvar i = 0; i < Beta; i++) begin : gen_large_slot
    assign b[Beta-1-i] = s_axis_tdata[16*i+:QWidth];
    assign m_axis_tdata[16*i+:16] = 16'(offered.c[Beta-1-i]);
    assign m_axis_tkeep[2*i+:2] = {2{offered.slots[i]}};
  end

  assign produced = '{last: c_last, slots: c_last ? last_slots : '1, c: c};
  assign m_axis_tlast = offered.last;

  xnet_unified_rings #(
      .Beta(Beta),
      .Saber(Saber != 0),
      .CountWidth(CountWidth)
  ) u_rings (
      .clk_i,
      .code_i(s_axis_tuser),
      .capture_i(load && s_axis_tlast),
      .banked_o(load_banked),
      .ring_o(ring),
      .last_beat_o(last_beat),
      .last_slots_o(last_slots)
  );

  xnet_control #(
      .CountWidth(CountWidth)
  ) u_control (
      .clk_i,
      .rst_i,
      .valid_i(s_axis_tvalid),
      .ready_o(s_axis_tready),
      .last_i(s_axis_tlast),
      .room_i(room),
      .last_beat_i(last_beat),
      .load_o(load),
      .multiply_o(multiply),
      .unload_o(unload),
      .unload_last_o(unload_last)
  );

  xnet_unified_datapath #(
      .Alpha(Alpha),
      .Beta (Beta),
      .Banks(Banks)
  ) u_datapath (
      .clk_i,
      .rst_i,
      .ring_i(ring),
      .load_i(load),
      .load_banked_i(load_banked),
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
      .Width($bits(beat_t)),
      .Depth(FifoDepth)
  ) u_output_fifo (
      .clk_i,
      .rst_i,
      .can_reserve_o(room),
      .reserve_i(unload),
      .push_i(c_valid),
      .data_i(produced),
      .valid_o(m_axis_tvalid),
      .ready_i(m_axis_tready),
      .data_o(offered)
  );

endmodule
