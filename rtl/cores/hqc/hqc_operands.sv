// Offers the multiplier its dense operand a block at a time, and then its positions.
//
// Positions are offered as soon as they are sampled, and are kept for a second product.
module hqc_operands
  import hqc_pkg::*;
#(
    parameter int unsigned Block      = 128,
    parameter int unsigned MaxWeight  = 76,
    parameter int unsigned IndexWidth = 15
) (
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    input logic  word_valid_i,
    input word_t word_i,
    input logic  word_last_i,

    input logic                  forget_i,          // the kept positions
    input logic                  position_valid_i,
    input logic [IndexWidth-1:0] position_i,
    input logic                  position_last_i,

    output logic                  valid_o,
    output logic                  last_o,
    output logic [     Block-1:0] block_o,
    output logic [IndexWidth-1:0] position_o,
    input  logic                  take_position_i
);

  localparam int unsigned Parts = Block / 64;

  logic [Parts-1:0] part_q;  // one-hot: where the next word goes
  logic block_valid_q, block_last_q, loaded_q, position_last, stores;
  logic [IndexWidth:0] positions_q[MaxWeight];
  logic [$clog2(MaxWeight)-1:0] written_q, read_q;

  assign {position_last, position_o} = positions_q[read_q];
  assign stores = position_valid_i || wipe_i;
  assign valid_o = loaded_q ? read_q != written_q : block_valid_q;
  assign last_o = loaded_q ? position_last : block_last_q;

  always_ff @(posedge clk_i) begin : dense
    for (int i = 0; i < Parts; i++) begin
      if (part_q[i] || wipe_i) block_o[64*i+:64] <= word_i;
    end
    block_valid_q <= !rst_i && word_valid_i && (part_q[Parts-1] || word_last_i);
    block_last_q  <= word_last_i;
    if (rst_i || (word_valid_i && (part_q[Parts-1] || word_last_i))) part_q <= 1;
    else if (word_valid_i) part_q <= part_q << 1;
  end

  always_ff @(posedge clk_i) begin
    if (stores) positions_q[written_q] <= {position_last_i, position_i};
  end

  always_ff @(posedge clk_i) begin : sparse
    if (forget_i || (rst_i && !wipe_i)) written_q <= '0;
    else if (stores) written_q <= written_q + 1'b1;
    if (!loaded_q) read_q <= '0;
    else if (take_position_i) read_q <= read_q + 1'b1;
    if (rst_i || (take_position_i && position_last)) loaded_q <= 1'b0;
    else if (block_valid_q && block_last_q) loaded_q <= 1'b1;
  end

  logic has_room;
  assign has_room = 32'(written_q) < MaxWeight;

  positions_never_overflow :
  assert property (@(posedge clk_i) disable iff (rst_i) !position_valid_i || has_room);

  dense_words_wait_for_the_last_position :
  assert property (@(posedge clk_i) disable iff (rst_i) !(word_valid_i && loaded_q));

endmodule
