// A noisy codeword to its message: Reed-Muller, then Reed-Solomon. The time is always the same.
module hqc_decoder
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
    input  word_t word_i,

    output logic  valid_o,
    input  logic  ready_i,
    output word_t message_o,

    output logic [1:0] busy_o  // the inner decoder, then the outer
);

  logic  symbol_valid;
  byte_t symbol;

  hqc_rm_decoder #(
      .MaxLevel(MaxLevel),
      .Spec(Spec)
  ) u_inner (
      .valid_o (symbol_valid),
      .symbol_o(symbol),
      .busy_o  (busy_o[0]),
      .*
  );

  hqc_rs_decoder #(
      .Spec(Spec)
  ) u_outer (
      .valid_i (symbol_valid),
      .symbol_i(symbol),
      .busy_o  (busy_o[1]),
      .*
  );

endmodule
