// Puts streammul on the bus of the `ring-mul` model. The command word chooses Saber's ring.
module streammul_top (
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

  localparam integer IndexBits = 10;
  localparam integer ProductBytes = 512;
  localparam integer Negacyclic = 1;

  wire [3:0] unused_input_number, unused_output_number;
  wire [IndexBits-1:0] unused_index;
  wire [12:0] product;
  wire command, in_valid, in_ready, out_valid, out_ready, unused_operation;
  wire [15:0] word;
  wire [1:0] unused_keep;
  wire unused_last;
  wire unused_bits = ^word[15:13];

  assign m_axis_tdata = {3'b0, product};

  pqhw_stream_adapter #(
      .InBytes  (2),
      .OutBytes (2),
      .UserBits (1),
      .IndexBits(IndexBits),
      .Commands (1)
  ) u_adapter (
      .clk_i(clk_i),
      .rst_i(rst_i),
      .s_axis_tvalid(s_axis_tvalid),
      .s_axis_tready(s_axis_tready),
      .s_axis_tdata(s_axis_tdata),
      .s_axis_tkeep(s_axis_tkeep),
      .s_axis_tlast(s_axis_tlast),
      .s_axis_tuser(s_axis_tuser),
      .m_axis_tvalid(m_axis_tvalid),
      .m_axis_tready(m_axis_tready),
      .m_axis_tkeep(m_axis_tkeep),
      .m_axis_tlast(m_axis_tlast),
      .busy_o(busy_o),
      .operation_o(unused_operation),
      .input_number_o(unused_input_number),
      .output_number_o(unused_output_number),
      .inputs_i(4'd2),
      .outputs_i(4'd1),
      .output_bytes_i(ProductBytes[IndexBits-1:0]),
      .index_o(unused_index),
      .command_o(command),
      .in_valid_o(in_valid),
      .in_ready_i(in_ready),
      .in_data_o(word),
      .in_keep_o(unused_keep),
      .in_last_o(unused_last),
      .out_valid_i(out_valid),
      .out_ready_o(out_ready)
  );

  streammul u_core (
      .clk(clk_i),
      .rst_n(!rst_i),
      .in_valid(in_valid),
      .in_ready(in_ready),
      .in_data(command ? Negacyclic[12:0] : word[12:0]),
      .out_valid(out_valid),
      .out_ready(out_ready),
      .out_data(product)
  );

endmodule
