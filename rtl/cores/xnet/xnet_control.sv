// The schedule of one call, as commands to a datapath.
//
//   Load       a command for each beat of the first packet
//   Multiply   a command for each beat of the second packet
//   Unload     last_beat_i + 1 commands, each as soon as there is room for its result
module xnet_control #(
    parameter int unsigned CountWidth = 8
) (
    input logic clk_i,
    input logic rst_i,

    input  logic valid_i,
    output logic ready_o,
    input  logic last_i,
    input  logic room_i,

    input logic [CountWidth-1:0] last_beat_i,  // of the result, from 0; read during Multiply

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

  state_e state_d, state_q;
  logic [CountWidth-1:0] remaining_q;

  assign ready_o = state_q != Unload;
  assign load_o = state_q == Load && valid_i;
  assign multiply_o = state_q == Multiply && valid_i;
  assign unload_o = state_q == Unload && room_i;
  assign unload_last_o = remaining_q == '0;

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
    if (state_q != Unload) remaining_q <= last_beat_i;
    else if (unload_o) remaining_q <= remaining_q - 1'b1;
  end

endmodule
