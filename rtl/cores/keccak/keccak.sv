// SHA3-256, SHA3-384, SHA3-512, SHAKE128 and SHAKE256, chosen by tuser.
//
//   Message   the first packet goes to the sponge
//   Length    the output's length goes to the cutter: SHAKE's second packet, or SHA-3's constant
//
// With Buffer, the next call's message may enter while this call's digest is still to leave.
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

  assign mode = mode_e'(s_axis_tuser);
  assign message_valid = field_q == Message && s_axis_tvalid;
  assign length_valid = field_q == Length && (s_axis_tvalid || !is_shake(mode_q));
  assign s_axis_tready = field_q == Message ? message_ready : length_ready && is_shake(mode_q);
  assign m_axis_tvalid = digest_valid && packet_open;
  assign digest_ready = m_axis_tready && packet_open;
  assign sent = m_axis_tvalid && m_axis_tready;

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
    if (rst_i || (length_valid && length_ready)) field_q <= Message;
  end

  if (BlockPort == 0) begin : gen_lanes
    keccak_sponge #(
        .Rounds(Rounds),
        .Buffer(Buffer != 0)
    ) u_sponge (
        .clk_i,
        .rst_i,
        .in_valid_i(message_valid),
        .in_ready_o(message_ready),
        .in_data_i(s_axis_tdata),
        .in_keep_i(s_axis_tkeep),
        .in_last_i(s_axis_tlast),
        .in_mode_i(mode),
        .in_one_block_i(!is_shake(mode)),
        .out_valid_o(digest_valid),
        .out_ready_i(digest_ready),
        .out_data_o(m_axis_tdata),
        .out_last_i(m_axis_tlast),
        .busy_o
    );

    keccak_cutter u_cutter (
        .clk_i,
        .rst_i,
        .length_valid_i(length_valid),
        .length_ready_o(length_ready),
        .length_i(length),
        .open_o(packet_open),
        .take_i(sent),
        .keep_o(m_axis_tkeep),
        .last_o(m_axis_tlast)
    );
  end else begin : gen_blocks
    mode_e digest_mode;

    keccak_block_sponge #(
        .Rounds(Rounds)
    ) u_sponge (
        .clk_i,
        .rst_i,
        .in_valid_i (message_valid),
        .in_ready_o (message_ready),
        .in_data_i  (s_axis_tdata),
        .in_keep_i  (s_axis_tkeep),
        .in_last_i  (s_axis_tlast),
        .in_mode_i  (mode),
        .out_valid_o(digest_valid),
        .out_ready_i(digest_ready),
        .out_data_o (m_axis_tdata),
        .out_mode_o (digest_mode),
        .out_last_i (m_axis_tlast),
        .busy_o
    );

    keccak_block_cutter u_cutter (
        .clk_i,
        .rst_i,
        .length_valid_i(length_valid),
        .length_ready_o(length_ready),
        .length_i(length),
        .mode_i(digest_mode),
        .open_o(packet_open),
        .take_i(sent),
        .keep_o(m_axis_tkeep),
        .last_o(m_axis_tlast)
    );
  end

endmodule
