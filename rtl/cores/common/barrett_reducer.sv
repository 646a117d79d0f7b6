// Reduces any unsigned Width-bit value modulo Q by Barrett's method, a value a cycle.
//
//   cycle 0   quotient  <= (value / 2^Dropped) * Reciprocal / 2^(Precision - Dropped)
//   cycle 1   multiple  <= quotient * Q
//   cycle 2   remainder <= value - multiple
//   cycle 3   residue   <= remainder, less Q if that fits
//   cycle 4   residue_o holds the result
//
// Before it is rounded down, the estimate falls short of value / Q by less than 2^Dropped / Q for
// the dropped bits, plus value / 2^Precision for the truncated reciprocal. Each is under 1/2, so the
// quotient is at most 1 too small and the remainder is below 2Q: only its low bits are computed.
module barrett_reducer #(
    parameter  int unsigned Q      = 3329,      // at least 3, and not a power of two
    parameter  int unsigned Width  = 24,        // more than QWidth, at most 62
    localparam int unsigned QWidth = $clog2(Q)
) (
    input  logic              clk_i,
    input  logic [ Width-1:0] value_i,
    output logic [QWidth-1:0] residue_o
);

  localparam int unsigned Dropped = QWidth - 2;
  localparam int unsigned Precision = Width + 1;
  localparam int unsigned QuotientWidth = Width - QWidth + 1;
  localparam int unsigned FractionWidth = Precision - Dropped;

  typedef logic [QuotientWidth+FractionWidth-1:0] estimate_t;
  typedef logic [QWidth:0] remainder_t;

  localparam estimate_t Reciprocal = estimate_t'((64'd1 << Precision) / 64'(Q));

  estimate_t estimate;
  logic [QuotientWidth-1:0] quotient_q;
  remainder_t value_q, value_qq, multiple_q, remainder_q, excess;

  assign estimate = estimate_t'(value_i[Width-1:Dropped]) * Reciprocal;
  assign excess   = remainder_q - remainder_t'(Q);

  always_ff @(posedge clk_i) begin
    quotient_q  <= QuotientWidth'(estimate >> FractionWidth);
    value_q     <= remainder_t'(value_i);

    multiple_q  <= remainder_t'(quotient_q) * remainder_t'(Q);
    value_qq    <= value_q;

    remainder_q <= value_qq - multiple_q;

    residue_o   <= excess[QWidth] ? remainder_q[QWidth-1:0] : excess[QWidth-1:0];
  end

endmodule
