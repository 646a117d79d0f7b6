// A memory with a write port and a read port. A word is read a cycle after its address.
//
// Reading the word that is being written gives an undefined value. Promising either the old or the
// new one would cost a bypass around many block RAMs.
module sync_ram #(
    parameter  int unsigned Width     = 8,
    parameter  int unsigned Depth     = 256,           // at least 2
    localparam int unsigned AddrWidth = $clog2(Depth)
) (
    input logic clk_i,

    input logic                 write_i,
    input logic [AddrWidth-1:0] write_addr_i,
    input logic [    Width-1:0] write_data_i,

    input  logic [AddrWidth-1:0] read_addr_i,
    output logic [    Width-1:0] read_data_o
);

  logic [Width-1:0] words_q[Depth];

  always_ff @(posedge clk_i) begin
    if (write_i) words_q[write_addr_i] <= write_data_i;
    read_data_o <= words_q[read_addr_i];
    if (write_i && write_addr_i == read_addr_i) read_data_o <= 'x;
  end

endmodule
