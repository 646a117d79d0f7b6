// Multiplies a dense binary polynomial by a sparse one modulo x^N - 1, by rotating and adding.
//
//   load     Words = ceil(N/Block) beats   dense goes to every lane's memory
//   passes   Words + 1 cycles each         sum += dense * x^p, for the next Lanes positions p
//
// Positions arrive during the pass before their own, and the product leaves during the last, so
// neither is stored. The weight is the length of the second packet. README.md gives the layout.
module hqc_mul
  import hqc_mul_pkg::*;
#(
    parameter int unsigned N     = 17669,  // over 8 Block, under 2^16, and no multiple of Block
    parameter int unsigned Block = 128,    // a power of two, at least 32
    parameter int unsigned Lanes = 4
) (
    input logic clk_i,
    input logic rst_i,

    input  logic               s_axis_tvalid,
    output logic               s_axis_tready,
    input  logic [  Block-1:0] s_axis_tdata,
    input  logic [Block/8-1:0] s_axis_tkeep,
    input  logic               s_axis_tlast,
    input  logic [        0:0] s_axis_tuser,

    output logic               m_axis_tvalid,
    input  logic               m_axis_tready,
    output logic [  Block-1:0] m_axis_tdata,
    output logic [Block/8-1:0] m_axis_tkeep,
    output logic               m_axis_tlast,

    output logic [0:0] busy_o  // rotate
);

  localparam int unsigned Words = words(N, Block);
  localparam int unsigned IndexWidth = $clog2(N + 1);
  localparam int unsigned PaddingBytes = (Words * Block - N) / 8;

  // The accumulator wants a step two cycles ahead of the lanes' words.
  localparam int unsigned StepDelay = LaneLatency - 2;

  // Covers the way from a step to its result, so the product leaves without gaps.
  localparam int unsigned FifoDepth = 8;

  logic load_dense, load_position, write, group_full, group_last, start, read, room;
  logic [$clog2(Words+1)-1:0] write_addr;
  logic [Block-1:0] write_data, head, product;
  logic [Lanes-1:0][IndexWidth-1:0] starts;
  logic [Lanes-1:0] active;
  logic [Lanes-1:0][Block-1:0] rotated;
  step_t step, delayed_step;
  logic product_valid, product_last, accumulating;

  // There is one operation, and N fixes which bytes count.
  logic unused_inputs;
  assign unused_inputs = ^{s_axis_tuser, s_axis_tkeep};

  assign m_axis_tkeep = {Block / 8{1'b1}} >> (m_axis_tlast ? PaddingBytes : 0);
  assign busy_o = read || accumulating;

  hqc_mul_control #(
      .Words(Words)
  ) u_control (
      .clk_i,
      .rst_i,
      .valid_i(s_axis_tvalid),
      .ready_o(s_axis_tready),
      .last_i(s_axis_tlast),
      .load_dense_o(load_dense),
      .load_position_o(load_position),
      .group_full_i(group_full),
      .group_last_i(group_last),
      .room_i(room),
      .start_o(start),
      .read_o(read),
      .step_o(step)
  );

  hqc_mul_dense #(
      .N(N),
      .Block(Block)
  ) u_dense (
      .clk_i,
      .rst_i,
      .load_i (load_dense),
      .word_i (s_axis_tdata),
      .last_i (s_axis_tlast),
      .write_o(write),
      .addr_o (write_addr),
      .data_o (write_data),
      .head_o (head)
  );

  hqc_mul_support #(
      .N(N),
      .Lanes(Lanes)
  ) u_support (
      .clk_i,
      .rst_i,
      .load_i(load_position),
      .position_i(s_axis_tdata[IndexWidth-1:0]),
      .last_i(s_axis_tlast),
      .full_o(group_full),
      .take_i(start),
      .starts_o(starts),
      .active_o(active),
      .last_o(group_last)
  );

  for (genvar i = 0; i < Lanes; i++) begin : gen_lane
    hqc_mul_lane #(
        .N(N),
        .Block(Block)
    ) u_lane (
        .clk_i,
        .write_i(write),
        .write_addr_i(write_addr),
        .write_data_i(write_data),
        .head_i(head),
        .start_i(start),
        .start_bit_i(starts[i]),
        .active_i(active[i]),
        .step_i(read),
        .word_o(rotated[i])
    );
  end

  delay_line #(
      .Width ($bits(step_t)),
      .Cycles(StepDelay)
  ) u_step_delay (
      .clk_i,
      .rst_i,
      .data_i(step),
      .data_o(delayed_step)
  );

  hqc_mul_accumulator #(
      .N(N),
      .Block(Block),
      .Lanes(Lanes)
  ) u_accumulator (
      .clk_i,
      .rst_i,
      .step_i(delayed_step),
      .words_i(rotated),
      .valid_o(product_valid),
      .product_o(product),
      .last_o(product_last),
      .busy_o(accumulating)
  );

  credit_fifo #(
      .Width(1 + Block),
      .Depth(FifoDepth)
  ) u_output_fifo (
      .clk_i,
      .rst_i,
      .can_reserve_o(room),
      .reserve_i(step.valid && step.last_pass),
      .push_i(product_valid),
      .data_i({product_last, product}),
      .valid_o(m_axis_tvalid),
      .ready_i(m_axis_tready),
      .data_o({m_axis_tlast, m_axis_tdata})
  );

endmodule
