// Tabulates a * b mod Q for one large coefficient b and every small coefficient a, so that a lane
// multiplies by selecting.
//
//   cycle 0   scaled  <= k * b for k = 1 .. SmallMax, or 0 without valid_i
//   cycle 1   reduced <= scaled mod Q
//   cycle 2   plus, minus <= reduced, -reduced mod Q
//   cycle 3   multiples_o holds the table, straight from registers
module xnet_multiples
  import xnet_pkg::*;
#(
    parameter  int unsigned Q          = 3329,
    parameter  int unsigned SmallMax   = 2,
    localparam int unsigned QWidth     = $clog2(Q),
    localparam int unsigned SmallWidth = small_width(SmallMax)
) (
    input  logic              clk_i,
    input  logic              valid_i,
    input  logic [QWidth-1:0] b_i,
    // Indexed by a as {sign, magnitude}. Every entry is in 0 .. Q-1.
    output logic [QWidth-1:0] multiples_o[2**SmallWidth]
);

  localparam int unsigned Magnitudes = 2 ** (SmallWidth - 1);

  typedef logic [QWidth-1:0] residue_t;
  typedef logic [QWidth+$clog2(SmallMax)-1:0] scaled_t;

  // The residue of a value below k * Q.
  function automatic residue_t reduce(scaled_t value, int unsigned k);
    residue_t residue = residue_t'(value);
    for (int unsigned m = 1; m < k; m++) begin
      if (value >= scaled_t'(m * Q)) residue = residue_t'(value) - residue_t'(m * Q);
    end
    return residue;
  endfunction

  residue_t [SmallMax:1] plus_q, minus_q;

  for (genvar k = 1; k <= SmallMax; k++) begin : gen_magnitude
    scaled_t  scaled_q;
    residue_t reduced_q;

    always_ff @(posedge clk_i) begin
      scaled_q   <= valid_i ? scaled_t'(b_i) * scaled_t'(k) : '0;
      reduced_q  <= reduce(scaled_q, k);
      plus_q[k]  <= reduced_q;
      minus_q[k] <= reduced_q == '0 ? '0 : residue_t'(Q) - reduced_q;
    end
  end

  assign multiples_o[0] = '0;
  assign multiples_o[Magnitudes] = '0;

  for (genvar k = 1; k < Magnitudes; k++) begin : gen_entry
    // Magnitudes above SmallMax never occur. Repeating an entry keeps the lanes' multiplexers small.
    localparam int unsigned Source = k < SmallMax ? k : SmallMax;

    assign multiples_o[k] = plus_q[Source];
    assign multiples_o[Magnitudes+k] = minus_q[Source];
  end

endmodule
