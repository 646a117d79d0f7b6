// Reduces values modulo 2^Bits - Gap, with no multiplier and no stall.
//
// Each stage folds the high part onto the low, as 2^Bits = Gap, until the value is below twice
// the modulus. The last one subtracts the modulus, which also removes the second zero of 7 and 127.
module cross_reducer #(
    parameter  int unsigned Modulus = 127,
    parameter  int unsigned Largest = 16383,                // input
    parameter  int unsigned Count   = 1,                    // side by side
    localparam int unsigned InBits  = $clog2(Largest + 1),
    localparam int unsigned Bits    = $clog2(Modulus)
) (
    input logic clk_i,
    input logic rst_i,

    input logic                         valid_i,
    input logic [Count-1:0][InBits-1:0] values_i,

    output logic                       valid_o,
    output logic [Count-1:0][Bits-1:0] residues_o
);

  localparam int unsigned Gap = 2 ** Bits - Modulus;

  function automatic int unsigned largest_after(int unsigned folds);
    int unsigned largest = Largest;
    for (int i = 0; i < folds; i++) largest = 2 ** Bits - 1 + Gap * (largest >> Bits);
    return largest;
  endfunction

  function automatic int unsigned folds_needed();
    int unsigned folds = 0;
    while (largest_after(folds) >= 2 * Modulus) folds++;
    return folds;
  endfunction

  localparam int unsigned Folds = folds_needed();

  for (genvar stage = 0; stage <= Folds; stage++) begin : gen_stage
    localparam int unsigned Width = $clog2(largest_after(stage) + 1);

    logic [Count-1:0][Width-1:0] values_q;

    if (stage == 0) begin : gen_input
      always_ff @(posedge clk_i) values_q <= values_i;
    end else begin : gen_fold
      always_ff @(posedge clk_i) begin
        for (int i = 0; i < Count; i++) begin
          values_q[i] <= Width'(gen_stage[stage-1].values_q[i][Bits-1:0]) +
              Width'(gen_stage[stage-1].values_q[i] >> Bits) * Width'(Gap);
        end
      end
    end
  end

  function automatic logic [Bits-1:0] residue(logic [Bits:0] value);
    logic [Bits:0] over = value + (Bits + 1)'(Gap);
    return over[Bits] ? over[Bits-1:0] : value[Bits-1:0];
  endfunction

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < Count; i++) begin
      residues_o[i] <= residue((Bits + 1)'(gen_stage[Folds].values_q[i]));
    end
  end

  delay_line #(
      .Cycles(Folds + 2)
  ) u_valid (
      .clk_i,
      .rst_i,
      .data_i(valid_i),
      .data_o(valid_o)
  );

endmodule
