// Turns the words of the dense operand into writes to the lanes' memories.
//
// The operand is stored with its first Block bits repeated from bit N on, so any Block bits of it,
// read cyclically, lie in two neighbouring words. That takes one more write after the last word.
module hqc_mul_dense #(
    parameter  int unsigned N         = 17669,
    parameter  int unsigned Block     = 128,
    localparam int unsigned AddrWidth = $clog2(hqc_mul_pkg::words(N, Block) + 1)
) (
    input logic clk_i,
    input logic rst_i,

    input logic             load_i,  // never in the cycle after the last word
    input logic [Block-1:0] word_i,
    input logic             last_i,

    output logic                 write_o,
    output logic [AddrWidth-1:0] addr_o,
    output logic [    Block-1:0] data_o,
    output logic [    Block-1:0] head_o    // word 0
);

  localparam int unsigned TailBits = N % Block;

  logic first_q, extra_q;

  assign write_o = load_i || extra_q;
  assign data_o[TailBits-1:0] = extra_q ? head_o[Block-1-:TailBits] : word_i[TailBits-1:0];
  assign data_o[Block-1:TailBits] = last_i ? head_o[Block-TailBits-1:0] : word_i[Block-1:TailBits];

  always_ff @(posedge clk_i) begin
    extra_q <= !rst_i && load_i && last_i;
    if (load_i && first_q) head_o <= word_i;
    if (rst_i || extra_q) begin
      addr_o  <= '0;
      first_q <= 1'b1;
    end else if (load_i) begin
      addr_o  <= addr_o + 1'b1;
      first_q <= 1'b0;
    end
  end

endmodule
