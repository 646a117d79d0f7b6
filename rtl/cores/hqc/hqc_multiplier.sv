// hqc-mul's sparse multiplier on 64-bit words, for one level or for all.
//
// A product starts when its dense operand and its first Lanes positions are there. It runs alone
// until its last pass, which goes at the pace of the reader.
//
// hqc-mul's units have no wipe of their own, so a wipe makes them work on constants: the support
// takes positions, and the accumulator runs a first pass without end, in which no lane is active.
module hqc_multiplier
  import hqc_pkg::*;
  import wipe_pkg::*;
#(
    parameter level_t      MinLevel = 0,
    parameter level_t      MaxLevel = 0,
    parameter int unsigned Block    = 128,  // a power of two, at least 64
    parameter int unsigned Lanes    = 4
) (
    input logic   clk_i,
    input logic   rst_i,
    input wipe_t  wipe_i,
    input level_t level_i,

    input logic  word_valid_i,
    input word_t word_i,
    input logic  word_last_i,

    input logic      forget_i,          // the positions of the product before
    input logic      position_valid_i,
    input position_t position_i,
    input logic      position_last_i,

    input  logic  reading_i,  // while this is low, a product's last word is thrown away
    output logic  valid_o,
    input  logic  ready_i,
    output word_t product_o,

    output logic busy_o
);

  if (Block < 64 || Block != 2 ** $clog2(Block)) begin : gen_bad_block
    $error("hqc_multiplier: Block must be a power of two, and at least 64");
  end

  localparam int unsigned MaxN = n_of(MaxLevel);
  localparam int unsigned Blocks = hqc_mul_pkg::words(MaxN, Block);
  localparam int unsigned Parts = Block / 64;

  // hqc_mul_lane shifts in two stages, and hqc_lane in 1 + log2(Block) / 2.
  localparam int unsigned LaneCycles = hqc_mul_pkg::LaneLatency - 1 + $clog2(Block) / 2;

  localparam hqc_mul_pkg::step_t WipeStep = '{
      valid: 1,
      last_word: 0,
      first_pass: 1,
      last_pass: 0
  };

  typedef logic [$clog2(MaxN + 1)-1:0] index_t;

  logic operand_valid, operand_last, load_position, write, group_full, group_last, start, read;
  logic [$clog2(Blocks + 1)-1:0] write_addr;
  logic [Block-1:0] operand, write_data, head, sum;
  index_t position;
  index_t [Lanes-1:0] starts;
  logic [Lanes-1:0] active;
  logic [Lanes-1:0][Block-1:0] rotated;
  hqc_mul_pkg::step_t step, delayed_step;
  logic room, sum_valid, sum_last, accumulating, block_last, block_done;
  word_t [Parts-1:0] block;
  logic  [Parts-1:0] part_q;  // one-hot: the word of the block that leaves next

  assign busy_o = read || accumulating;

  // hqc_mul_support starts a lane at MaxN - position, and n - position is wanted.
  hqc_operands #(
      .Block(Block),
      .MaxWeight(wr_of(MaxLevel, 1)),
      .IndexWidth($bits(index_t))
  ) u_operands (
      .wipe_i(wipe_i.active),
      .position_i(index_t'(position_i + position_t'(MaxN - n_of(level_i)))),
      .valid_o(operand_valid),
      .last_o(operand_last),
      .block_o(operand),
      .position_o(position),
      .take_position_i(load_position),
      .*
  );

  hqc_passes #(
      .MinLevel(MinLevel),
      .MaxLevel(MaxLevel),
      .Block(Block)
  ) u_passes (
      .clk_i,
      .rst_i,
      .wipe_i(wipe_i.active),
      .level_i,
      .valid_i(operand_valid),
      .last_i(operand_last),
      .block_i(operand),
      .load_position_o(load_position),
      .write_o(write),
      .addr_o(write_addr),
      .data_o(write_data),
      .head_o(head),
      .group_full_i(group_full),
      .group_last_i(group_last),
      .room_i(room),
      .start_o(start),
      .read_o(read),
      .step_o(step)
  );

  hqc_mul_support #(
      .N(MaxN),
      .Lanes(Lanes)
  ) u_support (
      .clk_i,
      .rst_i,
      .load_i(load_position || wipe_i.active),
      .position_i(position),
      .last_i(operand_last),
      .full_o(group_full),
      .take_i(start),
      .starts_o(starts),
      .active_o(active),
      .last_o(group_last)
  );

  for (genvar i = 0; i < Lanes; i++) begin : gen_lane
    hqc_lane #(
        .MaxN (MaxN),
        .Block(Block)
    ) u_lane (
        .clk_i,
        .wipe_i,
        .n_i(index_t'(n_of(level_i))),
        .write_i(write),
        .write_addr_i(write_addr),
        .write_data_i(write_data),
        .head_i(head),
        .start_i(start),
        .start_bit_i(starts[i]),
        .active_i(active[i]),
        .step_i(read),
        .word_o(rotated[i])
    );
  end

  // The accumulator wants a step two cycles ahead of the lanes' words.
  delay_line #(
      .Width ($bits(step)),
      .Cycles(LaneCycles - 2)
  ) u_step_delay (
      .clk_i,
      .rst_i,
      .data_i(step),
      .data_o(delayed_step)
  );

  // Its N sets only the depth of its memory, and where it cuts the last block.
  hqc_mul_accumulator #(
      .N((whole_banks(Blocks) - 1) * Block + MaxN % Block),
      .Block(Block),
      .Lanes(Lanes)
  ) u_accumulator (
      .clk_i,
      .rst_i(rst_i && !wipe_i.active),
      .step_i(wipe_i.active ? WipeStep : delayed_step),
      .words_i(rotated),
      .valid_o(sum_valid),
      .product_o(sum),
      .last_o(sum_last),
      .busy_o(accumulating)
  );

  wipeable_fifo #(
      .Width(1 + Block),
      .Depth(16)
  ) u_queue (
      .clk_i,
      .rst_i,
      .wipe_i(wipe_i.active),
      .can_reserve_o(room),
      .reserve_i(step.valid && step.last_pass),
      .push_i(sum_valid),
      .data_i({sum_last, sum}),
      .valid_o,
      .ready_i(block_done),
      .data_o({block_last, block})
  );

  // At every level the last block has one word, and the accumulator has cut it only to MaxN.
  assign block_done = block_last ? ready_i || !reading_i : ready_i && part_q[Parts-1];

  always_comb begin
    product_o = block[0];
    for (int i = 1; i < Parts; i++) begin
      if (part_q[i]) product_o = block[i];
    end
    for (int l = int'(MinLevel); l < int'(MaxLevel); l++) begin
      if (block_last && level_i == level_t'(l)) product_o &= ~('1 << n_of(level_t'(l)) % 64);
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i || (valid_o && block_done)) part_q <= 1;
    else if (valid_o && ready_i) part_q <= part_q << 1;
  end

  support_loads_only_with_room :
  assert property (@(posedge clk_i) disable iff (rst_i) !(load_position && group_full));

endmodule
