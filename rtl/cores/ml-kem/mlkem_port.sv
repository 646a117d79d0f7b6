// A register on each stream, and the start and end of a call. Between calls all else is in reset.
module mlkem_port
  import mlkem_pkg::*;
#(
    parameter int unsigned Ops  = 0,
    parameter int unsigned MinK = 2,
    parameter int unsigned MaxK = 2
) (
    input logic clk_i,
    input logic rst_i,

    input  logic        s_axis_tvalid,
    output logic        s_axis_tready,
    input  word_t       s_axis_tdata,
    input  logic        s_axis_tlast,
    input  logic  [3:0] s_axis_tuser,

    output logic        m_axis_tvalid,
    input  logic        m_axis_tready,
    output word_t       m_axis_tdata,
    output logic  [7:0] m_axis_tkeep,
    output logic        m_axis_tlast,

    output logic  idle_o,
    output call_t call_o,
    input  logic  done_i,

    output logic  valid_o,
    input  logic  take_i,
    output word_t word_o,

    output logic  ready_o,
    input  logic  give_i,
    input  word_t word_i,
    input  logic  one_byte_i,
    input  logic  last_i
);

  logic [3:0] user_q;
  logic [1:0] packets_q;  // that have come in whole
  logic has_all;

  assign call_o.op = Ops == 0 ? op_e'(user_q[1:0]) : op_e'(Ops - 1);
  assign call_o.k = MinK == MaxK ? rank_t'(MinK) : rank_t'(user_q[3:2]) + 3'd2;

  assign has_all = packets_q[1] || (packets_q[0] && call_o.op == Keygen);
  assign s_axis_tready = !has_all && (!valid_o || (take_i && !idle_o));
  assign ready_o = !m_axis_tvalid || m_axis_tready;

  always_ff @(posedge clk_i) begin
    if (idle_o && !valid_o) user_q <= s_axis_tuser;
    if (take_i && !idle_o) valid_o <= 1'b0;
    if (s_axis_tready) begin
      valid_o <= s_axis_tvalid;
      word_o  <= s_axis_tdata;
      if (s_axis_tvalid && s_axis_tlast) packets_q <= packets_q + 1'b1;
    end

    if (ready_o) begin
      m_axis_tvalid <= give_i && !idle_o;
      m_axis_tdata  <= word_i;
      m_axis_tkeep  <= one_byte_i ? 8'h01 : 8'hff;
      m_axis_tlast  <= last_i;
    end

    if (valid_o) idle_o <= 1'b0;
    if (rst_i || (done_i && !idle_o)) begin
      idle_o <= 1'b1;
      valid_o <= 1'b0;
      packets_q <= '0;
    end
    if (rst_i) m_axis_tvalid <= 1'b0;
  end

endmodule
