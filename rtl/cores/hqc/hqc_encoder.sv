// A message to its codeword: Reed-Solomon, then Reed-Muller.
module hqc_encoder
  import hqc_pkg::*;
#(
    parameter level_t MaxLevel = 0,
    parameter bit     Spec     = 0
) (
    input logic   clk_i,
    input logic   rst_i,
    input logic   wipe_i,
    input level_t level_i,

    input  logic  valid_i,
    output logic  ready_o,
    input  word_t message_i,

    output logic  valid_o,
    input  logic  ready_i,
    output word_t word_o,

    output logic busy_o
);

  logic symbol_valid, symbol_ready, dividing;
  byte_t symbol;

  assign busy_o = dividing || (valid_o && ready_i);

  hqc_rs_encoder #(
      .MaxLevel(MaxLevel),
      .Spec(Spec)
  ) u_outer (
      .valid_o (symbol_valid),
      .ready_i (symbol_ready),
      .symbol_o(symbol),
      .busy_o  (dividing),
      .*
  );

  hqc_rm_encoder #(
      .Spec(Spec)
  ) u_inner (
      .valid_i (symbol_valid),
      .ready_o (symbol_ready),
      .symbol_i(symbol),
      .*
  );

endmodule
