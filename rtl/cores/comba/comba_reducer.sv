// Reduces a column's sum modulo a prime Q, a sum a cycle.
//
//   cycle 0        each digit above the low QWidth bits looks up its own residue
//   cycle 1        the residues and the low bits are added
//   cycles 2 to 5  Barrett reduction of that, which is only a few bits wider than Q
//
// Barrett's method on the whole sum would need a multiplier larger than a lane's.
module comba_reducer #(
    parameter  int unsigned Q        = 3329,
    parameter  int unsigned SumWidth = 32,
    localparam int unsigned QWidth   = $clog2(Q)
) (
    input  logic                clk_i,
    input  logic [SumWidth-1:0] sum_i,
    output logic [  QWidth-1:0] residue_o
);

  localparam int unsigned DigitWidth = 4;
  localparam int unsigned Digits = (SumWidth - QWidth + DigitWidth - 1) / DigitWidth;
  localparam int unsigned FoldedWidth = QWidth + $clog2(Digits + 1);

  typedef logic [QWidth-1:0] residue_t;
  typedef logic [FoldedWidth-1:0] folded_t;
  typedef residue_t [Digits-1:0][2**DigitWidth-1:0] tables_t;

  function automatic tables_t digit_residues();
    tables_t tables;
    for (int place = 0; place < Digits; place++) begin
      for (int digit = 0; digit < 2 ** DigitWidth; digit++) begin
        tables[place][digit] = residue_t'((64'(digit) << (QWidth + place * DigitWidth)) % 64'(Q));
      end
    end
    return tables;
  endfunction

  localparam tables_t DigitResidues = digit_residues();

  logic [Digits-1:0][DigitWidth-1:0] digits;
  residue_t [Digits-1:0] residues_q;
  residue_t low_q;
  folded_t folded, folded_q;

  assign digits = (Digits * DigitWidth)'(sum_i[SumWidth-1:QWidth]);

  always_comb begin
    folded = folded_t'(low_q);
    for (int place = 0; place < Digits; place++) folded += folded_t'(residues_q[place]);
  end

  always_ff @(posedge clk_i) begin
    low_q <= sum_i[QWidth-1:0];
    for (int place = 0; place < Digits; place++) begin
      residues_q[place] <= DigitResidues[place][digits[place]];
    end
    folded_q <= folded;
  end

  barrett_reducer #(
      .Q(Q),
      .Width(FoldedWidth)
  ) u_barrett (
      .clk_i,
      .value_i(folded_q),
      .residue_o
  );

endmodule
