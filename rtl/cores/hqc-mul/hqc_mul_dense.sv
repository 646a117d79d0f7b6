// Turns the words of the dense operand into writes to the lanes' memories.
//
// The operand is stored with its first Block bits repeated from bit n on, so any Block bits of it,
// read cyclically, lie in two neighbouring words. That takes one more write after the last word.
module hqc_mul_dense
  import hqc_mul_pkg::*;
#(
    parameter int unsigned                   LengthCount = 1,
    parameter length_t     [LengthCount-1:0] Lengths     = 17669,  // the values of n_i
    parameter int unsigned                   Block       = 128,
    parameter int unsigned                   AddrWidth   = 8
) (
    input logic    clk_i,
    input logic    rst_i,
    input logic    wipe_i,
    input length_t n_i,

    input logic             load_i,
    input logic [Block-1:0] word_i,
    input logic             last_i,

    output logic                 write_o,
    output logic [AddrWidth-1:0] addr_o,
    output logic [    Block-1:0] data_o,   // a cycle after those two
    output logic [    Block-1:0] head_o    // word 0
);

  logic first_q, extra_q;
  logic [AddrWidth-1:0] last_addr_q;
  logic [Block-1:0] by_length[LengthCount];
  logic [Block-1:0] data;

  // A constant shift for each length takes less logic than one shift by n_i.
  for (genvar i = 0; i < LengthCount; i++) begin : gen_length
    localparam int unsigned TailBits = 32'(Lengths[i]) % Block;

    logic [TailBits-1:0] low;
    logic [Block-TailBits-1:0] high;

    assign low = extra_q ? head_o[Block-1-:TailBits] : word_i[TailBits-1:0];
    assign high = last_i ? head_o[Block-TailBits-1:0] : word_i[Block-1:TailBits];
    assign by_length[i] = {high, low};
  end

  always_comb begin
    data = by_length[0];
    for (int i = 0; i < LengthCount; i++) begin
      if (n_i == Lengths[i]) data = by_length[i];
    end
  end

  assign write_o = load_i || extra_q;
  assign addr_o  = first_q ? '0 : last_addr_q + 1'b1;

  always_ff @(posedge clk_i) begin
    extra_q <= load_i && last_i;
    data_o  <= data;
    if (write_o) begin
      last_addr_q <= addr_o;
      first_q <= extra_q;
    end
    if (first_q && (load_i || wipe_i)) head_o <= word_i;
    if (rst_i) begin
      {extra_q, last_addr_q} <= '0;
      first_q <= 1'b1;
    end
  end

  a_pause_follows_the_last_word :
  assert property (@(posedge clk_i) disable iff (rst_i) !(load_i && extra_q));

endmodule
