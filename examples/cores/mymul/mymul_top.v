// Puts mymul on the bus of the `ring-mul` model: a and b go in and c comes out, highest degree first.
module mymul_top #(
    parameter integer N = 509,
    parameter integer Q = 2048
) (
    input wire clk_i,
    input wire rst_i,

    input  wire        s_axis_tvalid,
    output wire        s_axis_tready,
    input  wire [15:0] s_axis_tdata,
    input  wire [ 1:0] s_axis_tkeep,
    input  wire        s_axis_tlast,
    input  wire [ 0:0] s_axis_tuser,

    output wire        m_axis_tvalid,
    input  wire        m_axis_tready,
    output wire [15:0] m_axis_tdata,
    output wire [ 1:0] m_axis_tkeep,
    output wire        m_axis_tlast,

    output wire [0:0] busy_o
);

  localparam integer Width = $clog2(Q);
  localparam integer Top = N - 1;
  localparam integer ProductBytes = 2 * N;
  localparam integer IndexBits = $clog2(ProductBytes + 1);

  wire [3:0] operand, unused_output_number;
  wire [IndexBits-1:0] index;
  wire [Width-1:0] product;
  wire write, start, done, unused_operation, unused_read;
  wire unused_bits = ^{s_axis_tdata, s_axis_tkeep, index};

  pqhw_memory_adapter #(
      .OutBytes(2),
      .UserBits(1),
      .IndexBits(IndexBits),
      .ReadLatency(1)
  ) u_adapter (
      .clk_i(clk_i),
      .rst_i(rst_i),
      .s_axis_tvalid(s_axis_tvalid),
      .s_axis_tready(s_axis_tready),
      .s_axis_tlast(s_axis_tlast),
      .s_axis_tuser(s_axis_tuser),
      .m_axis_tvalid(m_axis_tvalid),
      .m_axis_tready(m_axis_tready),
      .m_axis_tkeep(m_axis_tkeep),
      .m_axis_tlast(m_axis_tlast),
      .busy_o(busy_o),
      .m_axis_tdata(m_axis_tdata),
      .operation_o(unused_operation),
      .input_number_o(operand),
      .output_number_o(unused_output_number),
      .inputs_i(4'd2),
      .outputs_i(4'd1),
      .output_bytes_i(ProductBytes[IndexBits-1:0]),
      .index_o(index),
      .write_o(write),
      .start_o(start),
      .done_i(done),
      .read_o(unused_read),
      .result_i({{16 - Width{1'b0}}, product})
  );

  // A coefficient of a is a signed byte, and one of b is 0 to Q - 1.
  mymul #(
      .N(N),
      .Width(Width)
  ) u_core (
      .clk(clk_i),
      .rst(rst_i),
      .write_a(write && operand == 0),
      .write_b(write && operand == 1),
      .address(Top[$clog2(N)-1:0] - index[$clog2(N)-1:0]),
      .data_in(s_axis_tdata[Width-1:0]),
      .data_out(product),
      .start(start),
      .done(done)
  );

endmodule
