// Every beat leaves once, in order and unchanged but for zeros in the bytes that it does not keep.
module stream_outlet_proof #(
    parameter bit Registered = 1
) (
    input logic        clk_i,
    input logic        reset_i,
    input logic        valid_i,
    input logic [15:0] data_i,
    input logic [ 1:0] keep_i,
    input logic        last_i,
    input logic        m_axis_tready
);

  logic started_q = 1'b0;
  logic rst_i, ready_o, m_axis_tvalid, m_axis_tlast;
  logic [15:0] m_axis_tdata;
  logic [ 1:0] m_axis_tkeep;

  always_ff @(posedge clk_i) started_q <= 1'b1;
  assign rst_i = reset_i || !started_q;

  stream_outlet #(
      .Bytes(2),
      .Registered(Registered)
  ) u_outlet (
      .*
  );

  logic [18:0] offered, held_q, shown;
  logic holds_q, enters, leaves;

  assign offered = {last_i, keep_i, data_i & {{8{keep_i[1]}}, {8{keep_i[0]}}}};
  assign shown   = {m_axis_tlast, m_axis_tkeep, m_axis_tdata};
  assign enters  = valid_i && ready_o;
  assign leaves  = m_axis_tvalid && m_axis_tready;

  always_ff @(posedge clk_i) begin
    if (leaves) holds_q <= 1'b0;
    if (enters) {holds_q, held_q} <= {1'b1, offered};
    if (rst_i) holds_q <= 1'b0;
  end

  always_comb begin
    if (started_q && Registered) begin
      assert (m_axis_tvalid == holds_q);
      assert (shown == (holds_q ? held_q : '0));
      assert (ready_o == (!holds_q || leaves));
    end
    if (!Registered) begin
      assert (m_axis_tvalid == valid_i && enters == leaves);
      assert (shown == (valid_i ? offered : '0));
    end
  end

endmodule
