// The ports that pqhw measures, around the adapter and the core.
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

  wire write_a, write_b, start, done;
  wire [$clog2(N)-1:0] address;
  wire [Width-1:0] product;
  wire unused_inputs = ^{s_axis_tdata, s_axis_tkeep, s_axis_tlast, s_axis_tuser};

  assign m_axis_tdata = {{16 - Width{1'b0}}, product};
  assign m_axis_tkeep = 2'b11;

  ring_mul_adapter #(
      .N(N)
  ) u_adapter (
      .clk_i(clk_i),
      .rst_i(rst_i),
      .s_axis_tvalid(s_axis_tvalid),
      .s_axis_tready(s_axis_tready),
      .m_axis_tvalid(m_axis_tvalid),
      .m_axis_tready(m_axis_tready),
      .m_axis_tlast(m_axis_tlast),
      .busy_o(busy_o),
      .write_a_o(write_a),
      .write_b_o(write_b),
      .address_o(address),
      .start_o(start),
      .done_i(done)
  );

  // Your core goes here. A coefficient of a is a signed byte, and one of b is 0 to Q - 1.
  mymul #(
      .N(N),
      .Width(Width)
  ) u_core (
      .clk(clk_i),
      .rst(rst_i),
      .write_a(write_a),
      .write_b(write_b),
      .address(address),
      .data_in(s_axis_tdata[Width-1:0]),
      .data_out(product),
      .start(start),
      .done(done)
  );

endmodule
