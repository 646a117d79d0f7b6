// One register in a valid/ready stream. It passes a word a cycle, and holds the last one it took
// until a reset.
module hqc_stage #(
    parameter int unsigned Width = 64
) (
    input logic clk_i,
    input logic rst_i,

    input  logic             valid_i,
    output logic             ready_o,
    input  logic [Width-1:0] data_i,

    output logic             valid_o,
    input  logic             ready_i,
    output logic [Width-1:0] data_o
);

  assign ready_o = !valid_o || ready_i;

  always_ff @(posedge clk_i) begin
    if (ready_o) valid_o <= valid_i;
    if (ready_o && valid_i) data_o <= data_i;
    if (rst_i) {valid_o, data_o} <= '0;
  end

endmodule
