// A core's output port. m_axis_tdata is zero outside m_axis_tvalid and m_axis_tkeep, whatever is on
// data_i, so a register or a pin downstream sees nothing but the bytes that are sent.
//
// With Registered, a beat leaves a cycle after it is taken, and a byte is zeroed by its flip-flops'
// synchronous reset, which costs no logic for each bit. Without, a beat passes through AND gates in
// the same cycle.
module stream_outlet #(
    parameter int unsigned Bytes      = 8,  // in a beat; at least 1
    parameter bit          Registered = 1
) (
    input logic clk_i,
    input logic rst_i,

    input  logic               valid_i,
    output logic               ready_o,
    input  logic [8*Bytes-1:0] data_i,
    input  logic [  Bytes-1:0] keep_i,
    input  logic               last_i,

    output logic               m_axis_tvalid,
    input  logic               m_axis_tready,
    output logic [8*Bytes-1:0] m_axis_tdata,
    output logic [  Bytes-1:0] m_axis_tkeep,
    output logic               m_axis_tlast
);

  if (Bytes < 1) begin : gen_bad_bytes
    $error("stream_outlet: a beat needs at least one byte");
  end

  logic [Bytes-1:0] sent;  // the bytes of data_i that may be seen
  assign sent = valid_i ? keep_i : '0;

  if (Registered) begin : gen_register
    assign ready_o = !m_axis_tvalid || m_axis_tready;

    always_ff @(posedge clk_i) begin
      if (ready_o) begin
        m_axis_tvalid <= valid_i;
        m_axis_tdata  <= data_i;
        m_axis_tkeep  <= sent;
        m_axis_tlast  <= valid_i && last_i;
      end
      for (int i = 0; i < Bytes; i++) begin
        if (rst_i || (ready_o && !sent[i])) m_axis_tdata[8*i+:8] <= '0;
      end
      if (rst_i) {m_axis_tvalid, m_axis_tkeep, m_axis_tlast} <= '0;
    end
  end else begin : gen_gates
    assign ready_o = m_axis_tready;
    assign m_axis_tvalid = valid_i;
    assign m_axis_tkeep = sent;
    assign m_axis_tlast = valid_i && last_i;

    always_comb begin
      for (int i = 0; i < Bytes; i++) m_axis_tdata[8*i+:8] = sent[i] ? data_i[8*i+:8] : '0;
    end
  end

  logic shows_unsent_byte;

  always_comb begin
    shows_unsent_byte = 1'b0;
    for (int i = 0; i < Bytes; i++) begin
      if (!(m_axis_tvalid && m_axis_tkeep[i])) shows_unsent_byte |= m_axis_tdata[8*i+:8] != '0;
    end
  end

  unsent_bytes_are_zero :
  assert property (@(posedge clk_i) disable iff (rst_i) !shows_unsent_byte);

endmodule
