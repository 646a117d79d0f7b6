// Makes vectors and challenges out of streams: the output of its own sponge, or the input packet.
//
// The phase says how long a stream is and what is made of it, in one or two runs of the sampler.
// The queue lets the sponge start on the next round while the sampler reads this one.
module cross_source
  import cross_set_pkg::*;
  import cross_pkg::*;
  import wipe_pkg::*;
#(
    parameter  int unsigned Set          = 0,
    parameter  int unsigned Ops          = 0,
    parameter  int unsigned KeccakRounds = 1,
    localparam code_t       Code         = code_of(Set),
    localparam int unsigned PBits        = $clog2(Code.p)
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
    input  logic        seed_last_i,   // two bytes: the domain
    input  logic        unpack_i,

    input  logic        input_valid_i,
    output logic        input_ready_o,
    input  logic [63:0] input_data_i,
    input  logic        input_last_i,

    input  logic                           z_room_i,  // for a whole vector
    input  logic                           p_room_i,
    output make_e                          make_o,
    output logic                           valid_o,
    output logic  [WordElements*PBits-1:0] word_o,
    output logic  [                   7:0] row_o,
    output logic  [                   7:0] column_o,
    output logic                           made_o,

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
  localparam keccak_pkg::mode_e Shake = shake_of(Set);

  typedef logic [10:0] count_t;

  function automatic job_t job(int unsigned bound, int unsigned bytes, int unsigned rows,
                               int unsigned columns, bit unpacks);
    int unsigned chunk = WordElements * $clog2(bound);
    return
    '{
        mod_z: bound == Z,
        bound: 9'(bound),
        unpacks: unpacks,
        chunks: 12'(ceil_div(8 * bytes, chunk)),
        last_bits: 6'((8 * bytes - 1) % chunk + 1),
        last_row: 8'(rows - 1),
        last_word: 8'(words_of(columns) - 1),
        tail: 3'(tail_of(columns))
    }
    ;
  endfunction

  localparam job_t JobV = job(P, Code.budget_v, K, N - K, 0);
  localparam job_t JobW = HasW ? job(Z, Code.budget_w, M, N - M, 0) : JobV;
  localparam job_t JobE = job(Z, Code.budget_e, 1, M, 0);
  localparam job_t JobU = job(P, Code.budget_u, 1, N, 0);
  localparam job_t JobC = job(P - 1, Rounds.budget_c, 1, Rounds.t, 0);
  localparam job_t JobReadS = job(P, packed_bytes(N - K, P), 1, N - K, 1);
  localparam job_t JobReadY = job(P, packed_bytes(N, P), 1, N, 1);
  localparam job_t JobReadV = job(Z, packed_bytes(M, Z), 1, M, 1);

  function automatic count_t last_word(int unsigned bytes);
    return count_t'((bytes - 1) / 8);
  endfunction

  make_e first, second;  // the same if there is only one run
  count_t stream_end, stream_end_q, streamed_q;
  job_t next_job;
  logic on_second_q, has_room, from_input, forwarding_q, stream_done;
  logic [2:0] streams_q;  // asked for, and not yet used up

  always_comb begin
    case (phase_i)
      PhaseMatrices: {first, second} = {HasW ? MakeW : MakeV, MakeV};
      PhaseKey, PhaseSecret: {first, second} = {2{MakeExponents}};
      PhaseFirst: {first, second} = {2{MakeC}};
      PhasePublicKey: {first, second} = {2{ReadS}};
      PhaseCheck: {first, second} = {ReadY, ReadExponents};
      default: {first, second} = {MakeExponents, MakeU};
    endcase
    case (phase_i)
      PhaseMatrices: stream_end = last_word(Code.budget_w + Code.budget_v);
      PhaseKey, PhaseSecret: stream_end = last_word(Code.budget_e);
      PhaseFirst: stream_end = last_word(Rounds.budget_c);
      PhaseSecond: stream_end = last_word(Rounds.budget_b);
      default: stream_end = last_word(Code.budget_e + Code.budget_u);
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

  logic drawn_valid, ends_stream, queue_room, queued_valid, queued_ready;
  logic [63:0] drawn, queued;
  logic bits_valid, sampler_takes, shuffle_takes, sampling, shuffling, one_block_q, permuting;
  logic [5:0] sampler_count, shuffle_count;
  logic [WordElements*PBits-1:0] bits;

  assign from_input = offers(Ops, CallVerify) && phase_i inside {PhasePublicKey, PhaseCheck};
  assign ends_stream = streamed_q == stream_end_q;
  assign input_ready_o = forwarding_q && queue_room;
  assign stream_done = b_done_o || (made_o && (on_second_q || first == second));
  assign idle_o = streams_q == 0;
  assign sampler_busy_o = sampling || shuffling;

  // The matrices and the second challenge hold the sponge up at moments that follow their public
  // seeds. It counts as busy for all of those two streams, so busy_o is the same for every key.
  assign sponge_busy_o = phase_i inside {PhaseMatrices, PhaseSecond} ? !idle_o : permuting;

  always_ff @(posedge clk_i) begin
    stream_end_q <= stream_end;
    one_block_q  <= stream_end <= count_t'(keccak_pkg::last_lane(Shake));
    if (drawn_valid && queue_room) streamed_q <= ends_stream ? '0 : streamed_q + 1'b1;
    if (input_valid_i && input_ready_o && input_last_i) forwarding_q <= 1'b0;
    streams_q <= streams_q + 3'(unpack_i || (seed_valid_i && seed_ready_o && seed_last_i)) -
        3'(stream_done);
    if (made_o) {make_o, on_second_q} <= stream_done ? {first, 1'b0} : {second, 1'b1};
    if (entered_i) {make_o, on_second_q, forwarding_q} <= {first, 1'b0, from_input};
    if (rst_i) {streamed_q, streams_q, forwarding_q} <= '0;
    if (wipe_i.active) {make_o, on_second_q} <= '0;
  end

  keccak_sponge #(
      .Rounds(KeccakRounds)
  ) u_sponge (
      .clk_i,
      .rst_i,
      .in_valid_i(seed_valid_i),
      .in_ready_o(seed_ready_o),
      .in_data_i(seed_data_i),
      .in_keep_i(seed_last_i ? 8'h03 : 8'hff),
      .in_last_i(seed_last_i),
      .in_mode_i(Shake),
      .in_one_block_i(one_block_q),
      .out_valid_o(drawn_valid),
      .out_ready_i(queue_room),
      .out_data_o(drawn),
      .out_last_i(ends_stream),
      .busy_o(permuting)
  );

  cross_fifo #(
      .Width(64),
      .Words(32)
  ) u_queue (
      .clk_i,
      .rst_i,
      .wipe_i,
      .room_o(queue_room),
      .push_i(queue_room && (forwarding_q ? input_valid_i : drawn_valid)),
      .data_i(forwarding_q ? input_data_i : drawn),
      .publish_i(1'b1),
      .valid_o(queued_valid),
      .ready_i(queued_ready),
      .data_o(queued)
  );

  // A signature's responses follow each other with no gap; any other stream starts a new word.
  cross_splitter #(
      .Width(WordElements * PBits)
  ) u_splitter (
      .clk_i,
      .rst_i,
      .valid_i(queued_valid),
      .ready_o(queued_ready),
      .data_i (queued),
      .count_i(shuffling ? shuffle_count : sampler_count),
      .valid_o(bits_valid),
      .bits_o (bits),
      .take_i (sampler_takes || shuffle_takes),
      .align_i(entered_i || (stream_done && !from_input))
  );

  cross_sampler #(
      .PBits(PBits),
      .ZBits($clog2(Z))
  ) u_sampler (
      .clk_i,
      .rst_i,
      .start_i(!idle_o && phase_i != PhaseSecond && has_room),
      .job_i(next_job),
      .busy_o(sampling),
      .done_o(made_o),
      .fault_o,
      .count_o(sampler_count),
      .bits_valid_i(bits_valid),
      .bits_i(bits),
      .take_o(sampler_takes),
      .valid_o,
      .word_o,
      .row_o,
      .column_o
  );

  if (offers(Ops, CallSign) || offers(Ops, CallVerify)) begin : gen_shuffle
    cross_shuffle #(
        .T(Rounds.t),
        .W(Rounds.w),
        .Budget(Rounds.budget_b)
    ) u_shuffle (
        .clk_i,
        .rst_i,
        .wipe_i,
        .start_i(!idle_o && phase_i == PhaseSecond),
        .busy_o(shuffling),
        .done_o(b_done_o),
        .count_o(shuffle_count),
        .bits_valid_i(bits_valid),
        .bits_i(bits[$clog2(Rounds.t)-1:0]),
        .take_o(shuffle_takes),
        .valid_o(b_valid_o),
        .round_o(b_round_o),
        .is_open_o(b_is_open_o)
    );
  end else begin : gen_no_shuffle
    assign {shuffling, shuffle_count, shuffle_takes} = '0;
    assign {b_valid_o, b_round_o, b_is_open_o, b_done_o} = '0;
  end

  streams_never_overflow :
  assert property (@(posedge clk_i) disable iff (rst_i) streams_q != '1);

endmodule
