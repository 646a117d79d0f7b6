// ML-KEM (FIPS 203): key generation, encapsulation and decapsulation, from bytes to bytes.
//
// The mover runs mlkem_schedule_pkg, which takes words to and from the streams and the sponge. The
// sponge's output goes on to the samplers by itself, and from them through the arithmetic.
//
// A wipe holds every unit in reset and has every memory written in every cycle. The reset zeroes the
// mover's word and the sponge, from which all data comes, and a register in each loop. The zeros then
// flow through the pipelines and into the memories.
module mlkem
  import wipe_pkg::*;
  import mlkem_pkg::*;
  import mlkem_step_pkg::*;
#(
    parameter int unsigned Level        = 1,  // 1, 3 or 5
    parameter int unsigned AllLevels    = 0,  // 1: tuser gives the level
    parameter int unsigned Ops          = 0,  // all, keygen, encaps, decaps
    parameter int unsigned Butterflies  = 8,  // 2, 4 or 8
    parameter int unsigned KeccakRounds = 1
) (
    input logic clk_i,
    input logic rst_i,

    input  logic        s_axis_tvalid,
    output logic        s_axis_tready,
    input  logic [63:0] s_axis_tdata,
    input  logic [ 7:0] s_axis_tkeep,
    input  logic        s_axis_tlast,
    input  logic [ 3:0] s_axis_tuser,

    output logic        m_axis_tvalid,
    input  logic        m_axis_tready,
    output logic [63:0] m_axis_tdata,
    output logic [ 7:0] m_axis_tkeep,
    output logic        m_axis_tlast,

    output logic [5:0] busy_o
);

  localparam int unsigned MinK = AllLevels != 0 ? 2 : (Level + 3) / 2;
  localparam int unsigned MaxK = AllLevels != 0 ? 4 : MinK;
  localparam int unsigned KeyWords = 32'(ciphertext(rank_t'(MaxK)));
  localparam int unsigned KeptWords = has_op(Ops, Decaps) ? ciphertext_words(rank_t'(MaxK)) : 0;

  if (!(Level inside {1, 3, 5})) begin : gen_bad_level
    $error("mlkem: Level must be 1, 3 or 5");
  end
  if (Ops > 3) begin : gen_bad_ops
    $error("mlkem: Ops must be from 0 to 3");
  end
  if (!(Butterflies inside {2, 4, 8})) begin : gen_bad_butterflies
    $error("mlkem: Butterflies must be 2, 4 or 8");
  end

  call_t call;
  wipe_t wipe;
  logic idle, done;
  logic [5:0] busy;

  logic offer, accept, mover_empty, hash_pending, too_large;
  route_t offered, route;
  address_t address;
  logic [15:0] bytes;

  logic [Encoder:Input] valid, take;
  word_t [Encoder:Input] sources;
  sinks_t ready, give;
  word_t word, random;
  logic [1:0] place;

  logic matrix_valid, matrix_last, noise_give, row_valid, row_take;
  pair_t row;

  // These concern only the mover.
  logic unused_sinks, unused_route;
  assign unused_sinks = ^{give.store, give.compare};
  assign unused_route = ^{route.source, route.sinks, route.chooses, route.ends_call};

  assign busy_o = idle ? '0 : busy;
  assign {ready.store, ready.message, ready.compare, ready.key_check} = '1;

  mlkem_port #(
      .Ops (Ops),
      .MinK(MinK),
      .MaxK(MaxK)
  ) u_port (
      .clk_i,
      .rst_i,
      .s_axis_tvalid,
      .s_axis_tready,
      .s_axis_tdata,
      .s_axis_tkeep,
      .s_axis_tlast,
      .s_axis_tuser,
      .m_axis_tvalid,
      .m_axis_tready,
      .m_axis_tdata,
      .m_axis_tkeep,
      .m_axis_tlast,
      .idle_o(idle),
      .call_o(call),
      .done_i(done),
      .wipe_o(wipe),
      .valid_o(valid[Input]),
      .take_i(take[Input]),
      .word_o(sources[Input]),
      .ready_o(ready.out),
      .give_i(give.out),
      .word_i(word),
      .one_byte_i(route.tail == Status),
      .last_i(route.ends_packet)
  );

  mlkem_sequencer #(
      .MinK(MinK),
      .MaxK(MaxK)
  ) u_sequencer (
      .clk_i,
      .rst_i(idle),
      .call_i(call),
      .settled_i(mover_empty && !hash_pending),
      .valid_o(offer),
      .ready_i(accept),
      .route_o(offered),
      .address_o(address),
      .bytes_o(bytes)
  );

  mlkem_mover #(
      .StoreWords(KeyWords + KeptWords)
  ) u_mover (
      .clk_i,
      .rst_i(idle),
      .wipe_i(wipe),
      .offer_i(offer),
      .accept_o(accept),
      .route_i(offered),
      .address_i(address),
      .bytes_i(bytes),
      .valid_i(valid),
      .take_o(take),
      .words_i(sources),
      .ready_i(ready),
      .give_o(give),
      .word_o(word),
      .route_o(route),
      .place_o(place),
      .too_large_i(too_large),
      .empty_o(mover_empty),
      .done_o(done)
  );

  mlkem_key_check u_key_check (
      .clk_i,
      .rst_i(idle),
      .valid_i(give.key_check),
      .word_i(word),
      .too_large_o(too_large)
  );

  mlkem_hasher #(
      .Rounds(KeccakRounds)
  ) u_hasher (
      .clk_i,
      .rst_i(idle),
      .wipe_i(wipe.active),
      .ready_o(ready.hash),
      .give_i(give.hash),
      .word_i(word),
      .hash_i(route.hash),
      .tail_i(route.tail),
      .last_i(route.ends_message),
      .digest_valid_o(valid[Digest]),
      .digest_take_i(take[Digest]),
      .digest_o(sources[Digest]),
      .word_o(random),
      .matrix_valid_o(matrix_valid),
      .matrix_take_i(ready.operand),
      .matrix_last_i(matrix_last),
      .noise_ready_i(ready.decoder),
      .noise_give_o(noise_give),
      .pending_o(hash_pending),
      .busy_o(busy[0])
  );

  mlkem_sampler u_sampler (
      .clk_i,
      .rst_i(idle),
      .wipe_i(wipe),
      .ready_o(ready.operand),
      .last_o(matrix_last),
      .random_valid_i(matrix_valid),
      .random_i(random),
      .key_give_i(give.operand),
      .key_i(word),
      .valid_o(row_valid),
      .take_i(row_take),
      .pair_o(row),
      .busy_o(busy[1])
  );

  mlkem_arithmetic #(
      .Ops(Ops),
      .MaxK(MaxK),
      .Butterflies(Butterflies)
  ) u_arithmetic (
      .clk_i,
      .rst_i(idle),
      .wipe_i(wipe),
      .call_i(call),
      .decoder_ready_o(ready.decoder),
      .decoder_give_i(give.decoder || noise_give),
      .decoder_word_i(hash_pending ? random : word),
      .message_write_i(give.message),
      .message_place_i(place),
      .message_i(word),
      .row_valid_i(row_valid),
      .row_take_o(row_take),
      .row_i(row),
      .valid_o(valid[Encoder]),
      .take_i(take[Encoder]),
      .word_o(sources[Encoder]),
      .busy_o(busy[5:2])
  );

endmodule
