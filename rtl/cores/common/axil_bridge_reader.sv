// The read channels of axil_bridge: STATUS, and the core's beats a word at a time from DATA_OUT.
//
//   cycle 0   the address is on offer
//   cycle 1   it is taken, and so is the core's beat if this is its last word
//   cycle 2   the data and the response are on offer
module axil_bridge_reader
  import axil_bridge_pkg::*;
#(
    parameter int unsigned Bytes = 4,
    parameter int unsigned AddrWidth = 12,
    parameter int unsigned PatienceLog2 = 18
) (
    input logic clk_i,
    input logic rst_i,

    input  logic                 s_axil_arvalid,
    output logic                 s_axil_arready,
    input  logic [AddrWidth-1:0] s_axil_araddr,
    output logic                 s_axil_rvalid,
    input  logic                 s_axil_rready,
    output logic [         31:0] s_axil_rdata,
    output logic [          1:0] s_axil_rresp,

    input logic busy_i,
    input logic open_i,
    input logic full_i,

    input  logic               s_axis_tvalid,
    output logic               s_axis_tready,
    input  logic [8*Bytes-1:0] s_axis_tdata,
    input  logic [  Bytes-1:0] s_axis_tkeep,
    input  logic               s_axis_tlast
);

  localparam int unsigned Words = (Bytes + 3) / 4;

  int unsigned address;
  logic [$clog2(Words+1)-1:0] word_q;
  logic [31:0] data, status;
  logic [3:0] keep;
  logic beat_ends, gives_word;

  assign address = 32'(s_axil_araddr);

  always_comb begin
    {data, keep} = '0;
    beat_ends = 1'b1;
    for (int i = 0; i < Bytes; i++) begin
      if (s_axis_tvalid && s_axis_tkeep[i]) begin
        if (Words == 1 || 32'(word_q) == i / 4) begin
          {keep[i%4], data[8*(i%4)+:8]} = {1'b1, s_axis_tdata[8*i+:8]};
        end else if (32'(word_q) < i / 4) begin
          beat_ends = 1'b0;
        end
      end
    end
  end

  assign status = 32'({
    keep, 3'b0, s_axis_tvalid && s_axis_tlast && beat_ends, s_axis_tvalid, full_i, open_i, busy_i
  });

  axil_bridge_timer #(
      .PatienceLog2(PatienceLog2)
  ) u_timer (
      .clk_i,
      .rst_i,
      .request_i(s_axil_arvalid),
      .blocked_i(address == RegDataOut && !s_axis_tvalid),
      .take_o(s_axil_arready),
      .response_valid_o(s_axil_rvalid),
      .response_ready_i(s_axil_rready)
  );

  assign gives_word = s_axil_arready && address == RegDataOut && s_axis_tvalid;
  assign s_axis_tready = gives_word && beat_ends;

  always_ff @(posedge clk_i) begin
    if (s_axil_arready) begin
      s_axil_rdata <= address == RegStatus ? status : gives_word ? data : '0;
      s_axil_rresp <= address == RegStatus || gives_word ? RespOkay : refusal(address);
    end
    if (gives_word) word_q <= beat_ends ? '0 : word_q + 1'b1;
    if (rst_i) word_q <= '0;
  end

endmodule
