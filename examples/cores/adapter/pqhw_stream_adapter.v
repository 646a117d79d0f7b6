// Puts a core with a valid/ready stream in each direction on pqhw's bus.
//
//   command  Commands words   command_o: offer the core word index_o of a header of your own
//   input    a cycle a word   s_axis_tdata is word index_o of packet input_number_o
//   output   a cycle a word   the core's words go to the bus, with tlast and tkeep added
//
// The data do not pass through this module. Output may begin before the input has ended, and the
// next call waits for both. The core must hold a word until it is taken.
module pqhw_stream_adapter #(
    parameter integer OutBytes  = 2,
    parameter integer UserBits  = 8,
    parameter integer IndexBits = 16,  // Wide enough for the bytes of the longest packet.
    parameter integer Commands  = 0    // The words that the core needs before each call's data.
) (
    input wire clk_i,
    input wire rst_i,

    input  wire                s_axis_tvalid,
    output wire                s_axis_tready,
    input  wire                s_axis_tlast,
    input  wire [UserBits-1:0] s_axis_tuser,
    output wire                m_axis_tvalid,
    input  wire                m_axis_tready,
    output wire [OutBytes-1:0] m_axis_tkeep,
    output wire                m_axis_tlast,
    output wire                busy_o,         // The whole call: the core may compute at any time.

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
    input  wire                 out_valid_i,
    output wire                 out_ready_o
);

  wire [IndexBits-1:0] input_index, unused_output_index;
  wire begun, loaded, sent, call_ends;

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
      .taken_i(s_axis_tvalid && s_axis_tready),
      .input_last_i(s_axis_tlast),
      .user_i(s_axis_tuser),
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

  reg [IndexBits-1:0] commands_q;

  wire first_beat_waits = command_o && s_axis_tvalid;  // Its tuser chooses the commands.
  wire output_is_due = begun && !sent;

  assign command_o = commands_q != Commands[IndexBits-1:0];
  assign index_o = command_o ? commands_q : input_index;
  assign in_valid_o = s_axis_tvalid && !loaded;
  assign s_axis_tready = in_ready_i && !loaded && !first_beat_waits;
  assign m_axis_tvalid = out_valid_i && output_is_due;
  assign out_ready_o = m_axis_tready && output_is_due;
  assign busy_o = s_axis_tvalid || begun;

  always @(posedge clk_i) begin
    if (command_o && in_valid_o && in_ready_i) commands_q <= commands_q + 1'b1;
    if (call_ends || rst_i) commands_q <= 0;
  end

endmodule
