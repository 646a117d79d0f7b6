// The steps around the FAFFT that the published design leaves to its host, in place in one slot.
//
//   Encode   pads a binary polynomial, converts its basis, and encodes it as field elements
//   Decode   decodes a product, converts its basis back, and reduces it modulo x^n - 1
//
// A step asks for a pair of words in cycle 0, has them in cycle 3, names the pair again in cycle 4
// and gives the words to write in cycle 5.
module phoenix_converter
  import phoenix_pkg::*;
  import phoenix_converter_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic  start_i,
    input  logic  decode_i,  // these three are steady while busy_o
    input  ring_e ring_i,
    input  slot_t slot_i,
    output logic  busy_o,

    output pair_t read_o,
    input  word_t lo_i,
    input  word_t hi_i,

    output write_t write_o,
    output word_t  lo_o,
    output word_t  hi_o
);

  localparam int unsigned ReadDelay = 3;
  localparam int unsigned WriteDelay = 4;

  job_e job;
  logic [2:0] shift;
  index_t index, stride, late_index;
  logic writes;
  logic [WriteDelay:1] writes_q;
  beat_t beat, late_beat;

  phoenix_converter_sequencer u_sequencer (
      .clk_i,
      .rst_i,
      .start_i,
      .decode_i,
      .ring_i,
      .drained_i(writes_q == '0),
      .busy_o,
      .job_o(job),
      .shift_o(shift),
      .index_o(index),
      .stride_o(stride),
      .writes_o(writes),
      .beat_o(beat)
  );

  always_ff @(posedge clk_i) writes_q <= rst_i ? '0 : {writes_q[WriteDelay-1:1], writes};

  delay_line #(
      .Width ($bits(beat_t)),
      .Cycles(ReadDelay)
  ) u_beat_delay (
      .clk_i,
      .rst_i (1'b0),
      .data_i(beat),
      .data_o(late_beat)
  );

  delay_line #(
      .Width ($bits(index_t)),
      .Cycles(WriteDelay)
  ) u_index_delay (
      .clk_i,
      .rst_i (1'b0),
      .data_i(index),
      .data_o(late_index)
  );

  assign read_o = '{lo_slot: slot_i, hi_slot: slot_i, index: index, stride: stride};

  always_comb begin
    write_o.lo = writes_q[WriteDelay];
    write_o.hi = writes_q[WriteDelay] && job == JobDivide;
    write_o.rows = 1'b0;
    write_o.pair = read_o;
    write_o.pair.index = job == JobTranspose ? late_index - index_t'(32) : late_index;
  end

  phoenix_converter_datapath u_datapath (
      .clk_i,
      .ring_i,
      .decode_i,
      .job_i  (job),
      .shift_i(shift),
      .beat_i (late_beat),
      .lo_i,
      .hi_i,
      .lo_o,
      .hi_o
  );

endmodule
