// Repeats its input Cycles cycles later. Reset empties the line to zeros.
module delay_line #(
    parameter int unsigned Width  = 1,
    parameter int unsigned Cycles = 1   // at least 1
) (
    input  logic             clk_i,
    input  logic             rst_i,
    input  logic [Width-1:0] data_i,
    output logic [Width-1:0] data_o
);

  logic [Cycles-1:0][Width-1:0] stages_q;

  always_ff @(posedge clk_i) begin
    stages_q[0] <= data_i;
    for (int i = 1; i < Cycles; i++) stages_q[i] <= stages_q[i-1];
    if (rst_i) stages_q <= '0;
  end

  assign data_o = stages_q[Cycles-1];

endmodule
