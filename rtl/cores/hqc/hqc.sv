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

  if (Block < 64 || Block > 256 || Block != 2 ** $clog2(Block)) begin : gen_bad_block
    $error("hqc: Block must be 64, 128 or 256");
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
  localparam int unsigned BufferBlocks = buffer_blocks(MaxLevel, Vectors, Block / 64);
  localparam int unsigned WipeCycles = 2 ** $clog2(BufferBlocks) + 64;

  logic refused, wipe_request, wiped, reply_valid, clear_q;
  wipe_t wipe, wipe_q;
  logic wipe_sampler_q, wipe_code_q;  // copies of wipe_q.active, for units that lie far apart

  level_t level, level_q;
  step_t step;
  logic [2**$bits(sink_e)-1:0] sink_q;  // one-hot; these two follow the step a cycle late
  logic ends_odd_q;
  logic idle, finish, start, moved_all, sent_all, packer_idle;
  logic [6:0] busy;

  logic port_valid, in_ready, beat_valid, beat_last;
  logic [3:0] beat_user;
  word_t beat;

  sources_t offers, takes;
  word_t [Sources-1:0] words;
  logic source_last, ends_block, sampler_reads;
  logic starts_sampler, sampling, samples_support_q, position_valid, position_last;
  position_t position;

  logic block_valid, block_last, queued_valid, queued_ready, queued_last;
  logic [Block-1:0] block, product;
  word_t queued;

  logic packer_ready, encoder_ready, decoder_ready, hasher_ready, output_ready;
  logic separated, packed_valid, packed_ready, packed_last, sent_valid, sent_last;
  logic [7:0] packed_keep, sent_keep;
  byte_t separator;
  word_t packed_beat, sent_beat;

  // Not every source and sink is built, or needs to be told.
  logic unused;
  assign unused = ^{takes, sink_q, wipe_code_q};

  wipe_timer #(
      .Cycles(WipeCycles)
  ) u_wipe_timer (
      .clk_i,
      .rst_i,
      .request_i(wipe_request),
      .wipe_o(wipe),
      .done_o(wiped)
  );

  // A reset, a refused call and a wipe all reset everything between the two ports. That reaches
  // most of the core, so it comes from a register, a cycle late. The ports are shut while it lasts.
  always_ff @(posedge clk_i) begin
    clear_q <= rst_i || refused || wipe_request;
    wipe_q  <= wipe;
  end

  copied_register #(
      .Copies(2)
  ) u_wipe (
      .clk_i,
      .data_i  (wipe.active),
      .copies_o({wipe_sampler_q, wipe_code_q})
  );

  assign busy_o = clear_q ? '0 : busy;
  assign level  = AllLevels ? level_q : MaxLevel;

  always_ff @(posedge clk_i) begin
    sink_q <= $bits(sink_q)'(1) << step.sink;
    ends_odd_q <= ends_in_odd_bytes(step.field);
    if (idle && beat_valid) level_q <= level_named(beat_user[3:2]);
    if (clear_q) level_q <= 0;
  end

  assign sent_all = packer_idle && !sent_valid && !(step.ends && m_axis_tvalid);

  hqc_sequencer #(
      .Offered(Offered),
      .Spec(Spec)
  ) u_sequencer (
      .clk_i,
      .rst_i(clear_q),
      .idle_o(idle),
      .finish_o(finish),
      .call_i(beat_valid),
      .op_i(beat_user[1:0]),
      .step_o(step),
      .start_o(start),
      .done_i(moved_all && sent_all && (step.overlaps || !sampling))
  );

  assign offers[Zeros] = 1'b1;
  assign {words[Zeros], words[Product]} = '0;

  always_comb begin
    queued_ready = packer_ready;
    if (sink_q[Encoder]) queued_ready = encoder_ready;
    if (sink_q[Decoder]) queued_ready = decoder_ready;
  end

  hqc_mover #(
      .MaxLevel(MaxLevel),
      .Vectors(Vectors),
      .Block(Block)
  ) u_mover (
      .clk_i,
      .rst_i(clear_q),
      .wipe_i(wipe_q),
      .level_i(level),
      .step_i(step),
      .start_i(start),
      .done_o(moved_all),
      .forget_i(idle),
      .offers_i(offers),
      .takes_o(takes),
      .words_i(words),
      .product_i(product),
      .source_last_o(source_last),
      .ends_block_o(ends_block),
      .sparse_word_i(position[15:6]),
      .sparse_last_i(position_last),
      .block_valid_o(block_valid),
      .block_o(block),
      .last_o(block_last),
      .queued_valid_o(queued_valid),
      .queued_ready_i(queued_ready),
      .queued_o(queued),
      .queued_last_o(queued_last),
      .busy_o(busy[3])
  );

  // Input.
  assign offers[Input] = beat_valid;

  hqc_inlet #(
      .MinLevel(MinLevel),
      .MaxLevel(MaxLevel),
      .Offered(Offered),
      .Spec(Spec)
  ) u_inlet (
      .valid_o(port_valid),
      .ready_i(in_ready && !clear_q),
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
      .rst_i  (clear_q),
      .valid_i(port_valid),
      .ready_o(in_ready),
      .data_i ({s_axis_tuser, s_axis_tlast, s_axis_tdata}),
      .valid_o(beat_valid),
      .ready_i(takes[Input]),
      .data_o ({beat_user, beat_last, beat})
  );

  hqc_unpacker u_unpacker (
      .clk_i,
      .rst_i  (clear_q),
      .level_i(level),
      .beat_i (beat),
      .last_i (beat_last),
      .word_o (words[Input]),
      .odd_i  (source_last && ends_odd_q),
      .take_i (beat_valid && takes[Input])
  );

  // Output and hashing.
  hqc_packer u_packer (
      .clk_i,
      .rst_i(clear_q),
      .level_i(level),
      .separated_i(sink_q[Hash] && separated),
      .separator_i(separator),
      .valid_i(queued_valid && (sink_q[Output] || sink_q[Hash])),
      .ready_o(packer_ready),
      .word_i(queued),
      .odd_i(queued_last && ends_odd_q),
      .last_i(queued_last && step.ends),
      .valid_o(packed_valid),
      .ready_i(packed_ready),
      .beat_o(packed_beat),
      .keep_o(packed_keep),
      .last_o(packed_last),
      .idle_o(packer_idle)
  );

  skid_buffer #(
      .Width(73)
  ) u_sent (
      .clk_i,
      .rst_i  (clear_q),
      .valid_i(packed_valid),
      .ready_o(packed_ready),
      .data_i ({packed_last, packed_keep, packed_beat}),
      .valid_o(sent_valid),
      .ready_i(sink_q[Hash] ? hasher_ready : output_ready),
      .data_o ({sent_last, sent_keep, sent_beat})
  );

  stream_outlet u_outlet (
      .valid_i(reply_valid || (sent_valid && sink_q[Output] && !clear_q)),
      .ready_o(output_ready),
      .data_i (sent_beat),
      .keep_i (reply_valid ? '0 : sent_keep),
      .last_i (reply_valid || sent_last),
      .*
  );

  hqc_hasher #(
      .Rounds(KeccakRounds),
      .Spec  (Spec)
  ) u_hasher (
      .clk_i,
      .rst_i(clear_q),
      .level_i(level),
      .hash_i(step.hash),
      .separated_o(separated),
      .separator_o(separator),
      .in_valid_i(sent_valid && sink_q[Hash]),
      .in_ready_o(hasher_ready),
      .in_data_i(sent_beat),
      .in_keep_i(sent_keep),
      .in_last_i(sent_last),
      .out_valid_o(offers[Sponge]),
      .out_ready_i(takes[Sponge] || sampler_reads),
      .out_data_o(words[Sponge]),
      .out_last_i(takes[Sponge] && source_last && step.ends),
      .busy_o(busy[0])
  );

  // Sparse vectors, and their products.
  assign offers[Shifting:Rejecting] = {2{position_valid}};
  assign words[Shifting:Rejecting] = {2{word_t'(1) << position[5:0]}};
  assign starts_sampler = start && is_sparse(step.source);
  assign busy[1] = sampling;

  always_ff @(posedge clk_i) begin
    if (starts_sampler) samples_support_q <= step.sink == Support;
    if (clear_q) samples_support_q <= 1'b0;
  end

  hqc_sampler #(
      .MaxLevel(MaxLevel),
      .Spec(Spec),
      .Rejects(HasKey),
      .Shifts(Encrypts),
      .DigitBits(DigitBits)
  ) u_sampler (
      .clk_i,
      .rst_i(clear_q),
      .wipe_i(wipe_sampler_q),
      .level_i(level),
      .start_i(starts_sampler),
      .rejecting_i(step.source == Rejecting),
      .stream_valid_i(offers[Sponge]),
      .stream_ready_o(sampler_reads),
      .stream_i(words[Sponge]),
      .stream_ends_i(step.source == Sponge),
      .valid_o(position_valid),
      .ready_i(samples_support_q || takes[Rejecting] || takes[Shifting]),
      .position_o(position),
      .last_o(position_last),
      .busy_o(sampling)
  );

  hqc_multiplier #(
      .MinLevel(MinLevel),
      .MaxLevel(MaxLevel),
      .Spec(Spec),
      .Block(Block),
      .Lanes(Lanes)
  ) u_multiplier (
      .clk_i,
      .rst_i(clear_q),
      .wipe_i(wipe_q),
      .level_i(level),
      .dense_valid_i(block_valid && |sink_q[SlowProduct:NewProduct]),
      .dense_i(block),
      .dense_last_i(block_last),
      .cut_i(Encrypts && !sink_q[NewProduct]),
      .for_decoder_i(Decrypts && sink_q[SlowProduct]),
      .forget_i(idle || sink_q[NewProduct]),
      .position_valid_i(position_valid && samples_support_q),
      .position_i(position),
      .position_last_i(position_last),
      .valid_o(offers[Product]),
      .ready_i(takes[Product] && ends_block),
      .product_o(product),
      .busy_o(busy[2])
  );

  // The code.
  if (Encrypts) begin : gen_encoder
    hqc_encoder #(
        .MaxLevel(MaxLevel),
        .Spec(Spec)
    ) u_encoder (
        .clk_i,
        .rst_i(clear_q),
        .wipe_i(wipe_code_q),
        .level_i(level),
        .valid_i(queued_valid && sink_q[Encoder]),
        .ready_o(encoder_ready),
        .message_i(queued),
        .valid_o(offers[Codeword]),
        .ready_i(takes[Codeword]),
        .word_o(words[Codeword]),
        .busy_o(busy[4])
    );
  end else begin : gen_no_encoder
    assign {encoder_ready, offers[Codeword], words[Codeword], busy[4]} = '0;
  end

  if (Decrypts) begin : gen_decoder
    hqc_decoder #(
        .MaxLevel(MaxLevel),
        .Spec(Spec)
    ) u_decoder (
        .clk_i,
        .rst_i(clear_q),
        .wipe_i(wipe_code_q),
        .level_i(level),
        .valid_i(queued_valid && sink_q[Decoder]),
        .ready_o(decoder_ready),
        .word_i(queued),
        .valid_o(offers[Decoded]),
        .ready_i(takes[Decoded]),
        .message_o(words[Decoded]),
        .busy_o(busy[6:5])
    );
  end else begin : gen_no_decoder
    assign {decoder_ready, offers[Decoded], words[Decoded], busy[6:5]} = '0;
  end

endmodule
