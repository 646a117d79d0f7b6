// The sponge, and who reads each of its outputs: the mover, the matrix sampler or the decoder.
//
// The sponge holds at most three messages: one whose output leaves, one in its state, and one that
// waits. So a queue of four never fills.
module mlkem_hasher
  import mlkem_pkg::*;
  import mlkem_step_pkg::*;
#(
    parameter int unsigned Rounds = 1
) (
    input logic clk_i,
    input logic rst_i,

    output logic  ready_o,
    input  logic  give_i,
    input  word_t word_i,
    input  hash_e hash_i,
    input  tail_e tail_i,
    input  logic  last_i,

    output word_t word_o,

    output logic digest_valid_o,
    input  logic digest_take_i,
    input  logic digest_last_i,

    output logic matrix_valid_o,
    input  logic matrix_take_i,
    input  logic matrix_last_i,

    input  logic noise_ready_i,
    output logic noise_give_o,

    output logic pending_o,
    output logic busy_o
);

  import keccak_pkg::mode_e;

  mode_e mode;
  logic [2:0] hash;  // whose output is next
  logic [4:0] noise_words_q;
  logic valid, take, last, is_matrix, is_noise, unused_room;

  always_comb begin
    case (hash_i)
      H:       mode = keccak_pkg::Sha3Bits256;
      G:       mode = keccak_pkg::Sha3Bits512;
      Xof:     mode = keccak_pkg::Shake128;
      default: mode = keccak_pkg::Shake256;
    endcase
  end

  keccak_sponge #(
      .Rounds(Rounds)
  ) u_sponge (
      .clk_i,
      .rst_i,
      .in_valid_i(give_i),
      .in_ready_o(ready_o),
      .in_data_i(word_i),
      .in_keep_i(tail_i == OneByte ? 8'h01 : tail_i == TwoBytes ? 8'h03 : 8'hff),
      .in_last_i(last_i),
      .in_mode_i(mode),
      .in_one_block_i(hash_i != Xof && hash_i != Prf3),
      .out_valid_o(valid),
      .out_ready_i(take),
      .out_data_o(word_o),
      .out_last_i(last),
      .busy_o
  );

  credit_fifo #(
      .Width($bits(hash_e)),
      .Depth(4)
  ) u_readers (
      .clk_i,
      .rst_i,
      .can_reserve_o(unused_room),
      .reserve_i(1'b0),
      .push_i(give_i && last_i),
      .data_i(hash_i),
      .valid_o(pending_o),
      .ready_i(valid && take && last),
      .data_o(hash)
  );

  assign is_matrix = hash == Xof;
  assign is_noise = hash == Prf2 || hash == Prf3;

  assign digest_valid_o = valid && !is_matrix && !is_noise;
  assign matrix_valid_o = valid && is_matrix;
  assign noise_give_o = valid && is_noise && noise_ready_i;

  always_comb begin
    {take, last} = {digest_take_i, digest_last_i};
    if (is_matrix) {take, last} = {matrix_take_i, matrix_last_i};
    if (is_noise) {take, last} = {noise_ready_i, noise_words_q == (hash == Prf3 ? 5'd23 : 5'd15)};
  end

  always_ff @(posedge clk_i) begin
    if (noise_give_o) noise_words_q <= last ? '0 : noise_words_q + 1'b1;
    if (rst_i) noise_words_q <= '0;
  end

endmodule
