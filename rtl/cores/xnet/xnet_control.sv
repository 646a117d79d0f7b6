// The schedule of one call, as commands to xnet_datapath.
//
//   Load       a command for each beat of the first packet
//   Multiply   a command for each beat of the second packet
//   Unload     UnloadBeats commands, each as soon as there is room for its result
module xnet_control #(
    parameter int unsigned UnloadBeats = 256  // at least 2
) (
    input logic clk_i,
    input logic rst_i,

    input  logic valid_i,
    output logic ready_o,
    input  logic last_i,
    input  logic room_i,

    output logic load_o,
    output logic multiply_o,
    output logic unload_o,
    output logic unload_last_o
);

  typedef enum logic [1:0] {
    Load,
    Multiply,
    Unload
  } state_e;

  typedef logic [$clog2(UnloadBeats)-1:0] count_t;

  state_e state_d, state_q;
  count_t unloaded_q;

  assign ready_o = state_q != Unload;
  assign load_o = state_q == Load && valid_i;
  assign multiply_o = state_q == Multiply && valid_i;
  assign unload_o = state_q == Unload && room_i;
  assign unload_last_o = unloaded_q == count_t'(UnloadBeats - 1);

  always_comb begin
    state_d = state_q;
    if (load_o && last_i) state_d = Multiply;
    if (multiply_o && last_i) state_d = Unload;
    if (unload_o && unload_last_o) state_d = Load;
  end

  always_ff @(posedge clk_i) begin
    state_q <= rst_i ? Load : state_d;
  end

  always_ff @(posedge clk_i) begin
    if (state_q != Unload) unloaded_q <= '0;
    else if (unload_o) unloaded_q <= unloaded_q + 1'b1;
  end

endmodule
