// The input port: tells packet_inlet what a well-formed call of each function looks like.
//
// A message has any length, so only its beats can be wrong: one that lacks bytes and is not the
// last, or one with more bytes than a block. SHAKE's output length is one beat of four bytes or more.
module keccak_inlet
  import keccak_pkg::*;
#(
    parameter int unsigned Bytes = 8  // in a beat: a lane, or the largest block
) (
    input logic clk_i,
    input logic rst_i,

    input  logic             s_axis_tvalid,
    output logic             s_axis_tready,
    input  logic [Bytes-1:0] s_axis_tkeep,
    input  logic             s_axis_tlast,
    input  logic [      2:0] s_axis_tuser,

    output logic  valid_o,
    input  logic  ready_i,
    output mode_e mode_o,

    output logic refused_o,
    output logic wipe_o,
    input  logic wiped_i,
    output logic reply_valid_o,
    input  logic reply_ready_i
);

  localparam logic [2:0] WipeUser = 5;
  localparam int unsigned Lanes = Bytes / 8;

  logic [2:0] user;
  logic [1:0] packet;
  logic is_message, is_full, is_overfull, is_well_formed;

  assign mode_o = mode_e'(user);
  assign is_message = packet == 0;

  always_comb begin
    is_full = s_axis_tkeep[Bytes-1];
    is_overfull = 1'b0;
    for (int lane = 0; lane < int'(Lanes) - 1; lane++) begin
      if (lane_index_t'(lane) == last_lane(mode_o)) begin
        is_full = s_axis_tkeep[8*lane+7];
        is_overfull = s_axis_tkeep[8*lane+8];
      end
    end
    if (is_message) is_well_formed = (is_full || s_axis_tlast) && !is_overfull;
    else is_well_formed = s_axis_tkeep[3] && s_axis_tlast;
  end

  // No packet has one fixed length, so a wrong beat is refused as an unknown operation is.
  packet_inlet #(
      .Bytes(Bytes),
      .UserWidth(3),
      .LengthBits(9)
  ) u_inlet (
      .finish_i(1'b1),
      .user_o(user),
      .packet_o(packet),
      .known_i(user <= Shake256 && is_well_formed),
      .names_wipe_i(user == WipeUser),
      .any_length_i(1'b1),
      .last_byte_i('0),
      .last_packet_i(!is_message || !is_shake(mode_o)),
      .last_reply_i('0),
      .*
  );

endmodule
