// Carries out one step: it holds the buffer, and is the dense adder, the sparse adder and the check.
//
//   cycle 0   take the source's word or block
//   cycle 1   read the buffer's. In LUTs it is spread widely, so each part has a copy of the address
//   cycle 2   add the two
//   cycle 3   block_o holds the sum: write it back, and queue its word for a sink that may stall
//
// The buffer and the adder are a block wide. A single word uses only its own part of them, so the
// words of a block gather in block_o. hqc_walker says which steps move whole blocks.
//
// For the field Secret both words are always read, and the check's result zeroes one of them. So
// no address and no cycle shows whether a ciphertext was valid.
module hqc_mover
  import hqc_pkg::*;
  import hqc_step_pkg::*;
  import wipe_pkg::*;
#(
    parameter  level_t      MaxLevel = 0,
    parameter  int unsigned Vectors  = 3,          // the buffer holds S, or S, U and V
    parameter  int unsigned Block    = 128,
    localparam int unsigned Parts    = Block / 64
) (
    input logic   clk_i,
    input logic   rst_i,
    input wipe_t  wipe_i,
    input level_t level_i,

    input  step_t step_i,
    input  logic  start_i,
    output logic  done_o,
    input  logic  forget_i, // any failed check

    input  sources_t               offers_i,
    output sources_t               takes_o,
    input  word_t    [Sources-1:0] words_i,        // zero for Zeros and Product
    input  word_t    [  Parts-1:0] product_i,
    output logic                   source_last_o,  // the field's last word is due
    output logic                   ends_block_o,   // or a block's
    input  logic     [        9:0] sparse_word_i,  // the word that a position lies in
    input  logic                   sparse_last_i,

    output logic              block_valid_o,
    output word_t [Parts-1:0] block_o,
    output logic              last_o,

    output logic  queued_valid_o,
    input  logic  queued_ready_i,
    output word_t queued_o,
    output logic  queued_last_o,

    output logic busy_o  // adding a source to the buffer's words
);

  localparam int unsigned Depth = buffer_blocks(MaxLevel, Vectors, Parts);
  localparam int unsigned RowWidth = $clog2(Depth);
  localparam int unsigned PartBits = $clog2(Parts);
  localparam int unsigned QueueWords = 16;

  // What is taken in one cycle.
  typedef struct packed {
    logic                valid;
    logic [RowWidth-1:0] row;
    logic [Parts-1:0]    parts;       // of the row
    logic                ends_block;
    logic                last;
  } move_t;

  move_t move;
  move_t [3:1] move_q;  // by cycle
  logic [Parts-1:0][RowWidth-1:0] read_row_q;
  logic [RowWidth+PartBits-1:0] addr;
  logic [$clog2(QueueWords):0] queue_level;
  logic [Parts-1:0] differs_q;
  logic running, is_moving, take, whole_block, queue_ready, failed_q, chooses;
  logic keeps_stored_q, writes_q, queues_q, checks_q;
  sources_t source_q;  // one-hot, or zero if the source is masked
  word_t word, moved;
  word_t [2:1] word_q;  // these two by cycle
  word_t [2:1][Parts-1:0] product_q;
  word_t [Parts-1:0] stored;

  // The half of the queue that this leaves free takes the words that are on their way.
  logic has_room;
  assign has_room = queue_level >> $clog2(QueueWords / 2) == 0;

  hqc_walker #(
      .MaxLevel(MaxLevel),
      .Parts(Parts),
      .AddrWidth($bits(addr))
  ) u_walker (
      .room_i(has_room),
      .running_o(running),
      .take_o(take),
      .addr_o(addr),
      .whole_block_o(whole_block),
      .last_o(source_last_o),
      .*
  );

  always_comb begin
    move.valid = take;
    move.row = addr[PartBits+:RowWidth];
    move.parts = whole_block || wipe_i.active ? '1 : Parts'(1) << 32'(addr) % Parts;
    move.ends_block = ends_block_o;
    move.last = source_last_o;
  end

  assign chooses = step_i.field == Secret;
  assign block_valid_o = move_q[3].valid && move_q[3].ends_block;
  assign last_o = move_q[3].last;
  assign is_moving = move_q[1].valid || move_q[2].valid || move_q[3].valid;
  assign done_o = !running && !is_moving && !queued_valid_o;
  assign busy_o = move_q[3].valid && step_i.read && step_i.source != Zeros;

  always_ff @(posedge clk_i) begin : decode
    source_q <= chooses && failed_q ? '0 : sources_t'(1) << step_i.source;
    keeps_stored_q <= step_i.read && !(chooses && !failed_q);
    writes_q <= step_i.write;
    queues_q <= is_queued(step_i.sink);
    checks_q <= step_i.sink == Check;
  end

  always_comb begin
    word = '0;
    for (int i = 0; i < Sources; i++) word |= source_q[i] ? words_i[i] : '0;
  end

  always_ff @(posedge clk_i) begin : take_source
    move_q <= {move_q[2:1], move};
    word_q <= {word_q[1], word};
    product_q[1] <= source_q[Product] ? product_i : '0;
    product_q[2] <= product_q[1];
    if (rst_i) {move_q[1].valid, move_q[2].valid, move_q[3].valid} <= '0;
  end

  always_ff @(posedge clk_i) begin : add_and_check
    for (int i = 0; i < Parts; i++) begin
      if (move_q[2].parts[i]) begin
        block_o[i] <= word_q[2] ^ product_q[2][i] ^ (keeps_stored_q ? stored[i] : '0);
      end
      differs_q[i] <= checks_q && move_q[3].valid && move_q[3].parts[i] && block_o[i] != '0;
    end
    failed_q <= !forget_i && (failed_q || differs_q != '0);
  end

  copied_register #(
      .Width (RowWidth),
      .Copies(Parts)
  ) u_read_row (
      .clk_i,
      .data_i  (move.row),
      .copies_o(read_row_q)
  );

  for (genvar i = 0; i < Parts; i++) begin : gen_part
    wide_ram #(
        .Width(64),
        .Depth(Depth)
    ) u_buffer (
        .clk_i,
        .wipe_i,
        .write_i(writes_q && move_q[2].valid && move_q[2].parts[i]),
        .write_addr_i(move_q[2].row),
        .write_data_i(block_o[i]),
        .read_addr_i(read_row_q[i]),
        .read_data_o(stored[i])
    );
  end

  always_comb begin
    moved = block_o[0];
    for (int i = 1; i < Parts; i++) begin
      if (move_q[3].parts[i]) moved = block_o[i];
    end
  end

  stream_fifo #(
      .Width(65),
      .Depth(QueueWords)
  ) u_queue (
      .clk_i,
      .rst_i,
      .wipe_i (wipe_i.active),
      .valid_i(queues_q && move_q[3].valid),
      .ready_o(queue_ready),
      .data_i ({last_o, moved}),
      .valid_o(queued_valid_o),
      .ready_i(queued_ready_i),
      .data_o ({queued_last_o, queued_o}),
      .level_o(queue_level)
  );

  steps_never_overlap :
  assert property (@(posedge clk_i) disable iff (rst_i) !start_i || (done_o && differs_q == '0));

  the_queue_never_fills :
  assert property (@(posedge clk_i) disable iff (rst_i) queue_ready);

  logic writes, is_inside;
  assign writes = writes_q && move_q[3].valid;
  assign is_inside = 32'(move_q[3].row) < Depth;

  addresses_stay_in_the_buffer :
  assert property (@(posedge clk_i) disable iff (rst_i) !writes || is_inside);

endmodule
