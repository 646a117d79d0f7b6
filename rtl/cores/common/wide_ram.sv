// A wipeable_ram that learns of a write a cycle before the data, for words so wide that the write
// address has hundreds of loads. Registers of its own then drive the write port, with no gate after
// them. So a wipe also ends a cycle later, and write_data_i must be free of secrets until then.
//
// It reads in every cycle, and a word comes a cycle after its address.
module wide_ram
  import wipe_pkg::*;
#(
    parameter  int unsigned Width       = 128,
    parameter  int unsigned Depth       = 256,
    parameter  bit          Distributed = 0,
    localparam int unsigned AddrWidth   = $clog2(Depth)
) (
    input logic  clk_i,
    input wipe_t wipe_i,

    input logic                 write_i,
    input logic [AddrWidth-1:0] write_addr_i,
    input logic [    Width-1:0] write_data_i,  // a cycle after the other two

    input  logic [AddrWidth-1:0] read_addr_i,
    output logic [    Width-1:0] read_data_o
);

  logic write_d, write_q, unused_address;
  logic [AddrWidth-1:0] write_addr_d, write_addr_q;

  assign write_d = write_i || wipe_i.active;
  assign write_addr_d = wipe_i.active ? wipe_i.address[AddrWidth-1:0] : write_addr_i;
  assign unused_address = ^wipe_i.address;

  copied_register #(
      .Width (1 + AddrWidth),
      .Copies(1)
  ) u_write (
      .clk_i,
      .data_i  ({write_d, write_addr_d}),
      .copies_o({write_q, write_addr_q})
  );

  wipeable_ram #(
      .Width(Width),
      .Depth(Depth),
      .Distributed(Distributed)
  ) u_words (
      .clk_i,
      .wipe_i('0),
      .write_i(write_q),
      .write_addr_i(write_addr_q),
      .write_data_i,
      .read_i(1'b1),
      .read_addr_i,
      .read_data_o
  );

endmodule
