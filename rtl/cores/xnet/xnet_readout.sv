// Turns an accumulator word into its residue in 0 .. Q-1, a word a cycle.
//
//   1 cycle    if words are signed, a negative one is lifted by a multiple of Q
//   4 cycles   Barrett reduction, where the lanes leave it to readout
//
// A word that needs neither is only registered.
module xnet_readout
  import xnet_pkg::*;
#(
    parameter  int unsigned N         = 256,
    parameter  int unsigned Q         = 3329,
    parameter  int unsigned AccWidth  = 21,
    parameter  bit          Signed    = 1,
    parameter  reduction_e  Reduction = AtReadout,
    localparam int unsigned QWidth    = $clog2(Q)
) (
    input  logic                clk_i,
    input  logic [AccWidth-1:0] word_i,
    output logic [  QWidth-1:0] residue_o
);

  localparam int unsigned LiftedWidth = Signed ? AccWidth - 1 : AccWidth;

  typedef logic [LiftedWidth-1:0] lifted_t;

  lifted_t lifted;

  if (Signed) begin : gen_lift
    localparam lifted_t Lift = lifted_t'(Reduction == EachCycle ? Q : N * Q);

    always_ff @(posedge clk_i) begin
      lifted <= lifted_t'(word_i) + (word_i[AccWidth-1] ? Lift : '0);
    end
  end else if (Reduction == Truncate) begin : gen_register
    always_ff @(posedge clk_i) lifted <= word_i;
  end else begin : gen_unsigned
    assign lifted = word_i;
  end

  if (Reduction == AtReadout) begin : gen_barrett
    barrett_reducer #(
        .Q(Q),
        .Width(LiftedWidth)
    ) u_barrett (
        .clk_i,
        .value_i(lifted),
        .residue_o
    );
  end else begin : gen_reduced
    assign residue_o = lifted;
  end

endmodule
