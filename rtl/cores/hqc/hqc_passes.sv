// The parts of hqc-mul that are built for one n: the writer of the dense operand, and the schedule
// of passes. There is a pair for each level, and the level chooses.
module hqc_passes
  import hqc_pkg::*;
#(
    parameter  level_t      MinLevel  = 0,
    parameter  level_t      MaxLevel  = 0,
    parameter  int unsigned Block     = 128,
    localparam int unsigned AddrWidth = $clog2(hqc_mul_pkg::words(n_of(MaxLevel), Block) + 1)
) (
    input logic   clk_i,
    input logic   rst_i,
    input logic   wipe_i,
    input level_t level_i,

    input  logic             valid_i,         // a block of the dense operand, and later a position
    input  logic             last_i,
    input  logic [Block-1:0] block_i,
    output logic             load_position_o,

    output logic                 write_o,
    output logic [AddrWidth-1:0] addr_o,
    output logic [    Block-1:0] data_o,
    output logic [    Block-1:0] head_o,

    input  logic               group_full_i,
    input  logic               group_last_i,
    input  logic               room_i,
    output logic               start_o,
    output logic               read_o,
    output hqc_mul_pkg::step_t step_o
);

  typedef struct packed {
    logic                 load_position;
    logic                 write;
    logic [AddrWidth-1:0] addr;
    logic [Block-1:0]     data;
    logic [Block-1:0]     head;
    logic                 start;
    logic                 read;
    hqc_mul_pkg::step_t   step;
  } outputs_t;

  outputs_t by_level[int'(MinLevel):int'(MaxLevel)];
  outputs_t chosen;

  for (genvar l = int'(MinLevel); l <= int'(MaxLevel); l++) begin : gen_level
    localparam int unsigned N = n_of(level_t'(l));
    localparam int unsigned Words = hqc_mul_pkg::words(N, Block);

    logic is_chosen, load_dense, unused_ready;
    logic [$clog2(Words+1)-1:0] addr;

    assign is_chosen = level_i == level_t'(l);
    assign by_level[l].addr = AddrWidth'(addr);

    // In reset no pass begins, but a wipe's start overwrites what is kept about the last one.
    hqc_mul_control #(
        .Words(Words)
    ) u_control (
        .clk_i,
        .rst_i,
        .valid_i(valid_i && is_chosen),
        .ready_o(unused_ready),
        .last_i,
        .load_dense_o(load_dense),
        .load_position_o(by_level[l].load_position),
        .group_full_i((group_full_i && is_chosen) || wipe_i),
        .group_last_i,
        .room_i,
        .start_o(by_level[l].start),
        .read_o(by_level[l].read),
        .step_o(by_level[l].step)
    );

    // In reset every word is a first word, so a wipe's loads overwrite the copy in head_o.
    hqc_mul_dense #(
        .N(N),
        .Block(Block)
    ) u_dense (
        .clk_i,
        .rst_i,
        .load_i (load_dense || wipe_i),
        .word_i (block_i),
        .last_i,
        .write_o(by_level[l].write),
        .addr_o (addr),
        .data_o (by_level[l].data),
        .head_o (by_level[l].head)
    );
  end

  always_comb begin
    chosen = by_level[int'(MaxLevel)];
    for (int l = int'(MinLevel); l < int'(MaxLevel); l++) begin
      if (level_i == level_t'(l)) chosen = by_level[l];
    end
  end

  assign {load_position_o, write_o, addr_o, data_o, head_o, start_o, read_o, step_o} = chosen;

endmodule
