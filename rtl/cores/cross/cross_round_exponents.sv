// Samples each round's e', while the source's own sampler makes u from the rest of the same stream.
//
// RSDP rejects one exponent in eight, so e' has a large budget and takes longer than u. Side by
// side the two keep pace with the sponge.
module cross_round_exponents
  import cross_set_pkg::*;
  import cross_pkg::*;
  import wipe_pkg::*;
#(
    parameter  int unsigned Set   = 0,
    localparam code_t       Code  = code_of(Set),
    localparam int unsigned ZBits = $clog2(Code.z)
) (
    input  logic  clk_i,
    input  logic  rst_i,
    input  wipe_t wipe_i,
    output logic  idle_o,
    output logic  busy_o,

    output logic        room_o,  // for three more words
    input  logic        push_i,
    input  logic [63:0] data_i,
    input  logic        last_i,  // the budget ends in this word

    input  logic                          room_i,   // for a whole vector
    output logic                          valid_o,
    output logic [WordElements*ZBits-1:0] word_o,
    output logic                          made_o
);

  localparam job_t Job = sampling_job(Code.z, Code.z, Code.budget_e, 1, Code.m);

  logic queued_valid, queued_ready, queued_last, bits_valid, takes, unused_fault;
  logic buffered_valid, buffered_ready, buffered_last;
  logic [63:0] queued, buffered;
  logic [WordElements*ZBits-1:0] bits;
  logic [7:0] unused_row, unused_column;
  nibbles_t count;

  assign idle_o = !busy_o && !bits_valid;

  cross_fifo #(
      .Width(65),
      .Words(ceil_div(Code.budget_e, 8)),
      .Burst(3)
  ) u_queue (
      .clk_i,
      .rst_i,
      .wipe_i,
      .room_o,
      .push_i,
      .data_i({last_i, data_i}),
      .publish_i(1'b1),
      .valid_o(queued_valid),
      .ready_i(queued_ready),
      .data_o({queued_last, queued})
  );

  // The reader's ready_o comes late in the cycle. Here it only moves a pointer.
  logic [1:0] unused_level;

  stream_fifo #(
      .Width(65),
      .Depth(2)
  ) u_buffer (
      .clk_i,
      .rst_i,
      .wipe_i (wipe_i.active),
      .valid_i(queued_valid),
      .ready_o(queued_ready),
      .data_i ({queued_last, queued}),
      .valid_o(buffered_valid),
      .ready_i(buffered_ready),
      .data_o ({buffered_last, buffered}),
      .level_o(unused_level)
  );

  bit_reader #(
      .MaxBits (WordElements * ZBits),
      .UnitBits(4)
  ) u_reader (
      .clk_i,
      .rst_i,
      .valid_i(buffered_valid),
      .ready_o(buffered_ready),
      .data_i (buffered),
      .last_i (buffered_last),
      .valid_o(bits_valid),
      .bits_o (bits),
      .take_i (takes),
      .count_i(count),
      .align_i(made_o)
  );

  cross_sampler #(
      .PBits(ZBits),
      .ZBits(ZBits)
  ) u_sampler (
      .clk_i,
      .rst_i,
      .start_i(bits_valid && room_i),
      .job_i(Job),
      .busy_o,
      .done_o(made_o),
      .fault_o(unused_fault),
      .count_o(count),
      .bits_valid_i(bits_valid),
      .bits_i(bits),
      .take_o(takes),
      .valid_o,
      .word_o,
      .row_o(unused_row),
      .column_o(unused_column)
  );

endmodule
