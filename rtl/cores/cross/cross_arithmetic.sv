// The arithmetic of a round, as a chain of streams. The phase sets the switches along it.
//
//   e' or v --> subtractor --+--> extension --> multiplier --+--> syndrome --+--> s' or y
//                            |    (RSDPG)          ^         +---------------+
//                            +--> v             u or y, c
//
// No unit stalls: each starts a word only while the queue after it has room for all that the unit
// may hold, which is that queue's Burst.
module cross_arithmetic
  import cross_set_pkg::*;
  import cross_pkg::*;
  import wipe_pkg::*;
#(
    parameter  int unsigned Set   = 0,
    parameter  int unsigned Ops   = 0,
    parameter  int unsigned Lanes = 64,
    localparam code_t       Code  = code_of(Set),
    localparam int unsigned PBits = $clog2(Code.p),
    localparam int unsigned ZBits = $clog2(Code.z),
    localparam int unsigned PWord = WordElements * PBits,
    localparam int unsigned ZWord = WordElements * ZBits,
    localparam int unsigned VWord = v_word_elements(Code.z) * ZBits
) (
    input logic   clk_i,
    input logic   rst_i,
    input wipe_t  wipe_i,
    input phase_e phase_i,

    output logic              p_room_o,
    input  make_e             make_i,
    input  logic              valid_i,
    input  logic  [PWord-1:0] word_i,
    input  logic  [      7:0] row_i,
    input  logic  [      7:0] column_i,
    input  logic              made_i,

    output logic z_room_o,
    input logic z_valid_i,
    input logic [ZWord-1:0] z_word_i,
    input logic z_made_i,

    input logic             c_push_i,  // at most Lead + 1 rounds ahead
    input logic [PBits-1:0] c_i,

    output logic             result_valid_o,
    input  logic             result_ready_i,
    output logic [PWord-1:0] result_o,
    output logic             v_valid_o,
    input  logic             v_ready_i,
    output logic [VWord-1:0] v_o,

    output logic vector_busy_o,
    output logic matrix_busy_o
);

  localparam bit Signs = offers(Ops, CallSign);
  localparam bit Verifies = offers(Ops, CallVerify);
  localparam int unsigned ZWords = words_of(Code.m);
  localparam int unsigned PWords = words_of(Code.n);
  localparam int unsigned VWords = ceil_div(Code.m, v_word_elements(Code.z));

  typedef logic [$clog2(PWords)-1:0] column_t;

  logic makes_key_q, keeps_secret_q, commits_q, responds_q, reveals_q, checks_q;
  logic gets_p_q, gets_s_q, gets_v_q;
  logic awaits_c_q;  // a copy of responds_q for the handshake, away from the data's many loads

  if (Signs || Verifies) begin : gen_responses
    copied_register #(
        .Copies(2)
    ) u_responds (
        .clk_i,
        .data_i  (phase_i inside {PhaseRespond, PhaseReveal}),
        .copies_o({responds_q, awaits_c_q})
    );
  end else begin : gen_no_responses
    assign {responds_q, awaits_c_q} = '0;
  end

  always_ff @(posedge clk_i) begin
    makes_key_q <= !(Signs || Verifies) || (offers(Ops, CallKeygen) && phase_i == PhaseKey);
    keeps_secret_q <= Signs && phase_i == PhaseSecret;
    commits_q <= Signs && phase_i == PhaseCommit;
    reveals_q <= Signs && phase_i == PhaseReveal;
    checks_q <= Verifies && phase_i == PhaseCheck;

    gets_p_q <= make_i inside {MakeU, ReadY};
    gets_s_q <= Verifies && make_i == ReadS;
    gets_v_q <= make_i == MakeV;
  end

  // Exponents.

  logic z_valid, z_moves, passed_valid, v_room, extension_room, extended_valid, extension_busy;
  logic exponents_room, exponents_valid, multiplies;
  logic [ZWord-1:0] z_word, passed, difference, to_extend, extended, exponents;

  assign z_moves   = z_valid && v_room && extension_room;
  assign to_extend = commits_q ? difference : passed;

  cross_fifo #(
      .Width(ZWord),
      .Words(2 * ZWords),
      .Burst(ZWords)
  ) u_z_vectors (
      .clk_i,
      .rst_i,
      .wipe_i,
      .room_o(z_room_o),
      .push_i(z_valid_i && !keeps_secret_q),
      .data_i(z_word_i),
      .publish_i(z_made_i),
      .valid_o(z_valid),
      .ready_i(z_moves),
      .data_o(z_word)
  );

  cross_subtractor #(
      .Z(Code.z),
      .Length(Code.m)
  ) u_subtractor (
      .clk_i,
      .rst_i,
      .wipe_i,
      .write_i(z_valid_i && keeps_secret_q),
      .write_column_i(column_i[$clog2(ZWords)-1:0]),
      .write_word_i(z_word_i),
      .valid_i(z_moves),
      .word_i(z_word),
      .valid_o(passed_valid),
      .word_o(passed),
      .difference_o(difference)
  );

  logic has_v, v_word_valid;
  logic [ZWord-1:0] v;
  logic [VWord-1:0] v_word;

  assign has_v = passed_valid && (commits_q || reveals_q || checks_q);
  assign v = commits_q || reveals_q ? difference : passed;

  if (VWord > ZWord) begin : gen_wide_v
    cross_gather #(
        .Bits  (ZWord),
        .Length(ZWords)
    ) u_gather (
        .clk_i,
        .rst_i,
        .valid_i(has_v),
        .element_i(v),
        .valid_o(v_word_valid),
        .word_o(v_word)
    );
  end else begin : gen_narrow_v
    assign {v_word_valid, v_word} = {has_v, v};
  end

  // A round's v waits here for its syndrome, while two more rounds begin.
  cross_fifo #(
      .Width(VWord),
      .Words(3 * VWords + 3),
      .Burst(3)
  ) u_v_vectors (
      .clk_i,
      .rst_i,
      .wipe_i,
      .room_o(v_room),
      .push_i(v_word_valid),
      .data_i(v_word),
      .publish_i(1'b1),
      .valid_o(v_valid_o),
      .ready_i(v_ready_i),
      .data_o(v_o)
  );

  if (Code.m < Code.n) begin : gen_extension
    cross_extension #(
        .Set  (Set),
        .Lanes(Lanes)
    ) u_extension (
        .clk_i,
        .rst_i,
        .wipe_i,
        .write_i(valid_i && make_i == MakeW),
        .write_row_i(row_i),
        .write_column_i(column_i),
        .write_word_i(z_word_i),
        .room_o(extension_room),
        .push_i(passed_valid),
        .word_i(to_extend),
        .room_i(exponents_room),
        .valid_o(extended_valid),
        .word_o(extended),
        .busy_o(extension_busy)
    );
  end else begin : gen_no_extension
    assign {extension_room, extended_valid, extended} = {exponents_room, passed_valid, to_extend};
    assign extension_busy = 1'b0;
  end

  cross_fifo #(
      .Width(ZWord),
      .Words(16),
      .Burst(4)
  ) u_exponents (
      .clk_i,
      .rst_i,
      .wipe_i,
      .room_o(exponents_room),
      .push_i(extended_valid),
      .data_i(extended),
      .publish_i(1'b1),
      .valid_o(exponents_valid),
      .ready_i(multiplies),
      .data_o(exponents)
  );

  // Elements mod p.

  logic p_valid, c_valid, unused_c_room, weight_ready, product_valid, ends_vector_q;
  logic syndrome_room, syndrome_valid, syndrome_busy, result_room;
  logic [PWord-1:0] p_word, factors, product, syndrome;
  logic queued_c_valid, uses_c_up;
  logic [PBits-1:0] queued_c, c;
  column_t column_q;

  assign multiplies = exponents_valid && (makes_key_q || p_valid) &&
      (awaits_c_q ? c_valid && result_room : syndrome_room);
  assign factors = responds_q || makes_key_q ? {WordElements{makes_key_q ? PBits'(1) : c}} : p_word;
  assign vector_busy_o = z_moves || multiplies || product_valid;
  assign matrix_busy_o = extension_busy || syndrome_busy;

  always_ff @(posedge clk_i) begin
    if (multiplies) begin
      column_q <= ends_vector_q ? '0 : column_q + 1'b1;
      ends_vector_q <= column_q == column_t'(PWords - 2);
    end
    if (rst_i) {column_q, ends_vector_q} <= '0;
  end

  cross_fifo #(
      .Width(PWord),
      .Words(2 * PWords),
      .Burst(PWords)
  ) u_p_vectors (
      .clk_i,
      .rst_i,
      .wipe_i,
      .room_o(p_room_o),
      .push_i(valid_i && gets_p_q),
      .data_i(word_i),
      .publish_i(made_i),
      .valid_o(p_valid),
      .ready_i(multiplies),
      .data_o(p_word)
  );

  cross_fifo #(
      .Width(PBits),
      .Words(Lead + 1)
  ) u_challenges (
      .clk_i,
      .rst_i,
      .wipe_i,
      .room_o(unused_c_room),
      .push_i(c_push_i),
      .data_i(c_i),
      .publish_i(1'b1),
      .valid_o(queued_c_valid),
      .ready_i(!c_valid),
      .data_o(queued_c)
  );

  // The round's c is held here, so that the queue is popped from a register.
  assign uses_c_up = responds_q ? multiplies && ends_vector_q : weight_ready;

  always_ff @(posedge clk_i) begin
    if (!c_valid) c <= queued_c;
    c_valid <= c_valid ? !uses_c_up : queued_c_valid;
    if (rst_i) c_valid <= 1'b0;
  end

  cross_multiplier #(
      .P(Code.p),
      .Z(Code.z),
      .G(Code.g)
  ) u_multiplier (
      .clk_i,
      .rst_i,
      .valid_i(multiplies),
      .exponents_i(exponents),
      .factors_i(factors),
      .addends_i(responds_q ? p_word : '0),
      .valid_o(product_valid),
      .word_o(product)
  );

  cross_syndrome #(
      .Set  (Set),
      .Lanes(Lanes)
  ) u_syndrome (
      .clk_i,
      .rst_i,
      .wipe_i,
      .write_s_i(valid_i && gets_s_q),
      .write_v_i(valid_i && gets_v_q),
      .write_row_i(row_i),
      .write_column_i(column_i),
      .write_word_i(word_i),
      .has_weight_i(checks_q),
      .weight_valid_i(c_valid),
      .weight_ready_o(weight_ready),
      .weight_i(PBits'(Code.p) - c),
      .room_o(syndrome_room),
      .push_i(product_valid && !responds_q),
      .word_i(product),
      .room_i(result_room),
      .valid_o(syndrome_valid),
      .word_o(syndrome),
      .busy_o(syndrome_busy)
  );

  cross_fifo #(
      .Width(PWord),
      .Words(32),
      .Burst(8)
  ) u_results (
      .clk_i,
      .rst_i,
      .wipe_i,
      .room_o(result_room),
      .push_i(responds_q ? product_valid : syndrome_valid),
      .data_i(responds_q ? product : syndrome),
      .publish_i(1'b1),
      .valid_o(result_valid_o),
      .ready_i(result_ready_i),
      .data_o(result_o)
  );

endmodule
