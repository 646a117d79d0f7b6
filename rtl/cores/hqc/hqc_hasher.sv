// HQC's four hashes and its extendable output, on one sponge. Each message's separator, if it has
// one, is named here and appended by the packer.
module hqc_hasher
  import hqc_pkg::*;
  import hqc_step_pkg::*;
#(
    parameter int unsigned Rounds = 1,
    parameter bit          Spec   = 0
) (
    input logic   clk_i,
    input logic   rst_i,
    input level_t level_i,

    input  hash_e hash_i,
    output logic  separated_o,
    output byte_t separator_o,

    input  logic        in_valid_i,
    output logic        in_ready_o,
    input  word_t       in_data_i,
    input  logic  [7:0] in_keep_i,
    input  logic        in_last_i,

    output logic  out_valid_o,
    input  logic  out_ready_i,
    output word_t out_data_o,
    input  logic  out_last_i,

    output logic busy_o
);

  typedef struct packed {
    word_t             data;
    logic [7:0]        keep;
    logic              last;
    keccak_pkg::mode_e mode;
    logic              one_block;
  } beat_t;

  keccak_pkg::mode_e mode;
  beat_t beat;
  logic valid, ready;

  assign separated_o = !(Spec && hash_i == Xof);

  always_comb begin
    case (hash_i)
      Xof:     separator_o = 1;
      XofKem:  separator_o = Spec ? byte_t'(k_of(level_i)) : 1;
      default: separator_o = byte_t'(hash_i);
    endcase
    case (hash_i)
      HashG, HashI: mode = keccak_pkg::Sha3Bits512;
      HashH, HashJ: mode = keccak_pkg::Sha3Bits256;
      default:      mode = keccak_pkg::Shake256;
    endcase
  end

  hqc_stage #(
      .Width($bits(beat_t))
  ) u_stage (
      .clk_i,
      .rst_i,
      .valid_i(in_valid_i),
      .ready_o(in_ready_o),
      .data_i ({in_data_i, in_keep_i, in_last_i, mode, hash_i != Xof}),
      .valid_o(valid),
      .ready_i(ready),
      .data_o (beat)
  );

  keccak_sponge #(
      .Rounds(Rounds),
      .RateLanes(17),  // SHAKE256's and SHA3-256's
      .RegisteredOutput(1),
      .RegisteredAbsorb(1),
      .OutputFromState(1),
      .OneHotLanes(1),
      .SpreadOut(1)
  ) u_sponge (
      .clk_i,
      .rst_i,
      .in_valid_i(valid),
      .in_ready_o(ready),
      .in_data_i(beat.data),
      .in_keep_i(beat.keep),
      .in_last_i(beat.last),
      .in_mode_i(beat.mode),
      .in_one_block_i(beat.one_block),
      .out_valid_o,
      .out_ready_i,
      .out_data_o,
      .out_last_i,
      .busy_o
  );

endmodule
