// Keeps a large polynomial, and gives it to the multiplier one digit at a time.
//
// The digits are in base 4 and run from -1 to 2, so each is two bits: its residue modulo 4. Adding
// 1 to every digit as the factor is stored settles all carries. With Digits = 1, a digit is the
// whole coefficient.
//
//   cycle 1   the memory is read
//   cycle 2   the digit is chosen
//   cycle 4   valid_o, once four have been gathered
module ntru_factor
  import wipe_pkg::*;
  import ntru_pkg::*;
#(
    parameter  int unsigned N         = 509,
    parameter  int unsigned LogQ      = 11,
    parameter  int unsigned Width     = 1,
    parameter  int unsigned Digits    = 6,
    localparam int unsigned DigitBits = Digits > 1 ? 2 : LogQ
) (
    input logic  clk_i,
    input logic  rst_i,
    input wipe_t wipe_i,
    input logic  start_i,

    input logic                       write_i,
    input logic [Width-1:0][LogQ-1:0] word_i,

    input logic         read_i,
    input index_t       index_i,
    input logic   [2:0] digit_i,

    output logic                      valid_o,
    output logic [3:0][DigitBits-1:0] digits_o
);

  localparam logic [LogQ-1:0] Bias = Digits > 1 ? LogQ'({Digits{2'b01}}) : '0;

  logic [Width-1:0][LogQ-1:0] biased, stored, stored_q;
  logic [Width-1:0][DigitBits-1:0] digits_q;
  logic has_digits;

  always_comb begin
    for (int i = 0; i < Width; i++) biased[i] = word_i[i] + Bias;
  end

  ntru_memory #(
      .Bits (Width * LogQ),
      .Words((N - 1) / Width)
  ) u_memory (
      .clk_i,
      .wipe_i,
      .start_i,
      .bank_i('0),
      .write_i,
      .data_i(biased),
      .index_i,
      .data_o(stored)
  );

  always_ff @(posedge clk_i) begin
    stored_q <= stored;
    for (int i = 0; i < Width; i++) begin
      if (Digits == 1) digits_q[i] <= DigitBits'(stored_q[i]);
      else digits_q[i] <= DigitBits'(stored_q[i] >> {digit_i, 1'b0}) - 1'b1;
    end
  end

  delay_line #(
      .Cycles(3)
  ) u_read_delay (
      .clk_i,
      .rst_i,
      .data_i(read_i),
      .data_o(has_digits)
  );

  ntru_gather #(
      .Bits (DigitBits),
      .Width(Width)
  ) u_gather (
      .clk_i,
      .rst_i,
      .push_i(has_digits),
      .word_i(digits_q),
      .valid_o,
      .four_o(digits_o)
  );

endmodule
