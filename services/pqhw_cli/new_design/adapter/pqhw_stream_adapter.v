// Puts a core with a valid/ready stream in each direction on pqhw's bus.
//
//   command  Commands words   command_o: offer the core word index_o of a header of your own
//   input    a cycle a word   in_data_o is word index_o of packet input_number_o
//   output   a cycle a word   the core's words go to the bus, with tlast and tkeep added
//
// The commands may depend on the first beat's tuser, so that beat waits here while they are sent.
// Output may begin before the input has ended, and the next call waits for both. The core must hold
// an output word until it is taken.
module pqhw_stream_adapter #(
    parameter integer InBytes   = 2,
    parameter integer OutBytes  = 2,
    parameter integer UserBits  = 8,
    parameter integer IndexBits = 16,  // Wide enough for the bytes of the longest packet.
    parameter integer Commands  = 0    // The words that the core needs before each call's data.
) (
    input wire clk_i,
    input wire rst_i,

    input  wire                 s_axis_tvalid,
    output wire                 s_axis_tready,
    input  wire [8*InBytes-1:0] s_axis_tdata,
    input  wire [  InBytes-1:0] s_axis_tkeep,
    input  wire                 s_axis_tlast,
    input  wire [ UserBits-1:0] s_axis_tuser,
    output wire                 m_axis_tvalid,
    input  wire                 m_axis_tready,
    output wire [ OutBytes-1:0] m_axis_tkeep,
    output wire                 m_axis_tlast,
    output wire                 busy_o,         // The whole call: the core may compute at any time.

    // The shape of the call, as pqhw_call_tracker describes it.
    output wire [ UserBits-1:0] operation_o,
    output wire [          3:0] input_number_o,
    output wire [          3:0] output_number_o,
    input  wire [          3:0] inputs_i,
    input  wire [          3:0] outputs_i,
    input  wire [IndexBits-1:0] output_bytes_i,

    output wire [IndexBits-1:0] index_o,
    output wire                 command_o,
    output wire                 in_valid_o,
    input  wire                 in_ready_i,
    output wire [8*InBytes-1:0] in_data_o,
    output wire [  InBytes-1:0] in_keep_o,
    output wire                 in_last_o,
    input  wire                 out_valid_i,
    output wire                 out_ready_o
);

  wire [IndexBits-1:0] input_index, unused_output_index;
  wire begun, loaded, sent, call_ends;
  wire [UserBits-1:0] user;
  wire word_moves = in_valid_o && in_ready_i;

  pqhw_call_tracker #(
      .OutBytes (OutBytes),
      .UserBits (UserBits),
      .IndexBits(IndexBits)
  ) u_tracker (
      .clk_i(clk_i),
      .rst_i(rst_i),
      .inputs_i(inputs_i),
      .outputs_i(outputs_i),
      .output_bytes_i(output_bytes_i),
      .taken_i(word_moves && !command_o),
      .input_last_i(in_last_o),
      .user_i(user),
      .operation_o(operation_o),
      .input_number_o(input_number_o),
      .input_index_o(input_index),
      .begun_o(begun),
      .loaded_o(loaded),
      .given_i(m_axis_tvalid && m_axis_tready),
      .output_last_o(m_axis_tlast),
      .output_keep_o(m_axis_tkeep),
      .output_number_o(output_number_o),
      .output_index_o(unused_output_index),
      .sent_o(sent),
      .ends_o(call_ends)
  );

  localparam integer BeatBits = 9 * InBytes + 1 + UserBits;

  reg [IndexBits-1:0] commands_q;
  reg [BeatBits-1:0] first_beat_q;
  reg is_waiting_q;

  wire [BeatBits-1:0] bus_beat = {s_axis_tuser, s_axis_tlast, s_axis_tkeep, s_axis_tdata};
  wire is_waiting = Commands != 0 && is_waiting_q;
  wire output_is_due = begun && !sent;

  assign {user, in_last_o, in_keep_o, in_data_o} = is_waiting ? first_beat_q : bus_beat;
  assign command_o = commands_q != Commands[IndexBits-1:0];
  assign index_o = command_o ? commands_q : input_index;
  assign in_valid_o = is_waiting || (s_axis_tvalid && !loaded);
  assign s_axis_tready = in_ready_i && !is_waiting && !loaded;
  assign m_axis_tvalid = out_valid_i && output_is_due;
  assign out_ready_o = m_axis_tready && output_is_due;
  assign busy_o = in_valid_o || begun;

  always @(posedge clk_i) begin
    if (!is_waiting) first_beat_q <= bus_beat;
    if (word_moves) is_waiting_q <= command_o;
    if (rst_i) is_waiting_q <= 1'b0;

    if (word_moves && command_o) commands_q <= commands_q + 1'b1;
    if (call_ends || rst_i) commands_q <= 0;
  end

endmodule
