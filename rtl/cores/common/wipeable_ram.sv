// A sync_ram that a wipe overwrites, a word a cycle.
//
// Every word takes write_data_i, which the owner must keep free of secrets meanwhile. Clearing the
// register that drives it costs no logic, where a gate here would cost a LUT for each bit.
module wipeable_ram
  import wipe_pkg::*;
#(
    parameter  int unsigned Width     = 8,
    parameter  int unsigned Depth     = 256,           // from 2 to 2^WipeAddressBits
    localparam int unsigned AddrWidth = $clog2(Depth)
) (
    input logic  clk_i,
    input wipe_t wipe_i,

    input logic                 write_i,
    input logic [AddrWidth-1:0] write_addr_i,
    input logic [    Width-1:0] write_data_i,

    input  logic [AddrWidth-1:0] read_addr_i,
    output logic [    Width-1:0] read_data_o
);

  if (Depth < 2 || AddrWidth > WipeAddressBits) begin : gen_bad_depth
    $error("wipeable_ram: Depth must be from 2 to 2^WipeAddressBits");
  end

  logic unused_address;
  assign unused_address = ^wipe_i.address;

  sync_ram #(
      .Width(Width),
      .Depth(Depth)
  ) u_ram (
      .clk_i,
      .write_i(write_i || wipe_i.active),
      .write_addr_i(wipe_i.active ? wipe_i.address[AddrWidth-1:0] : write_addr_i),
      .write_data_i,
      .read_addr_i,
      .read_data_o
  );

endmodule
