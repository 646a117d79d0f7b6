// Banks of words. A step writes one bank from its start, or reads one, a cycle after each index.
module ntru_memory
  import wipe_pkg::*;
  import ntru_pkg::*;
#(
    parameter int unsigned Bits  = 8,
    parameter int unsigned Words = 128,  // in a bank
    parameter int unsigned Banks = 1     // 1, 2 or 4
) (
    input logic        clk_i,
    input wipe_t       wipe_i,
    input logic        start_i,
    input logic  [1:0] bank_i,

    input logic            write_i,
    input logic [Bits-1:0] data_i,

    input  index_t            index_i,
    output logic   [Bits-1:0] data_o
);

  localparam int unsigned PlaceBits = $clog2(Words);
  localparam int unsigned AddrBits = PlaceBits + $clog2(Banks);

  logic [PlaceBits-1:0] place_q;
  logic [Bits-1:0] data_q;

  always_ff @(posedge clk_i) begin
    if (start_i) place_q <= '0;
    else if (write_i) place_q <= place_q + 1'b1;
    data_q <= data_i;
  end

  logic unused_address;
  assign unused_address = ^{bank_i, index_i};

  wide_ram #(
      .Width(Bits),
      .Depth(2 ** AddrBits)
  ) u_ram (
      .clk_i,
      .wipe_i,
      .write_i,
      .write_addr_i(AddrBits'({bank_i, place_q})),
      .write_data_i(data_q),
      .read_addr_i (AddrBits'({bank_i, index_i[PlaceBits-1:0]})),
      .read_data_o (data_o)
  );

endmodule
