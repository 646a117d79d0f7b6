// A small memory with a registered read port that can wait.
//
// These are wide and shallow, and would leave a block RAM almost empty, hence the hint.
//
// A wipe writes write_data_i to every word, and reads all the while. The owner keeps that data free
// of secrets meanwhile.
module cross_table
  import wipe_pkg::*;
#(
    parameter  int unsigned Width     = 8,
    parameter  int unsigned Depth     = 32,            // at least 2
    localparam int unsigned AddrWidth = $clog2(Depth)
) (
    input logic  clk_i,
    input wipe_t wipe_i,

    input logic                 write_i,
    input logic [AddrWidth-1:0] write_addr_i,
    input logic [    Width-1:0] write_data_i,

    input  logic                 read_i,
    input  logic [AddrWidth-1:0] read_addr_i,
    output logic [    Width-1:0] read_data_o
);

  if (Depth < 2) begin : gen_bad_depth
    $error("cross_table: Depth must be at least 2");
  end

  (* ram_style = "distributed" *) logic [Width-1:0] words_q[Depth];

  logic [AddrWidth-1:0] write_addr;
  logic unused_address;

  assign write_addr = wipe_i.active ? wipe_i.address[AddrWidth-1:0] : write_addr_i;
  assign unused_address = ^wipe_i.address;

  always_ff @(posedge clk_i) begin
    if (write_i || wipe_i.active) words_q[write_addr] <= write_data_i;
    if (read_i || wipe_i.active) read_data_o <= words_q[read_addr_i];
  end

endmodule
