// Turns an accumulator word into its residue in 0 .. Q-1, a word a cycle.
//
//   cycle 0        a negative word is lifted by a multiple of Q
//   cycles 1 to 4  Barrett reduction, only where the lanes leave it to readout
module xnet_readout
  import xnet_pkg::*;
#(
    parameter  int unsigned N         = 256,
    parameter  int unsigned Q         = 3329,
    parameter  ring_e       Ring      = Negacyclic,
    parameter  reduction_e  Reduction = AtReadout,
    localparam int unsigned QWidth    = $clog2(Q),
    localparam int unsigned AccWidth  = acc_width(N, Q, Ring, Reduction)
) (
    input  logic                clk_i,
    input  logic [AccWidth-1:0] word_i,
    output logic [  QWidth-1:0] residue_o
);

  localparam bit Signed = Reduction == EachCycle || (Reduction == AtReadout && Ring == Negacyclic);
  localparam int unsigned Lift = Reduction == EachCycle ? Q : N * Q;
  localparam int unsigned LiftedWidth = Signed ? AccWidth - 1 : AccWidth;

  typedef logic [LiftedWidth-1:0] lifted_t;

  logic negative;
  lifted_t lifted_q;

  assign negative = Signed && word_i[AccWidth-1];

  always_ff @(posedge clk_i) begin
    lifted_q <= lifted_t'(word_i) + (negative ? lifted_t'(Lift) : '0);
  end

  if (Reduction == AtReadout) begin : gen_barrett
    barrett_reducer #(
        .Q(Q),
        .Width(LiftedWidth)
    ) u_barrett (
        .clk_i,
        .value_i(lifted_q),
        .residue_o
    );
  end else begin : gen_reduced
    assign residue_o = lifted_q;
  end

endmodule
