// The hardware of the co-design: the accelerator, and the bus from its host.
//
//   axi4lite   streams -> phoenix_soc_master -> AXI4-Lite -> axil_bridge -> phoenix
//   stream     streams -> phoenix
//
// busy_o is the accelerator's alone, so the other cycles of a call are the bus's.
module phoenix_soc #(
    parameter int unsigned Butterflies = 2,
    parameter int unsigned Modes       = 0,
    parameter int unsigned Conversion  = 0,
    parameter int unsigned Bus         = 0   // axi4lite, stream
) (
    input logic clk_i,
    input logic rst_i,

    input  logic        s_axis_tvalid,
    output logic        s_axis_tready,
    input  logic [31:0] s_axis_tdata,
    input  logic [ 3:0] s_axis_tkeep,
    input  logic        s_axis_tlast,
    input  logic [11:0] s_axis_tuser,

    output logic        m_axis_tvalid,
    input  logic        m_axis_tready,
    output logic [31:0] m_axis_tdata,
    output logic [ 3:0] m_axis_tkeep,
    output logic        m_axis_tlast,

    output logic [1:0] busy_o  // butterflies, converter
);

  if (Bus == 0) begin : gen_axi4lite
    localparam int unsigned AddrWidth = $bits(s_axis_tuser) - 1;

    logic awvalid, awready, wvalid, wready, bvalid, arvalid, arready, rvalid, rready;
    logic [AddrWidth-1:0] addr;
    logic [31:0] wdata, rdata;
    logic [3:0] wstrb;
    logic [1:0] bresp, rresp;

    phoenix_soc_master #(
        .AddrWidth(AddrWidth)
    ) u_master (
        .awvalid_o(awvalid),
        .awready_i(awready),
        .addr_o(addr),
        .wvalid_o(wvalid),
        .wready_i(wready),
        .wdata_o(wdata),
        .wstrb_o(wstrb),
        .bvalid_i(bvalid),
        .bresp_i(bresp),
        .arvalid_o(arvalid),
        .arready_i(arready),
        .rvalid_i(rvalid),
        .rready_o(rready),
        .rdata_i(rdata),
        .rresp_i(rresp),
        .*
    );

    phoenix_axil #(
        .Butterflies(Butterflies),
        .Modes(Modes),
        .Conversion(Conversion),
        .AddrWidth(AddrWidth)
    ) u_peripheral (
        .clk_i,
        .rst_i,
        .s_axil_awvalid(awvalid),
        .s_axil_awready(awready),
        .s_axil_awaddr (addr),
        .s_axil_wvalid (wvalid),
        .s_axil_wready (wready),
        .s_axil_wdata  (wdata),
        .s_axil_wstrb  (wstrb),
        .s_axil_bvalid (bvalid),
        .s_axil_bready (1'b1),
        .s_axil_bresp  (bresp),
        .s_axil_arvalid(arvalid),
        .s_axil_arready(arready),
        .s_axil_araddr (addr),
        .s_axil_rvalid (rvalid),
        .s_axil_rready (rready),
        .s_axil_rdata  (rdata),
        .s_axil_rresp  (rresp),
        .busy_o
    );
  end else begin : gen_stream
    phoenix #(
        .Butterflies(Butterflies),
        .Modes(Modes),
        .Conversion(Conversion)
    ) u_core (
        .*
    );
  end

endmodule
