// The input port: tells packet_inlet how long each packet of each call is, and registers the beats.
//
// A tuser of 3 is the wipe if its packet is empty. Otherwise it is an unknown call of one packet,
// except in a core with one operation, which ignores tuser.
module cross_inlet
  import cross_set_pkg::*;
  import cross_pkg::*;
#(
    parameter int unsigned Set = 0,
    parameter int unsigned Ops = 0
) (
    input logic clk_i,
    input logic rst_i,

    input  logic        s_axis_tvalid,
    output logic        s_axis_tready,
    input  logic [63:0] s_axis_tdata,
    input  logic [ 7:0] s_axis_tkeep,
    input  logic        s_axis_tlast,
    input  logic [ 1:0] s_axis_tuser,

    output logic  called_o,
    output call_e call_o,
    input  logic  finish_i,

    output logic clear_o,  // a reset, a refusal or a wipe
    input logic clearing_i,  // clear_o, a cycle later
    output logic wipe_o,
    input logic wiped_i,

    output logic       reply_valid_o,  // a refusal's packet: one beat, whose data is zero
    input  logic       reply_ready_i,
    output logic [7:0] reply_keep_o,

    output logic        valid_o,
    input  logic        ready_i,
    output logic [63:0] data_o,
    output logic [ 3:0] bytes_o,  // of the message only
    output logic        last_o
);

  localparam code_t Code = code_of(Set);
  localparam rounds_t Rounds = rounds_of(Set);
  localparam int unsigned Seed = Code.seed_bytes;
  localparam int unsigned Digest = 2 * Seed;
  localparam int unsigned PublicKey = Digest + packed_bytes(Code.n - Code.k, Code.p);
  localparam int unsigned Response = packed_bytes(Code.n, Code.p) + packed_bytes(Code.m, Code.z);
  localparam int unsigned Signature =
      3 * Digest + Rounds.slots * (Seed + Digest) + (Rounds.t - Rounds.w) * (Digest + Response);

  localparam logic [1:0] WipeUser = 3;

  typedef logic [$clog2(offers(Ops, CallVerify) ? Signature : Seed + Digest)-1:0] length_t;

  typedef enum logic [1:0] {
    Key,      // or the coins of a key
    Message,
    Rest      // the coins of a signature, or the signature
  } packet_e;

  logic [1:0] user, packet;
  call_e call, call_q;
  length_t last_byte_q;
  logic is_known, verifies, makes_key, refused, port_valid, has_space;

  assign is_known = Ops != 0 || user != WipeUser;
  assign call = Ops == 0 ? call_e'(user) : call_e'(Ops - 1);
  assign call_o = Ops == 0 ? call_q : call;
  assign verifies = call == CallVerify;
  assign makes_key = call == CallKeygen;

  // This comes too late for a packet's first beat, which is the last of none of these lengths.
  always_ff @(posedge clk_i) begin
    if (packet == Key) last_byte_q <= verifies ? length_t'(PublicKey - 1) : length_t'(Digest - 1);
    else last_byte_q <= verifies ? length_t'(Signature - 1) : length_t'(Seed + Digest - 1);
  end

  assign clear_o = rst_i || refused || wipe_o;
  assign reply_keep_o = 8'(verifies);  // A verifier refuses with its usual answer of 0.

  packet_inlet #(
      .UserWidth (2),
      .LengthBits($bits(length_t))
  ) u_inlet (
      .valid_o(port_valid),
      .ready_i(has_space && !clearing_i),
      .user_o(user),
      .packet_o(packet),
      .known_i(is_known),
      .names_wipe_i(user == WipeUser),
      .any_length_i(packet == Message),
      .last_byte_i(last_byte_q),
      .last_packet_i(packet == Rest || makes_key || !is_known),
      .last_reply_i(2'(makes_key)),
      .refused_o(refused),
      .*
  );

  skid_buffer #(
      .Width(64 + 4 + 1)
  ) u_beats (
      .clk_i,
      .rst_i  (clearing_i),
      .valid_i(port_valid),
      .ready_o(has_space),
      .data_i ({s_axis_tdata, 4'($countones(s_axis_tkeep)), s_axis_tlast}),
      .valid_o,
      .ready_i,
      .data_o ({data_o, bytes_o, last_o})
  );

  always_ff @(posedge clk_i) begin
    if (has_space && port_valid) {called_o, call_q} <= {1'b1, call};
    if (clearing_i || finish_i) called_o <= 1'b0;
    if (clearing_i) call_q <= CallKeygen;
  end

endmodule
