// HQC's key generation, encapsulation and decapsulation, from bytes to bytes.
//
// This module only joins each unit to the mover as a source, a sink or both. hqc_schedule_pkg says
// what moves when, and README.md gives the bus layout.
//
// A wipe holds the units in reset, where the mover's words and the sponge's output are zero. Those
// zeros flow through every pipeline, and are written to every word of every memory. The few
// registers that would hold their values are cleared.
module hqc
  import hqc_pkg::*;
  import hqc_step_pkg::*;
  import wipe_pkg::*;
#(
    parameter int unsigned N            = 17669,  // names the level, unless AllLevels
    parameter bit          AllLevels    = 0,
    parameter int unsigned Ops          = 0,      // all, or only keygen, encaps or decaps
    parameter bit          Spec         = 0,      // 5.0 or 5.1
    parameter int unsigned Block        = 128,
    parameter int unsigned Lanes        = 4,
    parameter int unsigned KeccakRounds = 1
) (
    input logic clk_i,
    input logic rst_i,

    input  logic        s_axis_tvalid,
    output logic        s_axis_tready,
    input  logic [63:0] s_axis_tdata,
    input  logic [ 7:0] s_axis_tkeep,
    input  logic        s_axis_tlast,
    input  logic [ 3:0] s_axis_tuser,   // the level, above the operation

    output logic        m_axis_tvalid,
    input  logic        m_axis_tready,
    output logic [63:0] m_axis_tdata,
    output logic [ 7:0] m_axis_tkeep,
    output logic        m_axis_tlast,

    output logic [6:0] busy_o  // hash, sample, multiply, add, encode, rm_decode, rs_decode
);

  if (Ops > 3) begin : gen_bad_ops
    $error("hqc: Ops must be from 0 to 3");
  end

  if (N != n_of(level_with(N))) begin : gen_bad_n
    $error("hqc: N must be 17669, 35851 or 57637");
  end

  localparam level_t MinLevel = AllLevels ? 0 : level_with(N);
  localparam level_t MaxLevel = AllLevels ? 2 : level_with(N);
  localparam logic [2:0] Offered = Ops == 0 ? 3'b111 : 3'b001 << (Ops - 1);
  localparam bit Decrypts = Offered[hqc_schedule_pkg::Decaps];
  localparam bit Encrypts = Offered[hqc_schedule_pkg::Encaps] || Decrypts;
  localparam bit HasKey = Offered[hqc_schedule_pkg::Keygen] || Decrypts;

  // r2, e and r1 are sampled within one product, so a faster multiplier gets a faster sampler.
  localparam int unsigned DigitBits = Block * Lanes > 512 ? 8 : (Block * Lanes + 127) / 128;

  // The buffer is the deepest memory. Its addresses come round again once the pipelines are empty.
  localparam int unsigned Vectors = Encrypts ? 3 : 1;
  localparam int unsigned BufferWords = FirstVector + Vectors * words_of(MaxLevel);
  localparam int unsigned WipeCycles = 2 ** $clog2(BufferWords) + 64;

  level_t level, level_q;
  step_t step;
  logic idle, finish, start, moved_all, packer_idle;

  logic refused, wipe_request, wiped, reply_valid, clear;
  wipe_t wipe;
  logic listening, port_valid, in_ready, beat_valid, beat_last;
  logic [3:0] beat_user;
  word_t beat;

  logic [7:0] offers, takes;  // by source_e
  word_t [7:0] words;
  logic source_ready, source_last, position_valid, position_last, sampler_reads, stream_last;
  position_t position;

  logic moved_valid, moved_last, queued_valid, queued_ready, queued_last;
  word_t moved, queued;

  logic packer_ready, encoder_ready, decoder_ready, hasher_ready, output_ready;
  logic separated, packed_valid, packed_last;
  logic [7:0] packed_keep;
  byte_t separator;
  word_t packed_beat;

  // Not every source is built, or needs to be told.
  logic unused;
  assign unused = ^takes;

  // A refused call and a wipe reset everything between the two ports.
  assign clear  = rst_i || refused || wipe_request;

  wipe_timer #(
      .Cycles(WipeCycles)
  ) u_wipe_timer (
      .clk_i,
      .rst_i,
      .request_i(wipe_request),
      .wipe_o(wipe),
      .done_o(wiped)
  );

  assign level = AllLevels ? level_q : MaxLevel;

  always_ff @(posedge clk_i) begin
    if (idle && beat_valid) level_q <= level_named(beat_user[3:2]);
    if (clear) level_q <= 0;
  end

  hqc_sequencer #(
      .Offered(Offered),
      .Spec(Spec)
  ) u_sequencer (
      .clk_i,
      .rst_i(clear),
      .idle_o (idle),
      .finish_o(finish),
      .call_i (beat_valid),
      .op_i   (beat_user[1:0]),
      .step_o (step),
      .start_o(start),
      .done_i (moved_all && packer_idle && (!step.ends || !m_axis_tvalid))
  );

  assign takes = 8'(source_ready) << step.source;
  assign {offers[Zeros], words[Zeros]} = {1'b1, word_t'(0)};
  assign busy_o[3] = moved_valid && step.read && step.source != Zeros;

  always_comb begin
    case (step.sink)
      Encoder: queued_ready = encoder_ready;
      Decoder: queued_ready = decoder_ready;
      default: queued_ready = packer_ready;
    endcase
  end

  hqc_mover #(
      .MaxLevel(MaxLevel),
      .Vectors (Vectors)
  ) u_mover (
      .clk_i,
      .rst_i(clear),
      .wipe_i(wipe),
      .level_i(level),
      .step_i(step),
      .start_i(start),
      .done_o(moved_all),
      .forget_i(idle),
      .source_valid_i(offers[step.source]),
      .source_ready_o(source_ready),
      .source_i(words[step.source]),
      .source_last_o(source_last),
      .sparse_word_i(position[15:6]),
      .sparse_last_i(position_last),
      .valid_o(moved_valid),
      .word_o(moved),
      .last_o(moved_last),
      .queued_valid_o(queued_valid),
      .queued_ready_i(queued_ready),
      .queued_o(queued),
      .queued_last_o(queued_last)
  );

  // Input. It is shut while other steps run, so tready says when a call is over.
  assign listening = idle || step.source == Input;
  assign offers[Input] = beat_valid;

  hqc_inlet #(
      .MinLevel(MinLevel),
      .MaxLevel(MaxLevel),
      .Offered(Offered),
      .Spec(Spec)
  ) u_inlet (
      .valid_o(port_valid),
      .ready_i(listening && in_ready),
      .finish_i(finish),
      .refused_o(refused),
      .wipe_o(wipe_request),
      .wiped_i(wiped),
      .reply_valid_o(reply_valid),
      .reply_ready_i(output_ready),
      .*
  );

  hqc_stage #(
      .Width(69)
  ) u_input (
      .clk_i,
      .rst_i  (clear),
      .valid_i(port_valid && listening),
      .ready_o(in_ready),
      .data_i ({s_axis_tuser, s_axis_tlast, s_axis_tdata}),
      .valid_o(beat_valid),
      .ready_i(takes[Input]),
      .data_o ({beat_user, beat_last, beat})
  );

  hqc_unpacker u_unpacker (
      .clk_i,
      .rst_i  (clear),
      .level_i(level),
      .beat_i (beat),
      .last_i (beat_last),
      .word_o (words[Input]),
      .odd_i  (source_last && ends_in_odd_bytes(step.field)),
      .take_i (beat_valid && takes[Input])
  );

  // Output and hashing.
  hqc_packer u_packer (
      .clk_i,
      .rst_i(clear),
      .level_i(level),
      .separated_i(step.sink == Hash && separated),
      .separator_i(separator),
      .valid_i(queued_valid && step.sink inside {Output, Hash}),
      .ready_o(packer_ready),
      .word_i(queued),
      .odd_i(queued_last && ends_in_odd_bytes(step.field)),
      .last_i(queued_last && step.ends),
      .valid_o(packed_valid),
      .ready_i(step.sink == Hash ? hasher_ready : output_ready),
      .beat_o(packed_beat),
      .keep_o(packed_keep),
      .last_o(packed_last),
      .idle_o(packer_idle)
  );

  stream_outlet u_outlet (
      .valid_i(reply_valid || (packed_valid && step.sink == Output)),
      .ready_o(output_ready),
      .data_i (packed_beat),
      .keep_i (reply_valid ? '0 : packed_keep),
      .last_i (reply_valid || packed_last),
      .*
  );

  assign stream_last = step.source == Sponge && step.ends && source_last;

  hqc_hasher #(
      .Rounds(KeccakRounds),
      .Spec  (Spec)
  ) u_hasher (
      .clk_i,
      .rst_i(clear),
      .level_i(level),
      .hash_i(step.hash),
      .separated_o(separated),
      .separator_o(separator),
      .in_valid_i(packed_valid && step.sink == Hash),
      .in_ready_o(hasher_ready),
      .in_data_i(packed_beat),
      .in_keep_i(packed_keep),
      .in_last_i(packed_last),
      .out_valid_o(offers[Sponge]),
      .out_ready_i(takes[Sponge] || sampler_reads),
      .out_data_o(words[Sponge]),
      .out_last_i(stream_last),
      .busy_o(busy_o[0])
  );

  // Sparse vectors, and their products.
  assign offers[Shifting:Rejecting] = {2{position_valid}};
  assign words[Shifting:Rejecting]  = {2{word_t'(1) << position[5:0]}};

  hqc_sampler #(
      .MaxLevel(MaxLevel),
      .Spec(Spec),
      .Rejects(HasKey),
      .Shifts(Encrypts),
      .DigitBits(DigitBits)
  ) u_sampler (
      .clk_i,
      .rst_i(clear),
      .wipe_i(wipe.active),
      .level_i(level),
      .start_i(start && is_sparse(step.source)),
      .rejecting_i(step.source == Rejecting),
      .shifting_i(step.source == Shifting),
      .stream_valid_i(offers[Sponge]),
      .stream_ready_o(sampler_reads),
      .stream_i(words[Sponge]),
      .stream_ends_i(step.source == Sponge),
      .valid_o(position_valid),
      .ready_i(source_ready),
      .position_o(position),
      .last_o(position_last),
      .busy_o(busy_o[1])
  );

  hqc_multiplier #(
      .MinLevel(MinLevel),
      .MaxLevel(MaxLevel),
      .Block(Block),
      .Lanes(Lanes)
  ) u_multiplier (
      .clk_i,
      .rst_i(clear),
      .wipe_i(wipe),
      .level_i(level),
      .word_valid_i(moved_valid && step.sink inside {NewProduct, NextProduct}),
      .word_i(moved),
      .word_last_i(moved_last),
      .forget_i(step.sink == NewProduct),
      .position_valid_i(position_valid && source_ready && step.sink == Support),
      .position_i(position),
      .position_last_i(position_last),
      .reading_i(step.source == Product),
      .valid_o(offers[Product]),
      .ready_i(takes[Product]),
      .product_o(words[Product]),
      .busy_o(busy_o[2])
  );

  // The code.
  if (Encrypts) begin : gen_encoder
    hqc_encoder #(
        .MaxLevel(MaxLevel),
        .Spec(Spec)
    ) u_encoder (
        .clk_i,
        .rst_i(clear),
        .wipe_i(wipe.active),
        .level_i(level),
        .valid_i(queued_valid && step.sink == Encoder),
        .ready_o(encoder_ready),
        .message_i(queued),
        .valid_o(offers[Codeword]),
        .ready_i(takes[Codeword]),
        .word_o(words[Codeword]),
        .busy_o(busy_o[4])
    );
  end else begin : gen_no_encoder
    assign {encoder_ready, offers[Codeword], words[Codeword], busy_o[4]} = '0;
  end

  if (Decrypts) begin : gen_decoder
    hqc_decoder #(
        .MaxLevel(MaxLevel),
        .Spec(Spec)
    ) u_decoder (
        .clk_i,
        .rst_i(clear),
        .wipe_i(wipe.active),
        .level_i(level),
        .valid_i(queued_valid && step.sink == Decoder),
        .ready_o(decoder_ready),
        .word_i(queued),
        .valid_o(offers[Decoded]),
        .ready_i(takes[Decoded]),
        .message_o(words[Decoded]),
        .busy_o(busy_o[6:5])
    );
  end else begin : gen_no_decoder
    assign {decoder_ready, offers[Decoded], words[Decoded], busy_o[6:5]} = '0;
  end

endmodule
