// Stands for the host's bus interface: each input beat is one AXI4-Lite transaction.
//
// tuser has the address, and above it a bit for a read. A read's data leaves as an output beat,
// with the tlast of the beat that asked for it. Like a processor on device memory, it waits for
// each response before the next transaction, which starts in the cycle after.
module phoenix_soc_master #(
    parameter int unsigned AddrWidth = 8
) (
    input logic clk_i,
    input logic rst_i,

    input  logic               s_axis_tvalid,
    output logic               s_axis_tready,
    input  logic [       31:0] s_axis_tdata,
    input  logic [        3:0] s_axis_tkeep,
    input  logic               s_axis_tlast,
    input  logic [AddrWidth:0] s_axis_tuser,

    output logic        m_axis_tvalid,
    input  logic        m_axis_tready,
    output logic [31:0] m_axis_tdata,
    output logic [ 3:0] m_axis_tkeep,
    output logic        m_axis_tlast,

    output logic                 awvalid_o,
    input  logic                 awready_i,
    output logic [AddrWidth-1:0] addr_o,
    output logic                 wvalid_o,
    input  logic                 wready_i,
    output logic [         31:0] wdata_o,
    output logic [          3:0] wstrb_o,
    input  logic                 bvalid_i,   // always taken
    input  logic [          1:0] bresp_i,
    output logic                 arvalid_o,
    input  logic                 arready_i,
    input  logic                 rvalid_i,
    output logic                 rready_o,
    input  logic [         31:0] rdata_i,
    input  logic [          1:0] rresp_i
);

  logic waiting_q, reads;

  assign reads = s_axis_tuser[AddrWidth];
  assign s_axis_tready = !waiting_q || bvalid_i || rvalid_i && rready_o;

  assign m_axis_tvalid = rvalid_i;
  assign m_axis_tdata = rdata_i;
  assign m_axis_tkeep = '1;
  assign rready_o = m_axis_tready;

  always_ff @(posedge clk_i) begin
    if (awready_i) awvalid_o <= 1'b0;
    if (wready_i) wvalid_o <= 1'b0;
    if (arready_i) arvalid_o <= 1'b0;
    if (s_axis_tready) begin
      waiting_q <= s_axis_tvalid;
      {awvalid_o, wvalid_o} <= {2{s_axis_tvalid && !reads}};
      arvalid_o <= s_axis_tvalid && reads;
      addr_o <= s_axis_tuser[AddrWidth-1:0];
      wdata_o <= s_axis_tdata;
      wstrb_o <= s_axis_tkeep;
      m_axis_tlast <= s_axis_tlast;
    end
    if (rst_i) {waiting_q, awvalid_o, wvalid_o, arvalid_o} <= '0;
  end

  no_access_is_refused :
  assert property (@(posedge clk_i) disable iff (rst_i)
      !(bvalid_i && bresp_i != '0) && !(rvalid_i && rresp_i != '0));

endmodule
