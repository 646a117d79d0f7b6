// A small memory with a registered read port that can wait.
//
// These are wide and shallow, and would leave a block RAM almost empty, hence the hint.
module cross_table #(
    parameter  int unsigned Width     = 8,
    parameter  int unsigned Depth     = 32,            // at least 2
    localparam int unsigned AddrWidth = $clog2(Depth)
) (
    input logic clk_i,

    input logic                 write_i,
    input logic [AddrWidth-1:0] write_addr_i,
    input logic [    Width-1:0] write_data_i,

    input  logic                 read_i,
    input  logic [AddrWidth-1:0] read_addr_i,
    output logic [    Width-1:0] read_data_o
);

  (* ram_style = "distributed" *) logic [Width-1:0] words_q[Depth];

  always_ff @(posedge clk_i) begin
    if (write_i) words_q[write_addr_i] <= write_data_i;
    if (read_i) read_data_o <= words_q[read_addr_i];
  end

endmodule
