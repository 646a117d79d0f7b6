// The multiply-accumulate units, one for each column of a group.
//
//   cycle 0   multiply the term by each half of a
//   cycle 1   join the two products
//   cycle 2   add the product to the sum; or pass the sums up a lane, with zero into the lowest
//
// Lanes shifts thus both unload a group through sum_o and clear the way for the next.
module comba_lanes #(
    parameter int unsigned Lanes     = 1,
    parameter int unsigned AWidth    = 12,
    parameter int unsigned TermWidth = 12,
    parameter int unsigned SumWidth  = 32
) (
    input logic clk_i,

    input logic [AWidth-1:0]                a_i,
    input logic [ Lanes-1:0][TermWidth-1:0] terms_i,

    input  logic                step_i,   // these two in cycle 2
    input  logic                shift_i,
    output logic [SumWidth-1:0] sum_o     // of the highest lane
);

  localparam int unsigned Half = AWidth / 2;

  typedef logic [SumWidth-1:0] sum_t;

  sum_t [Lanes-1:0] low_q, high_q, product_q, sum_q, shifted;

  assign shifted = sum_q << SumWidth;
  assign sum_o   = sum_q[Lanes-1];

  always_ff @(posedge clk_i) begin
    for (int lane = 0; lane < Lanes; lane++) begin
      low_q[lane] <= sum_t'(terms_i[lane]) * sum_t'(a_i[Half-1:0]);
      high_q[lane] <= sum_t'(terms_i[lane]) * sum_t'(a_i[AWidth-1:Half]);
      product_q[lane] <= low_q[lane] + (high_q[lane] << Half);
      if (shift_i) sum_q[lane] <= shifted[lane];
      else if (step_i) sum_q[lane] <= sum_q[lane] + product_q[lane];
    end
  end

endmodule
