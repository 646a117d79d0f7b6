// The words that the samplers read: a stream of the source's sponge for each seed, or the rest of
// the input packet. The phase says which, and how long a stream is.
//
// A word leaves a cycle after room_i allows it, and cannot be held up.
module cross_stream
  import cross_set_pkg::*;
  import cross_pkg::*;
#(
    parameter int unsigned Set          = 0,
    parameter int unsigned KeccakRounds = 1
) (
    input logic clk_i,
    input logic rst_i,

    input  phase_e phase_i,
    input  logic   forward_i,   // passes the input on, from here to its packet's end
    output logic   permuting_o,

    input  logic        seed_valid_i,
    output logic        seed_ready_o,
    input  logic [63:0] seed_data_i,
    input  logic        seed_last_i,   // two bytes: the domain

    input  logic        input_valid_i,
    output logic        input_ready_o,
    input  logic [63:0] input_data_i,
    input  logic        input_last_i,

    input  logic        room_i,
    output logic        valid_o,
    output logic [63:0] data_o,
    output logic        last_o,

    // Where the word lies in a round's stream. One word may hold both the end of e' and some of u.
    output logic has_e_o,
    output logic ends_e_o,
    output logic has_u_o
);

  localparam code_t Code = code_of(Set);
  localparam rounds_t Rounds = rounds_of(Set);
  localparam keccak_pkg::mode_e Shake = shake_of(Set);

  typedef logic [10:0] count_t;

  function automatic count_t words_in(int unsigned bytes);
    return count_t'(ceil_div(bytes, 8));
  endfunction

  count_t words_q, word_q;  // word_q counts a stream's words from 1
  logic one_block_q, ends_stream_q, forwarding_q, seed_valid, seed_ready, seed_last, drawn_valid;
  logic [63:0] seed, drawn;

  assign input_ready_o = forwarding_q && room_i;

  always_ff @(posedge clk_i) begin : count
    case (phase_i)
      PhaseMatrices: words_q <= words_in(Code.budget_w + Code.budget_v);
      PhaseKey, PhaseSecret: words_q <= words_in(Code.budget_e);
      PhaseFirst: words_q <= words_in(Rounds.budget_c);
      PhaseSecond: words_q <= words_in(Rounds.budget_b);
      default: words_q <= words_in(Code.budget_e + Code.budget_u);
    endcase
    one_block_q <= words_q <= count_t'(keccak_pkg::last_lane(Shake)) + 1'b1;
    if (drawn_valid && room_i) begin
      word_q <= ends_stream_q ? count_t'(1) : word_q + 1'b1;
      ends_stream_q <= word_q + 1'b1 == words_q;
    end
    if (rst_i) {word_q, ends_stream_q} <= {count_t'(1), 1'b0};
  end

  always_ff @(posedge clk_i) begin : pass_on
    valid_o <= room_i && (forwarding_q ? input_valid_i : drawn_valid);
    {last_o, data_o} <= forwarding_q ? {input_last_i, input_data_i} : {ends_stream_q, drawn};
    has_e_o <= word_q <= words_in(Code.budget_e);
    ends_e_o <= word_q == words_in(Code.budget_e);
    has_u_o <= word_q > count_t'(Code.budget_e / 8);
    if (input_valid_i && input_ready_o && input_last_i) forwarding_q <= 1'b0;
    if (forward_i) forwarding_q <= 1'b1;
    if (rst_i) {valid_o, forwarding_q} <= '0;
  end

  skid_buffer #(
      .Width(65)
  ) u_seeds (
      .clk_i,
      .rst_i,
      .valid_i(seed_valid_i),
      .ready_o(seed_ready_o),
      .data_i ({seed_last_i, seed_data_i}),
      .valid_o(seed_valid),
      .ready_i(seed_ready),
      .data_o ({seed_last, seed})
  );

  keccak_sponge #(
      .Rounds(KeccakRounds),
      .RegisteredOutput(1),
      .RegisteredAbsorb(1),
      .OutputFromState(1),
      .OneHotLanes(1),
      .SpreadOut(1)
  ) u_sponge (
      .clk_i,
      .rst_i,
      .in_valid_i(seed_valid),
      .in_ready_o(seed_ready),
      .in_data_i(seed),
      .in_keep_i(seed_last ? 8'h03 : 8'hff),
      .in_last_i(seed_last),
      .in_mode_i(Shake),
      .in_one_block_i(one_block_q),
      .out_valid_o(drawn_valid),
      .out_ready_i(room_i),
      .out_data_o(drawn),
      .out_last_i(ends_stream_q),
      .busy_o(permuting_o)
  );

endmodule
