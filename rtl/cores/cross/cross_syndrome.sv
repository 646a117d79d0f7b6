// Syn(a) + weight * s = (weight, a) times the matrix whose rows are s, V and the identity.
//
// A verifier's weight is -c. Anyone else's is zero, and has no need of s.
module cross_syndrome
  import cross_set_pkg::*;
  import wipe_pkg::*;
#(
    parameter  int unsigned Set   = 0,
    parameter  int unsigned Lanes = 64,
    localparam code_t       Code  = code_of(Set),
    localparam int unsigned Bits  = $clog2(Code.p)
) (
    input logic  clk_i,
    input logic  rst_i,
    input wipe_t wipe_i,

    input logic                         write_s_i,
    input logic                         write_v_i,
    input logic [                  7:0] write_row_i,
    input logic [                  7:0] write_column_i,
    input logic [WordElements*Bits-1:0] write_word_i,

    input  logic            weight_valid_i,
    output logic            weight_taken_o,
    input  logic [Bits-1:0] weight_i,

    output logic                         room_o,  // for eight more words
    input  logic                         push_i,
    input  logic [WordElements*Bits-1:0] word_i,

    input  logic                         room_i,
    output logic                         valid_o,
    output logic [WordElements*Bits-1:0] word_o,
    output logic                         busy_o
);

  localparam int unsigned Columns = Code.n - Code.k;

  logic weight_due_q, element_valid, element_last, ready, result_valid;
  logic [Bits-1:0] element, result;
  logic [$clog2(Columns)-1:0] unused_position;

  assign weight_taken_o = weight_due_q && element_valid && weight_valid_i && ready;

  always_ff @(posedge clk_i) begin
    if (weight_taken_o) weight_due_q <= 1'b0;
    if (rst_i || (element_valid && element_last && ready)) weight_due_q <= 1'b1;
  end

  cross_spread #(
      .Bits  (Bits),
      .Length(Code.n)
  ) u_spread (
      .clk_i,
      .rst_i,
      .wipe_i,
      .room_o,
      .push_i,
      .word_i,
      .valid_o(element_valid),
      .ready_i(ready && !weight_due_q),
      .element_o(element),
      .last_o(element_last)
  );

  cross_product #(
      .Modulus(Code.p),
      .Rows(Code.k + 1),
      .Columns(Columns),
      .MostLanes(Lanes),
      .Systematic(1)
  ) u_product (
      .clk_i,
      .rst_i,
      .wipe_i,
      .write_i(write_s_i || write_v_i),
      .write_row_i(write_row_i + 8'(write_v_i)),
      .write_column_i,
      .write_word_i,
      .valid_i(element_valid && (weight_valid_i || !weight_due_q)),
      .ready_o(ready),
      .element_i(weight_due_q ? weight_i : element),
      .room_i,
      .valid_o(result_valid),
      .element_o(result),
      .busy_o
  );

  cross_gather #(
      .Bits  (Bits),
      .Length(Columns)
  ) u_gather (
      .clk_i,
      .rst_i,
      .valid_i(result_valid),
      .element_i(result),
      .position_o(unused_position),
      .valid_o,
      .word_o
  );

endmodule
