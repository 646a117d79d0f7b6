// CROSS 2.2: key generation, signing and verification, from bytes to bytes.
//
// cross_program is the schedule. Its steps move seeds from the store to the source, whose vectors
// flow through the arithmetic, and move the results on to the hasher or the output. The two sponges
// work on different rounds at once. README.md has the bus layout.
//
// A wipe holds the units in reset, where the sponges' outputs are zero. Those zeros flow down the
// chain of units, and are written to every word of every memory on the way. The few registers that
// would hold their values are cleared.
module cross_core
  import cross_set_pkg::*;
  import cross_pkg::*;
  import wipe_pkg::*;
#(
    parameter int unsigned Set          = 0,   // numbered in cross_set_pkg
    parameter int unsigned Lanes        = 64,  // the most in a matrix product; a multiple of 4
    parameter int unsigned KeccakRounds = 1,   // in a cycle; divides 24
    parameter int unsigned Ops          = 0    // all, or only 1 keygen, 2 sign, 3 verify
) (
    input logic clk_i,
    input logic rst_i,

    input  logic        s_axis_tvalid,
    output logic        s_axis_tready,
    input  logic [63:0] s_axis_tdata,
    input  logic [ 7:0] s_axis_tkeep,
    input  logic        s_axis_tlast,
    input  logic [ 1:0] s_axis_tuser,

    output logic        m_axis_tvalid,
    input  logic        m_axis_tready,
    output logic [63:0] m_axis_tdata,
    output logic [ 7:0] m_axis_tkeep,
    output logic        m_axis_tlast,

    output logic [5:0] busy_o
);

  if (Set > 17 || Ops > 3) begin : gen_bad_set_or_ops
    $error("cross_core: Set must be from 0 to 17, and Ops from 0 to 3");
  end

  if (Lanes == 0 || Lanes % WordElements != 0) begin : gen_bad_lanes
    $error("cross_core: Lanes must be a multiple of 4");
  end

  localparam code_t Code = code_of(Set);
  localparam int unsigned PBits = $clog2(Code.p);
  localparam int unsigned PWord = WordElements * PBits;
  localparam int unsigned ZWord = WordElements * $clog2(Code.z);
  localparam int unsigned VWord = v_word_elements(Code.z) * $clog2(Code.z);

  // The mover's two memories. Only a verifier has the second.
  localparam rounds_t Rounds = rounds_of(Set);
  localparam int unsigned RoundCells = 3 * (inner_nodes(Set, Rounds.t) + Rounds.t) + 2 * Rounds.t;
  localparam bit Verifies = offers(Ops, CallVerify);
  localparam bit HasRounds = offers(Ops, CallSign) || Verifies;
  localparam int unsigned StoreCells = NamedCells + (HasRounds ? RoundCells : 0);
  localparam int unsigned StoreWords = StoreCells * Code.seed_bytes / 8;
  localparam int unsigned SavedWords = (Rounds.t - Rounds.w) * words_of(Code.n);

  // A memory passes zeros on once its first word is written, which is once in each round of its
  // addresses. So a wipe lasts for a round of the deepest memory, and for the chain of the others.
  localparam int unsigned DeepestWords = larger(StoreWords, Verifies ? SavedWords : 0);
  localparam int unsigned MatrixWords = (Code.k + 1) * ceil_div(Code.n - Code.k, Lanes);
  localparam int unsigned WipeCycles = 2 ** $clog2(larger(DeepestWords, MatrixWords)) + 512;

  // The schedule.
  call_e call;
  command_t command;
  phase_e phase;
  logic called, start, note, unpack, entered, finish, overlaps, can_note;
  logic mover_busy, mover_idle, source_idle, joiner_idle, hasher_idle;

  // A reset, a refused call and a wipe all reset everything between the two ports. That reaches
  // most of the core, so it comes from registers, a cycle late. The ports are shut while it lasts.
  logic clear, clear_q, clear_source_q, clear_arithmetic_q, clear_hasher_q;
  logic wipe_request, wiped, reply_valid;
  logic [7:0] reply_keep;
  wipe_t wipe, wipe_q;

  // The input, and the faults that make a signature invalid.
  logic input_valid, input_last, mover_takes_input, source_takes_input;
  logic [63:0] input_data;
  logic [ 3:0] input_bytes;
  logic bad_element, bad_filler, wrong_digest, is_valid_q;

  // What the source makes, and what the arithmetic makes of that.
  make_e make;
  logic z_room, z_valid, z_made, p_room, sampled_valid, made;
  logic b_valid, b_is_open, b_done, c_push;
  logic [7:0] row, column;
  index_t b_round;
  logic [PBits-1:0] c;
  logic [PWord-1:0] sampled, result;
  logic [ZWord-1:0] z_word;
  logic [VWord-1:0] v;
  logic result_valid, result_ready, v_valid, v_ready;

  // Pieces, the packets that they form, and hashes on their way to the store.
  piece_t  piece;
  target_e joined_target;
  logic piece_valid, to_source, to_compare, source_ready, compare_ready, joiner_ready;
  logic joined_valid, joined_last, to_output, output_ready, hasher_ready, can_write, write;
  logic [7:0] joined_keep;
  address_t write_address;
  logic [63:0] write_data, joined;

  logic xof_busy, sampler_busy, vector_busy, matrix_busy, hash_busy, opening_busy;
  logic [5:0] busy;

  assign busy = {opening_busy, hash_busy, matrix_busy, vector_busy, sampler_busy, xof_busy};
  assign busy_o = clear_q ? '0 : busy;
  assign to_source = piece.target == ToDraw;
  assign to_compare = Verifies && piece.target == ToCompare;
  assign to_output = joined_target == ToOutput;

  always_ff @(posedge clk_i) begin
    wipe_q <= wipe;
    if (Verifies && (bad_element || bad_filler || wrong_digest)) is_valid_q <= 1'b0;
    if (clear_q || finish) is_valid_q <= 1'b1;
  end

  copied_register #(
      .Copies(4)
  ) u_clear (
      .clk_i,
      .data_i  (clear),
      .copies_o({clear_q, clear_source_q, clear_arithmetic_q, clear_hasher_q})
  );

  cross_inlet #(
      .Set(Set),
      .Ops(Ops)
  ) u_inlet (
      .clk_i,
      .rst_i,
      .s_axis_tvalid,
      .s_axis_tready,
      .s_axis_tdata,
      .s_axis_tkeep,
      .s_axis_tlast,
      .s_axis_tuser,
      .called_o(called),
      .call_o(call),
      .finish_i(finish),
      .clear_o(clear),
      .clearing_i(clear_q),
      .wipe_o(wipe_request),
      .wiped_i(wiped),
      .reply_valid_o(reply_valid),
      .reply_ready_i(output_ready),
      .reply_keep_o(reply_keep),
      .valid_o(input_valid),
      .ready_i(mover_takes_input || source_takes_input),
      .data_o(input_data),
      .bytes_o(input_bytes),
      .last_o(input_last)
  );

  wipe_timer #(
      .Cycles(WipeCycles)
  ) u_wipe_timer (
      .clk_i,
      .rst_i,
      .request_i(wipe_request),
      .wipe_o(wipe),
      .done_o(wiped)
  );

  cross_control #(
      .Set(Set),
      .Ops(Ops)
  ) u_control (
      .clk_i,
      .rst_i(clear_q),
      .wipe_i(wipe_q),
      .called_i(called),
      .call_i(call),
      .mover_busy_i(mover_busy),
      .overlaps_i(overlaps),
      .can_note_i(can_note),
      .quiet_i(mover_idle && source_idle && joiner_idle && hasher_idle),
      .command_o(command),
      .start_o(start),
      .note_o(note),
      .unpack_o(unpack),
      .phase_o(phase),
      .entered_o(entered),
      .finish_o(finish),
      .c_write_i(sampled_valid && make == MakeC),
      .c_column_i(column),
      .c_word_i(sampled),
      .c_push_o(c_push),
      .c_o(c),
      .b_valid_i(b_valid),
      .b_round_i(b_round),
      .b_is_open_i(b_is_open),
      .b_done_i(b_done),
      .busy_o(opening_busy)
  );

  cross_mover #(
      .Set(Set),
      .Ops(Ops),
      .StoreWords(StoreWords),
      .SavedWords(SavedWords)
  ) u_mover (
      .clk_i,
      .rst_i(clear_q),
      .wipe_i(wipe_q),
      .start_i(start),
      .command_i(command),
      .busy_o(mover_busy),
      .idle_o(mover_idle),
      .entered_i(entered),
      .verdict_i(is_valid_q),
      .fault_o(bad_filler),
      .input_valid_i(input_valid),
      .input_ready_o(mover_takes_input),
      .input_data_i(input_data),
      .input_bytes_i(input_bytes),
      .input_last_i(input_last),
      .result_valid_i(result_valid),
      .result_ready_o(result_ready),
      .result_i(result),
      .v_valid_i(v_valid),
      .v_ready_o(v_ready),
      .v_i(v),
      .save_i(sampled_valid && make == ReadY),
      .save_word_i(sampled),
      .can_write_o(can_write),
      .write_i(write),
      .write_address_i(write_address),
      .write_data_i(write_data),
      .piece_valid_o(piece_valid),
      .piece_ready_i(to_source ? source_ready : to_compare ? compare_ready : joiner_ready),
      .piece_o(piece)
  );

  cross_source #(
      .Set(Set),
      .Ops(Ops),
      .KeccakRounds(KeccakRounds)
  ) u_source (
      .clk_i,
      .rst_i(clear_source_q),
      .wipe_i(wipe_q),
      .phase_i(phase),
      .entered_i(entered),
      .idle_o(source_idle),
      .fault_o(bad_element),
      .seed_valid_i(piece_valid && to_source),
      .seed_ready_o(source_ready),
      .seed_data_i(piece.data),
      .seed_last_i(piece.last),
      .unpack_i(unpack),
      .input_valid_i(input_valid),
      .input_ready_o(source_takes_input),
      .input_data_i(input_data),
      .input_last_i(input_last),
      .z_room_i(z_room),
      .z_valid_o(z_valid),
      .z_word_o(z_word),
      .z_made_o(z_made),
      .p_room_i(p_room),
      .make_o(make),
      .valid_o(sampled_valid),
      .word_o(sampled),
      .row_o(row),
      .column_o(column),
      .made_o(made),
      .b_valid_o(b_valid),
      .b_round_o(b_round),
      .b_is_open_o(b_is_open),
      .b_done_o(b_done),
      .sponge_busy_o(xof_busy),
      .sampler_busy_o(sampler_busy)
  );

  cross_arithmetic #(
      .Set  (Set),
      .Ops  (Ops),
      .Lanes(Lanes)
  ) u_arithmetic (
      .clk_i,
      .rst_i(clear_arithmetic_q),
      .wipe_i(wipe_q),
      .phase_i(phase),
      .z_room_o(z_room),
      .z_valid_i(z_valid),
      .z_word_i(z_word),
      .z_made_i(z_made),
      .p_room_o(p_room),
      .make_i(make),
      .valid_i(sampled_valid),
      .word_i(sampled),
      .row_i(row),
      .column_i(column),
      .made_i(made),
      .c_push_i(c_push),
      .c_i(c),
      .result_valid_o(result_valid),
      .result_ready_i(result_ready),
      .result_o(result),
      .v_valid_o(v_valid),
      .v_ready_i(v_ready),
      .v_o(v),
      .vector_busy_o(vector_busy),
      .matrix_busy_o(matrix_busy)
  );

  cross_joiner u_joiner (
      .clk_i,
      .rst_i(clear_q),
      .valid_i(piece_valid && !to_source && !to_compare),
      .ready_o(joiner_ready),
      .piece_i(piece),
      .valid_o(joined_valid),
      .ready_i(to_output ? output_ready : hasher_ready),
      .data_o(joined),
      .keep_o(joined_keep),
      .last_o(joined_last),
      .target_o(joined_target),
      .idle_o(joiner_idle)
  );

  stream_outlet #(
      .Registered(0)
  ) u_outlet (
      .valid_i(reply_valid || (joined_valid && to_output && !clear_q)),
      .ready_o(output_ready),
      .data_i (reply_valid ? '0 : joined),
      .keep_i (reply_valid ? reply_keep : joined_keep),
      .last_i (reply_valid || joined_last),
      .*
  );

  cross_hasher #(
      .Set(Set),
      .KeccakRounds(KeccakRounds)
  ) u_hasher (
      .clk_i,
      .rst_i(clear_hasher_q),
      .valid_i(joined_valid && !to_output),
      .ready_o(hasher_ready),
      .data_i(joined),
      .keep_i(joined_keep),
      .last_i(joined_last),
      .one_block_i(joined_target != ToExpand),
      .span_i(command.span),
      .overlaps_o(overlaps),
      .can_note_o(can_note),
      .note_i(note),
      .idle_o(hasher_idle),
      .can_write_i(can_write),
      .write_o(write),
      .write_address_o(write_address),
      .write_data_o(write_data),
      .expected_valid_i(piece_valid && to_compare),
      .expected_ready_o(compare_ready),
      .expected_i(piece.data),
      .expected_last_i(piece.last),
      .fault_o(wrong_digest),
      .busy_o(hash_busy)
  );

endmodule
