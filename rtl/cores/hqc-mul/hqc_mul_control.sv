// The schedule of one call. No part of it sees a position.
//
//   input   Dense     the first packet
//           Support   the second, as fast as the passes take it
//           Closed    until the last pass has read the dense operand
//
//   pass    Fetch     1 cycle        every lane reads its first word
//           Add       Words cycles   a step each; in the last pass, only when its result has room
//
// A pass starts in the last cycle of the one before, if its positions are there.
module hqc_mul_control
  import hqc_mul_pkg::*;
#(
    parameter int unsigned Words = 139
) (
    input logic clk_i,
    input logic rst_i,

    input  logic valid_i,
    output logic ready_o,
    input  logic last_i,
    output logic load_dense_o,
    output logic load_position_o,

    input logic group_full_i,
    input logic group_last_i,
    input logic room_i,

    output logic  start_o,
    output logic  read_o,
    output step_t step_o
);

  typedef enum logic [1:0] {
    Dense,
    Support,
    Closed
  } input_e;

  typedef enum logic [1:0] {
    Idle,
    Fetch,
    Add
  } pass_e;

  typedef logic [$clog2(Words)-1:0] count_t;

  input_e input_d, input_q;
  pass_e pass_d, pass_q;
  count_t word_q;
  logic last_word_q, first_pass_q, last_pass_q, pass_ends;

  assign ready_o = input_q == Dense || (input_q == Support && !group_full_i);
  assign load_dense_o = valid_i && input_q == Dense;
  assign load_position_o = valid_i && input_q == Support && !group_full_i;

  assign step_o = '{
          valid: pass_q == Add && (room_i || !last_pass_q),
          last_word: last_word_q,
          first_pass: first_pass_q,
          last_pass: last_pass_q
      };
  assign pass_ends = step_o.valid && last_word_q;
  assign read_o = pass_q == Fetch || step_o.valid;

  // No group follows the last, and every other pass steps without waiting.
  assign start_o = group_full_i && (pass_q == Idle || last_word_q);

  always_comb begin
    input_d = input_q;
    if (load_dense_o && last_i) input_d = Support;
    if (load_position_o && last_i) input_d = Closed;
    if (pass_ends && last_pass_q) input_d = Dense;

    pass_d = pass_q;
    if (pass_q == Fetch) pass_d = Add;
    if (pass_ends) pass_d = Idle;
    if (start_o) pass_d = Fetch;
  end

  always_ff @(posedge clk_i) begin
    input_q <= rst_i ? Dense : input_d;
    pass_q  <= rst_i ? Idle : pass_d;
  end

  always_ff @(posedge clk_i) begin
    if (rst_i || pass_ends) begin
      word_q <= '0;
      last_word_q <= 1'b0;
    end else if (step_o.valid) begin
      word_q <= word_q + 1'b1;
      last_word_q <= word_q == count_t'(Words - 2);
    end
    if (input_q == Dense) first_pass_q <= 1'b1;
    else if (pass_ends) first_pass_q <= 1'b0;
    if (start_o) last_pass_q <= group_last_i;
  end

endmodule
