// Puts a multiplier with a memory-like interface behind the bus of the `ring-mul` model.
//
//   load     2 N beats   a, then b, highest degree first: a write to the core for each
//   compute              one cycle of start_o, then until done_i
//   unload   2 N cycles  c, highest degree first; a coefficient is due one cycle after its address
module ring_mul_adapter #(
    parameter integer N = 256
) (
    input wire clk_i,
    input wire rst_i,

    input  wire s_axis_tvalid,
    output wire s_axis_tready,
    output wire m_axis_tvalid,
    input  wire m_axis_tready,
    output wire m_axis_tlast,
    output wire busy_o,

    output wire                 write_a_o,
    output wire                 write_b_o,
    output reg  [$clog2(N)-1:0] address_o,
    output wire                 start_o,
    input  wire                 done_i
);

  localparam integer Top = N - 1;
  localparam integer LoadA = 0, LoadB = 1, Start = 2, Compute = 3, Read = 4, Send = 5;

  reg [5:0] phase_q;  // One bit for each of the names above.

  wire is_lowest = address_o == 0;
  wire taken = s_axis_tvalid && s_axis_tready;
  wire given = m_axis_tvalid && m_axis_tready;
  wire phase_ends = (taken && is_lowest) || start_o || (busy_o && done_i) || phase_q[Read];

  assign s_axis_tready = phase_q[LoadA] || phase_q[LoadB];
  assign m_axis_tvalid = phase_q[Send];
  assign m_axis_tlast = is_lowest;
  assign busy_o = phase_q[Compute];
  assign write_a_o = taken && phase_q[LoadA];
  assign write_b_o = taken && phase_q[LoadB];
  assign start_o = phase_q[Start];

  always @(posedge clk_i) begin
    if (phase_ends) phase_q <= phase_q << 1;
    if (given) phase_q <= is_lowest ? 6'd1 << LoadA : 6'd1 << Read;
    if (rst_i) phase_q <= 6'd1 << LoadA;

    if (taken || given) address_o <= address_o - 1'b1;
    if (((taken || given) && is_lowest) || rst_i) address_o <= Top[$clog2(N)-1:0];
  end

endmodule
