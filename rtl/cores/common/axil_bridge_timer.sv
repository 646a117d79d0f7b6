// Paces one channel of axil_bridge: it answers at once, or waits for the core for a while.
//
// take_o is high for one cycle, the one after the decision, and is the channel's ready. So no
// path leads from the master's valid to it without a register, as AXI requires.
module axil_bridge_timer #(
    parameter int unsigned PatienceLog2 = 18
) (
    input logic clk_i,
    input logic rst_i,

    input  logic request_i,
    input  logic blocked_i,
    output logic take_o,

    output logic response_valid_o,
    input  logic response_ready_i
);

  logic [PatienceLog2:0] waited_q;
  logic pending;

  assign pending = request_i && !take_o && !response_valid_o;

  always_ff @(posedge clk_i) begin
    waited_q <= pending && !rst_i ? waited_q + 1'b1 : '0;
    take_o <= !rst_i && pending && (!blocked_i || waited_q[PatienceLog2]);
    response_valid_o <= !rst_i && (take_o || response_valid_o && !response_ready_i);
  end

endmodule
