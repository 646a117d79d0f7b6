// Makes vectors and challenges out of streams: the output of its own sponge, or the input packet.
//
//   stream --+--> queue --+--> reader --> sampler   W, V, e, u, c, s, y, v; for RSDPG also e'
//            |            +--> shuffle              b
//            +--> round exponents                   e', for RSDP
//
// The phase says what is made of a stream, in one or two runs of the sampler. The queue holds a
// round's whole stream, so the sponge starts on the next round while the sampler reads this one.
module cross_source
  import cross_set_pkg::*;
  import cross_pkg::*;
  import wipe_pkg::*;
#(
    parameter  int unsigned Set          = 0,
    parameter  int unsigned Ops          = 0,
    parameter  int unsigned KeccakRounds = 1,
    localparam code_t       Code         = code_of(Set),
    localparam int unsigned PBits        = $clog2(Code.p),
    localparam int unsigned ZBits        = $clog2(Code.z)
) (
    input logic  clk_i,
    input logic  rst_i,
    input wipe_t wipe_i,

    input  phase_e phase_i,
    input  logic   entered_i,  // the first cycle of a phase
    output logic   idle_o,
    output logic   fault_o,

    // Each seed asks for one stream, as does unpack_i.
    input  logic        seed_valid_i,
    output logic        seed_ready_o,
    input  logic [63:0] seed_data_i,
    input  logic        seed_last_i,
    input  logic        unpack_i,

    input  logic        input_valid_i,
    output logic        input_ready_o,
    input  logic [63:0] input_data_i,
    input  logic        input_last_i,

    // Every word of the sampler. make_o is steady from the cycle before a run's first word.
    input  logic                           p_room_i,  // for a whole vector
    output make_e                          make_o,
    output logic                           valid_o,
    output logic  [WordElements*PBits-1:0] word_o,
    output logic  [                   7:0] row_o,
    output logic  [                   7:0] column_o,
    output logic                           made_o,

    // The vectors of exponents, from either sampler. z_word_o also has the words of W.
    input  logic                          z_room_i,   // for a whole vector
    output logic                          z_valid_o,
    output logic [WordElements*ZBits-1:0] z_word_o,
    output logic                          z_made_o,

    output logic   b_valid_o,
    output index_t b_round_o,
    output logic   b_is_open_o,
    output logic   b_done_o,

    output logic sponge_busy_o,
    output logic sampler_busy_o
);

  localparam rounds_t Rounds = rounds_of(Set);
  localparam int unsigned N = Code.n, K = Code.k, M = Code.m, P = Code.p, Z = Code.z;
  localparam bit HasW = M < N;
  localparam bit HasRounds = offers(Ops, CallSign) || offers(Ops, CallVerify);
  localparam bit Splits = HasRounds && !HasW;  // e' has a sampler of its own

  localparam int unsigned BytesBeforeU = Splits ? Code.budget_e % 8 : 0;
  localparam int unsigned RoundWords = ceil_div(
      (Splits ? BytesBeforeU : Code.budget_e) + Code.budget_u, 8
  );

  localparam job_t JobV = sampling_job(P, Z, Code.budget_v, K, N - K);
  localparam job_t JobW = HasW ? sampling_job(Z, Z, Code.budget_w, M, N - M) : JobV;
  localparam job_t JobE = sampling_job(Z, Z, Code.budget_e, 1, M);
  localparam job_t JobU = after_bytes(BytesBeforeU, sampling_job(P, Z, Code.budget_u, 1, N));
  localparam job_t JobC = sampling_job(P - 1, Z, Rounds.budget_c, 1, Rounds.t);
  localparam job_t JobReadS = unpacking_job(P, Z, N - K);
  localparam job_t JobReadY = unpacking_job(P, Z, N);
  localparam job_t JobReadV = unpacking_job(Z, Z, M);

  // What is made.

  make_e first, second;  // the same if there is only one run
  job_t next_job;
  logic has_room, from_input, last_run_q, stream_done, aligns_q, splits_q, shuffles_q, is_z_q;
  logic [2:0] streams_q;  // asked for, and not yet used up

  always_comb begin
    case (phase_i)
      PhaseMatrices: {first, second} = {HasW ? MakeW : MakeV, MakeV};
      PhaseKey, PhaseSecret: {first, second} = {2{MakeExponents}};
      PhaseFirst: {first, second} = {2{MakeC}};
      PhasePublicKey: {first, second} = {2{ReadS}};
      PhaseCheck: {first, second} = {ReadY, ReadExponents};
      default: {first, second} = {Splits ? MakeU : MakeExponents, MakeU};
    endcase
    case (make_o)
      MakeW: {next_job, has_room} = {JobW, 1'b1};
      MakeV: {next_job, has_room} = {JobV, 1'b1};
      MakeExponents: {next_job, has_room} = {JobE, z_room_i};
      MakeU: {next_job, has_room} = {JobU, p_room_i};
      MakeC: {next_job, has_room} = {JobC, 1'b1};
      ReadS: {next_job, has_room} = {JobReadS, 1'b1};
      ReadY: {next_job, has_room} = {JobReadY, p_room_i};
      default: {next_job, has_room} = {JobReadV, z_room_i};
    endcase
  end

  assign from_input  = offers(Ops, CallVerify) && phase_i inside {PhasePublicKey, PhaseCheck};
  assign stream_done = b_done_o || (made_o && last_run_q);

  always_ff @(posedge clk_i) begin
    splits_q <= Splits && phase_i inside {PhaseCommit, PhaseRespond, PhaseReveal};
    shuffles_q <= HasRounds && phase_i == PhaseSecond;
    is_z_q <= make_o inside {MakeExponents, ReadExponents};
    last_run_q <= make_o == second;
    if (made_o) make_o <= last_run_q ? first : second;
    if (entered_i || rst_i) make_o <= first;

    // A signature's responses follow each other with no gap; any other stream starts a new word.
    aligns_q <= entered_i || (stream_done && !from_input);
    streams_q <= streams_q + 3'(unpack_i || (seed_valid_i && seed_ready_o && seed_last_i)) -
        3'(stream_done);
    if (rst_i) streams_q <= '0;
  end

  // The words, and their way to the sampler.

  logic word_valid, word_last, has_e, ends_e, has_u, permuting, queue_room, exponents_room;
  logic queued_valid, queued_last, buffer_ready, shuffle_ready;
  logic buffered_valid, buffered_ready, buffered_last, bits_valid, takes;
  logic [63:0] word, queued, buffered;
  logic [WordElements*PBits-1:0] bits;
  nibbles_t count;
  logic queues_have_room_q, has_stream, sampling, shuffling, exponents_busy, exponents_idle;

  assign has_stream = streams_q != 0;
  assign idle_o = !has_stream && exponents_idle;
  assign sampler_busy_o = sampling || shuffling || exponents_busy;

  // The matrices and the second challenge hold the sponge up at moments that follow their public
  // seeds. It counts as busy for all of those two streams, so busy_o is the same for every key.
  assign sponge_busy_o = phase_i inside {PhaseMatrices, PhaseSecond} ? has_stream : permuting;

  // With this register and the stream's, up to three words follow a queue's last offer of room.
  always_ff @(posedge clk_i) queues_have_room_q <= queue_room && exponents_room;

  cross_stream #(
      .Set(Set),
      .KeccakRounds(KeccakRounds)
  ) u_stream (
      .forward_i(entered_i && from_input),
      .permuting_o(permuting),
      .room_i(queues_have_room_q),
      .valid_o(word_valid),
      .data_o(word),
      .last_o(word_last),
      .has_e_o(has_e),
      .ends_e_o(ends_e),
      .has_u_o(has_u),
      .*
  );

  cross_fifo #(
      .Width(65),
      .Words(larger(32, RoundWords)),
      .Burst(3)
  ) u_queue (
      .clk_i,
      .rst_i,
      .wipe_i,
      .room_o(queue_room),
      .push_i(word_valid && (has_u || !splits_q)),
      .data_i({word_last, word}),
      .publish_i(1'b1),
      .valid_o(queued_valid),
      .ready_i(shuffles_q ? shuffle_ready : buffer_ready),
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
      .valid_i(queued_valid && !shuffles_q),
      .ready_o(buffer_ready),
      .data_i ({queued_last, queued}),
      .valid_o(buffered_valid),
      .ready_i(buffered_ready),
      .data_o ({buffered_last, buffered}),
      .level_o(unused_level)
  );

  bit_reader #(
      .MaxBits (WordElements * PBits),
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
      .align_i(aligns_q)
  );

  cross_sampler #(
      .PBits(PBits),
      .ZBits(ZBits)
  ) u_sampler (
      .clk_i,
      .rst_i,
      .start_i(has_stream && !shuffles_q && has_room),
      .job_i(next_job),
      .busy_o(sampling),
      .done_o(made_o),
      .fault_o,
      .count_o(count),
      .bits_valid_i(bits_valid),
      .bits_i(bits),
      .take_o(takes),
      .valid_o,
      .word_o,
      .row_o,
      .column_o
  );

  // The exponents.

  logic [WordElements*ZBits-1:0] narrow_word, exponents;
  logic exponents_valid, exponents_made;

  always_comb begin
    for (int i = 0; i < WordElements; i++) narrow_word[ZBits*i+:ZBits] = word_o[PBits*i+:ZBits];
  end

  assign z_valid_o = exponents_valid || (valid_o && is_z_q);
  assign z_made_o  = exponents_made || (made_o && is_z_q);
  assign z_word_o  = splits_q ? exponents : narrow_word;

  if (Splits) begin : gen_round_exponents
    cross_round_exponents #(
        .Set(Set)
    ) u_exponents (
        .clk_i,
        .rst_i,
        .wipe_i,
        .idle_o (exponents_idle),
        .busy_o (exponents_busy),
        .room_o (exponents_room),
        .push_i (word_valid && has_e && splits_q),
        .data_i (word),
        .last_i (ends_e),
        .room_i (z_room_i),
        .valid_o(exponents_valid),
        .word_o (exponents),
        .made_o (exponents_made)
    );
  end else begin : gen_no_round_exponents
    logic unused_position;
    assign unused_position = ^{has_e, ends_e};
    assign {exponents_idle, exponents_room} = '1;
    assign {exponents_busy, exponents_valid, exponents, exponents_made} = '0;
  end

  if (HasRounds) begin : gen_shuffle
    cross_shuffle #(
        .T(Rounds.t),
        .W(Rounds.w),
        .Budget(Rounds.budget_b)
    ) u_shuffle (
        .clk_i,
        .rst_i,
        .wipe_i,
        .start_i(has_stream && shuffles_q),
        .busy_o(shuffling),
        .done_o(b_done_o),
        .word_valid_i(queued_valid),
        .word_ready_o(shuffle_ready),
        .word_i(queued),
        .word_last_i(queued_last),
        .valid_o(b_valid_o),
        .round_o(b_round_o),
        .is_open_o(b_is_open_o)
    );
  end else begin : gen_no_shuffle
    assign {shuffling, shuffle_ready, b_valid_o, b_round_o, b_is_open_o, b_done_o} = '0;
  end

  streams_never_overflow :
  assert property (@(posedge clk_i) disable iff (rst_i) streams_q != '1);

endmodule
