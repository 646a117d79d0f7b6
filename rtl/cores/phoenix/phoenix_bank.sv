// One bank of the memory. A word is read a cycle after its address.
//
// With ML-KEM alone, a word is two 12-bit residues and all slots together are 24 kbit. Block RAMs
// would stay two thirds empty, so it asks for distributed RAM, as a dedicated design would.
module phoenix_bank
  import phoenix_pkg::*;
#(
    parameter  int unsigned Depth     = 2048,
    parameter  int unsigned Modes     = 0,
    localparam int unsigned AddrWidth = $clog2(Depth)
) (
    input logic clk_i,

    input logic                  write_i,
    input logic  [AddrWidth-1:0] write_addr_i,
    input word_t                 write_data_i,

    input  logic  [AddrWidth-1:0] read_addr_i,
    output word_t                 read_data_o
);

  if (has_fafft(Modes)) begin : gen_words
    sync_ram #(
        .Width($bits(word_t)),
        .Depth(Depth)
    ) u_ram (
        .*
    );
  end else begin : gen_residues
    (* ram_style = "distributed" *) logic [23:0] pairs_q[Depth];
    logic [23:0] pair_q;
    logic unused_padding;

    always_ff @(posedge clk_i) begin
      if (write_i) pairs_q[write_addr_i] <= {write_data_i[27:16], write_data_i[11:0]};
      pair_q <= pairs_q[read_addr_i];
    end

    assign read_data_o = {16'(pair_q[23:12]), 16'(pair_q[11:0])};
    assign unused_padding = ^{write_data_i[31:28], write_data_i[15:12]};
  end

endmodule
