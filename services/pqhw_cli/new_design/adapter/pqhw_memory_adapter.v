// Puts a core with memory ports, start and done on pqhw's bus.
//
//   load     a cycle a word   write_o: s_axis_tdata is word index_o of packet input_number_o
//   compute                   one cycle of start_o, and then until done_i rises
//   unload   a cycle a word   read_o: word index_o of packet output_number_o is due on result_i
//                             ReadLatency cycles later
//
// A core cannot hold back a read that is under way, so a small queue takes the words while the bus
// stalls.
module pqhw_memory_adapter #(
    parameter integer OutBytes = 2,
    parameter integer UserBits = 8,
    parameter integer IndexBits = 16,  // Wide enough for the bytes of the longest packet.
    parameter integer ReadLatency = 1
) (
    input wire clk_i,
    input wire rst_i,

    input  wire                  s_axis_tvalid,
    output wire                  s_axis_tready,
    input  wire                  s_axis_tlast,
    input  wire [  UserBits-1:0] s_axis_tuser,
    output wire                  m_axis_tvalid,
    input  wire                  m_axis_tready,
    output wire [8*OutBytes-1:0] m_axis_tdata,
    output wire [  OutBytes-1:0] m_axis_tkeep,
    output wire                  m_axis_tlast,
    output wire                  busy_o,

    // The shape of the call, as pqhw_call_tracker describes it.
    output wire [ UserBits-1:0] operation_o,
    output wire [          3:0] input_number_o,
    output wire [          3:0] output_number_o,
    input  wire [          3:0] inputs_i,
    input  wire [          3:0] outputs_i,
    input  wire [IndexBits-1:0] output_bytes_i,

    output wire [ IndexBits-1:0] index_o,
    output wire                  write_o,
    output wire                  start_o,
    input  wire                  done_i,
    output wire                  read_o,
    input  wire [8*OutBytes-1:0] result_i
);

  localparam integer QueueBits = $clog2(ReadLatency + 3);

  wire [IndexBits-1:0] write_index, send_index;
  wire loaded, call_ends, unused_begun, unused_sent;
  wire given = m_axis_tvalid && m_axis_tready;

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
      .taken_i(write_o),
      .input_last_i(s_axis_tlast),
      .user_i(s_axis_tuser),
      .operation_o(operation_o),
      .input_number_o(input_number_o),
      .input_index_o(write_index),
      .begun_o(unused_begun),
      .loaded_o(loaded),
      .given_i(given),
      .output_last_o(m_axis_tlast),
      .output_keep_o(m_axis_tkeep),
      .output_number_o(output_number_o),
      .output_index_o(send_index),
      .sent_o(unused_sent),
      .ends_o(call_ends)
  );

  // Load and compute. Only a rise of done_i counts, so it may stay high from the call before.
  reg started_q, computed_q, done_q;

  assign s_axis_tready = !loaded;
  assign write_o = s_axis_tvalid && s_axis_tready;
  assign start_o = loaded && !started_q;
  assign busy_o = loaded && !computed_q;

  always @(posedge clk_i) begin
    done_q <= done_i;
    if (start_o) started_q <= 1'b1;
    if (started_q && done_i && !done_q) computed_q <= 1'b1;
    if (call_ends || rst_i) {started_q, computed_q} <= 0;
  end

  // Unload. Each word is read, arrives in the queue, and is sent.
  // verilog_lint: waive unpacked-dimensions-range-ordering
  reg [8*OutBytes-1:0] queue_q[0:2**QueueBits-1];
  reg [IndexBits-1:0] read_index_q;
  reg [QueueBits-1:0] arrivals_q;
  reg [ReadLatency:0] earlier_reads_q;

  wire [IndexBits-1:0] beat_bytes = OutBytes[IndexBits-1:0];
  wire [ReadLatency+1:0] reads = {earlier_reads_q, read_o};  // Bit k is read_o, k cycles ago.
  wire arrives = reads[ReadLatency];
  wire unused_read = reads[ReadLatency+1];
  wire [QueueBits-1:0] head = send_index[QueueBits-1:0];
  wire has_room = read_index_q[QueueBits-1:0] + 1'b1 != head;
  wire has_unread = read_index_q == 0 || read_index_q * beat_bytes < output_bytes_i;
  wire unused_index = ^send_index;

  assign read_o = computed_q && has_unread && has_room;
  assign index_o = loaded ? read_index_q : write_index;
  assign m_axis_tvalid = arrivals_q != head;
  assign m_axis_tdata = queue_q[head];

  always @(posedge clk_i) begin
    earlier_reads_q <= rst_i ? 0 : reads[ReadLatency:0];
    if (arrives) queue_q[arrivals_q] <= result_i;
    if (arrives) arrivals_q <= arrivals_q + 1'b1;
    if (read_o) read_index_q <= read_index_q + 1'b1;
    if ((given && m_axis_tlast) || rst_i) {read_index_q, arrivals_q} <= 0;
  end

endmodule
