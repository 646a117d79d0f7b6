// HRSS's Lift(m) = (x - 1) S3(m / (x - 1)), with no multiplication, a cycle after each word of m.
//
// Adding c Phi to m, with c = -m(1) / n, makes it a multiple of x - 1. The quotient b is then minus
// the running sum of m + c, and Lift(m)_i is b_(i-1) - b_i, from -2 to 2.
module ntru_lift
  import ntru_pkg::*;
#(
    parameter int unsigned N     = 701,
    parameter int unsigned Width = 1
) (
    input logic clk_i,
    input logic start_i,

    input trit_t sum_i,  // m(1) modulo 3, from start_i on

    input  logic                   push_i,
    input  trit_t [Width-1:0]      m_i,
    output logic  [Width-1:0][2:0] lift_o   // two's complement
);

  trit_t c, running_q;
  trit_t [Width:0] running;  // -b, from the coefficient before this word

  assign c = N % 3 == 2 ? sum_i : trit_negated(sum_i);

  always_comb begin
    automatic trit_t so_far = running_q;
    running[0] = so_far;
    for (int i = 0; i < Width; i++) begin
      so_far = trit_sum(so_far, trit_sum(m_i[i], c));
      running[i+1] = so_far;
    end
  end

  always_ff @(posedge clk_i) begin
    if (start_i) running_q <= '0;
    else if (push_i) running_q <= running[Width];
    for (int i = 0; i < Width; i++)
    lift_o[i] <= 3'(signed'(running[i+1])) - 3'(signed'(running[i]));
  end

endmodule
