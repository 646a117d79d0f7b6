// Puts any core behind a 32-bit AXI4-Lite port. README.md describes the registers.
//
// A transaction takes three cycles. One that needs the core to take or give a beat waits for it, up
// to 2^PatienceLog2 cycles, and is then refused: a host cannot hang the bus. Reads and writes are
// independent of each other.
module axil_bridge #(
    parameter int unsigned InBytes = 4,  // of the core's s_axis_tdata
    parameter int unsigned OutBytes = 4,  // of its m_axis_tdata
    parameter int unsigned UserWidth = 1,  // at most 64
    parameter int unsigned AddrWidth = 12,  // 5 to 32
    parameter int unsigned PatienceLog2 = 18
) (
    input logic clk_i,
    input logic rst_i,

    input  logic                 s_axil_awvalid,
    output logic                 s_axil_awready,
    input  logic [AddrWidth-1:0] s_axil_awaddr,
    input  logic                 s_axil_wvalid,
    output logic                 s_axil_wready,
    input  logic [         31:0] s_axil_wdata,
    input  logic [          3:0] s_axil_wstrb,
    output logic                 s_axil_bvalid,
    input  logic                 s_axil_bready,
    output logic [          1:0] s_axil_bresp,
    input  logic                 s_axil_arvalid,
    output logic                 s_axil_arready,
    input  logic [AddrWidth-1:0] s_axil_araddr,
    output logic                 s_axil_rvalid,
    input  logic                 s_axil_rready,
    output logic [         31:0] s_axil_rdata,
    output logic [          1:0] s_axil_rresp,

    // The command that is being written, and in the same cycle whether the core has it.
    output logic [UserWidth-1:0] command_o,
    input  logic                 command_known_i,
    input  logic                 busy_i,

    // To the core.
    output logic                 m_axis_tvalid,
    input  logic                 m_axis_tready,
    output logic [8*InBytes-1:0] m_axis_tdata,
    output logic [  InBytes-1:0] m_axis_tkeep,
    output logic                 m_axis_tlast,
    output logic [UserWidth-1:0] m_axis_tuser,

    // From the core.
    input  logic                  s_axis_tvalid,
    output logic                  s_axis_tready,
    input  logic [8*OutBytes-1:0] s_axis_tdata,
    input  logic [  OutBytes-1:0] s_axis_tkeep,
    input  logic                  s_axis_tlast
);

  logic open;

  axil_bridge_writer #(
      .Bytes(InBytes),
      .UserWidth(UserWidth),
      .AddrWidth(AddrWidth),
      .PatienceLog2(PatienceLog2)
  ) u_writer (
      .open_o(open),
      .*
  );

  axil_bridge_reader #(
      .Bytes(OutBytes),
      .AddrWidth(AddrWidth),
      .PatienceLog2(PatienceLog2)
  ) u_reader (
      .open_i(open),
      .full_i(m_axis_tvalid),
      .*
  );

endmodule
