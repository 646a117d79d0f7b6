// Stores a matrix as cross_lanes wants it. It is written a word at a time, and read a slice of a row
// at a time, two cycles after the address. Slices are numbered row by row.
//
// The banks lie far apart, so each has its own registers for both addresses.
module cross_matrix
  import cross_set_pkg::*;
  import wipe_pkg::*;
#(
    parameter  int unsigned Modulus  = 127,
    parameter  int unsigned Rows     = 77,
    parameter  int unsigned Columns  = 51,
    parameter  int unsigned Slices   = 1,                                    // in a row
    localparam int unsigned Bits     = $clog2(Modulus),
    localparam int unsigned Banks    = ceil_div(words_of(Columns), Slices),
    localparam int unsigned AddrBits = $clog2(Rows * Slices)
) (
    input logic  clk_i,
    input wipe_t wipe_i,

    input logic                              write_i,
    input logic [             7:0]           write_row_i,
    input logic [             7:0]           write_column_i,  // in words
    input logic [WordElements-1:0][Bits-1:0] write_word_i,

    input  logic [AddrBits-1:0]                        read_addr_i,
    output logic [   Banks-1:0][WordElements*Bits-1:0] entries_o
);

  localparam int unsigned Offset = entry_offset(Modulus);

  // There is an offset only modulo 2^Bits - 1, where a carry out counts as one.
  function automatic logic [Bits-1:0] with_offset(logic [Bits-1:0] entry);
    logic [Bits:0] sum = {1'b0, entry} + (Bits + 1)'(Offset);
    return sum[Bits] ? entry + Bits'(Offset + 1) : sum[Bits-1:0];
  endfunction

  logic [AddrBits-1:0] write_slice, write_addr;
  logic [Banks-1:0][AddrBits-1:0] read_addr_q;
  logic [Banks-1:0] writes;
  logic [WordElements-1:0][Bits-1:0] write_word_q;

  always_comb begin
    write_slice = '0;
    for (int slice = 1; slice < Slices; slice++) begin
      if (write_column_i >= 8'(slice * Banks)) write_slice = AddrBits'(slice);
    end
  end

  always_comb begin
    writes = '0;
    for (int word = 0; word < words_of(Columns); word++) begin
      if (write_column_i == 8'(word)) writes[word%Banks] = write_i;
    end
  end

  assign write_addr = AddrBits'(write_row_i * Slices) + write_slice;

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < WordElements; i++) write_word_q[i] <= with_offset(write_word_i[i]);
  end

  copied_register #(
      .Width (AddrBits),
      .Copies(Banks)
  ) u_read_addr (
      .clk_i,
      .data_i  (read_addr_i),
      .copies_o(read_addr_q)
  );

  for (genvar bank = 0; bank < Banks; bank++) begin : gen_bank
    wide_ram #(
        .Width(WordElements * Bits),
        .Depth(Rows * Slices),
        .Distributed(1)
    ) u_entries (
        .clk_i,
        .wipe_i,
        .write_i(writes[bank]),
        .write_addr_i(write_addr),
        .write_data_i(write_word_q),
        .read_addr_i(read_addr_q[bank]),
        .read_data_o(entries_o[bank])
    );
  end

endmodule
