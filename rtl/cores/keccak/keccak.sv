// SHA3-256, SHA3-384, SHA3-512, SHAKE128 and SHAKE256, chosen by tuser.
//
//   Message   the first packet goes to the sponge
//   Length    the output's length goes to the cutter: SHAKE's second packet, or SHA-3's constant
//
// With Buffer, the next call's message may enter while this call's digest is still to leave. So a
// refusal or a wipe waits for that digest, and then resets the sponge, which clears it.
// README.md gives the layout and the cycles.
module keccak
  import keccak_pkg::*;
#(
    parameter int unsigned Rounds = 1,  // in a cycle; divides 24
    parameter int unsigned Buffer = 1,  // 1 overlaps transfers with the permutation
    parameter int unsigned BlockPort = 0,  // 1 moves a block in a beat, and has no buffer
    localparam int unsigned Bytes = BlockPort == 0 ? 8 : 8 * MaxRateLanes
) (
    input logic clk_i,
    input logic rst_i,

    input  logic               s_axis_tvalid,
    output logic               s_axis_tready,
    input  logic [8*Bytes-1:0] s_axis_tdata,
    input  logic [  Bytes-1:0] s_axis_tkeep,
    input  logic               s_axis_tlast,
    input  logic [        2:0] s_axis_tuser,

    output logic               m_axis_tvalid,
    input  logic               m_axis_tready,
    output logic [8*Bytes-1:0] m_axis_tdata,
    output logic [  Bytes-1:0] m_axis_tkeep,
    output logic               m_axis_tlast,

    output logic [0:0] busy_o  // permutation
);

  typedef enum logic {
    Message,
    Length
  } field_e;

  field_e field_q;
  mode_e mode, mode_q;
  logic message_valid, message_ready, length_valid, length_ready;
  logic digest_valid, digest_ready, packet_open, sent;
  logic [31:0] length;

  logic beat_valid, beat_ready, refused, wipe, reply_valid;
  logic just_opened_q, discards, discarded_q, clear;

  logic sends_digest, sends_reply, out_ready, digest_last;
  logic [8*Bytes-1:0] digest;
  logic [  Bytes-1:0] digest_keep;

  assign message_valid = field_q == Message && beat_valid;
  assign length_valid = field_q == Length && (beat_valid || !is_shake(mode_q));
  assign beat_ready = field_q == Message ? message_ready : length_ready && is_shake(mode_q);

  // An open packet belongs to the call before, unless a wrong output length has just opened it.
  assign discards = (refused || wipe) && (!packet_open || just_opened_q);
  assign clear = rst_i || discards;

  assign sends_digest = digest_valid && packet_open && !discards;
  assign sends_reply = reply_valid && discards;
  assign digest_ready = out_ready && packet_open;
  assign sent = sends_digest && out_ready;

  always_comb begin
    case (mode_q)
      Sha3Bits256: length = 32;
      Sha3Bits384: length = 48;
      Sha3Bits512: length = 64;
      default:     length = s_axis_tdata[31:0];
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (field_q == Message) mode_q <= mode;
    if (message_valid && message_ready && s_axis_tlast) field_q <= Length;
    if (clear || (length_valid && length_ready)) field_q <= Message;
    just_opened_q <= length_valid && length_ready;
    discarded_q   <= discards;
  end

  keccak_inlet #(
      .Bytes(Bytes)
  ) u_inlet (
      .valid_o(beat_valid),
      .ready_i(beat_ready),
      .mode_o(mode),
      .refused_o(refused),
      .wipe_o(wipe),
      .wiped_i(discarded_q),
      .reply_valid_o(reply_valid),
      .reply_ready_i(sends_reply && out_ready),
      .*
  );

  stream_outlet #(
      .Bytes(Bytes),
      .Registered(0)
  ) u_outlet (
      .valid_i(sends_digest || sends_reply),
      .ready_o(out_ready),
      .data_i (digest),
      .keep_i (sends_digest ? digest_keep : '0),
      .last_i (digest_last || sends_reply),
      .*
  );

  if (BlockPort == 0) begin : gen_lanes
    keccak_sponge #(
        .Rounds(Rounds),
        .Buffer(Buffer != 0)
    ) u_sponge (
        .clk_i,
        .rst_i(clear),
        .in_valid_i(message_valid),
        .in_ready_o(message_ready),
        .in_data_i(s_axis_tdata),
        .in_keep_i(s_axis_tkeep),
        .in_last_i(s_axis_tlast),
        .in_mode_i(mode),
        .in_one_block_i(!is_shake(mode)),
        .out_valid_o(digest_valid),
        .out_ready_i(digest_ready),
        .out_data_o(digest),
        .out_last_i(digest_last),
        .busy_o
    );

    keccak_cutter u_cutter (
        .clk_i,
        .rst_i(clear),
        .length_valid_i(length_valid),
        .length_ready_o(length_ready),
        .length_i(length),
        .open_o(packet_open),
        .take_i(sent),
        .keep_o(digest_keep),
        .last_o(digest_last)
    );
  end else begin : gen_blocks
    mode_e digest_mode;

    keccak_block_sponge #(
        .Rounds(Rounds)
    ) u_sponge (
        .clk_i,
        .rst_i(clear),
        .in_valid_i(message_valid),
        .in_ready_o(message_ready),
        .in_data_i(s_axis_tdata),
        .in_keep_i(s_axis_tkeep),
        .in_last_i(s_axis_tlast),
        .in_mode_i(mode),
        .out_valid_o(digest_valid),
        .out_ready_i(digest_ready),
        .out_data_o(digest),
        .out_mode_o(digest_mode),
        .out_last_i(digest_last),
        .busy_o
    );

    keccak_block_cutter u_cutter (
        .clk_i,
        .rst_i(clear),
        .length_valid_i(length_valid),
        .length_ready_o(length_ready),
        .length_i(length),
        .mode_i(digest_mode),
        .open_o(packet_open),
        .take_i(sent),
        .keep_o(digest_keep),
        .last_o(digest_last)
    );
  end

endmodule
