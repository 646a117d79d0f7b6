// The write channels of axil_bridge: COMMAND, LENGTH and DATA_IN become packets for the core.
//
//   cycle 0   address and data are on offer, and the response is decided
//   cycle 1   they are taken; a write that is not refused has its effect
//   cycle 2   the response is on offer, and so is a beat that the write completed
module axil_bridge_writer
  import axil_bridge_pkg::*;
#(
    parameter int unsigned Bytes = 4,
    parameter int unsigned UserWidth = 1,
    parameter int unsigned AddrWidth = 12,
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

    output logic [UserWidth-1:0] command_o,
    input  logic                 command_known_i,
    output logic                 open_o,

    output logic                 m_axis_tvalid,
    input  logic                 m_axis_tready,
    output logic [  8*Bytes-1:0] m_axis_tdata,
    output logic [    Bytes-1:0] m_axis_tkeep,
    output logic                 m_axis_tlast,
    output logic [UserWidth-1:0] m_axis_tuser
);

  localparam int unsigned Words = (Bytes + 3) / 4;
  localparam int unsigned LengthWidth = 24;

  typedef logic [LengthWidth-1:0] length_t;

  int unsigned address;
  logic [31:0] high_q;
  logic [63:0] command;
  length_t missing_q, carried;  // bytes
  logic [$clog2(Words+1)-1:0] word_q;
  logic has_command_q, take, beat_is_full, packet_ends;
  response_e verdict, verdict_q;

  assign address = 32'(s_axil_awaddr);
  assign command = {UserWidth > 32 ? high_q : 32'b0, s_axil_wdata};
  assign command_o = command[UserWidth-1:0];

  assign beat_is_full = Words == 1 || 32'(word_q) == Words - 1;
  assign carried = length_t'(beat_is_full ? Bytes - 4 * (Words - 1) : 4);
  assign packet_ends = missing_q <= carried;

  always_comb begin
    logic allowed;
    case (address)
      RegCommand: allowed = !open_o && command_known_i && command >> UserWidth == '0;
      RegCommandHigh: allowed = !open_o && UserWidth > 32;
      RegLength: allowed = !open_o && has_command_q && s_axil_wdata >> LengthWidth == '0;
      RegDataIn: allowed = open_o;
      default: allowed = 1'b0;
    endcase
    verdict = allowed && s_axil_wstrb == '1 ? RespOkay : refusal(address);
  end

  axil_bridge_timer #(
      .PatienceLog2(PatienceLog2)
  ) u_timer (
      .clk_i,
      .rst_i,
      .request_i(s_axil_awvalid && s_axil_wvalid),
      .blocked_i(verdict == RespOkay && m_axis_tvalid),
      .take_o(take),
      .response_valid_o(s_axil_bvalid),
      .response_ready_i(s_axil_bready)
  );

  assign s_axil_awready = take;
  assign s_axil_wready  = take;
  assign s_axil_bresp   = verdict_q;

  always_ff @(posedge clk_i) begin
    if (!take && !s_axil_bvalid) begin
      verdict_q <= verdict == RespOkay && m_axis_tvalid ? RespSlvErr : verdict;
    end
    if (m_axis_tready) m_axis_tvalid <= 1'b0;

    // After a refused command, LENGTH must not start the one before it again.
    if (take && address == RegCommand) has_command_q <= verdict_q == RespOkay;

    if (take && verdict_q == RespOkay) begin
      case (address)
        RegCommand: m_axis_tuser <= command_o;
        RegCommandHigh: high_q <= s_axil_wdata;
        RegLength: begin
          missing_q <= s_axil_wdata[LengthWidth-1:0];
          open_o <= s_axil_wdata[LengthWidth-1:0] != '0;
          word_q <= '0;
          m_axis_tvalid <= s_axil_wdata[LengthWidth-1:0] == '0;
          m_axis_tkeep <= '0;
          m_axis_tlast <= 1'b1;
        end
        default: begin
          for (int i = 0; i < Bytes; i++) begin
            if (Words == 1 || 32'(word_q) == i / 4) begin
              m_axis_tdata[8*i+:8] <= s_axil_wdata[8*(i%4)+:8];
              m_axis_tkeep[i] <= missing_q > length_t'(i % 4);
            end else if (word_q == '0) begin
              m_axis_tkeep[i] <= 1'b0;
            end
          end
          missing_q <= missing_q - carried;
          open_o <= !packet_ends;
          word_q <= beat_is_full ? '0 : word_q + 1'b1;
          m_axis_tvalid <= beat_is_full || packet_ends;
          m_axis_tlast <= packet_ends;
        end
      endcase
    end
    if (rst_i) {m_axis_tvalid, open_o, has_command_q, high_q} <= '0;
  end

endmodule
