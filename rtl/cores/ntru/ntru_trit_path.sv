// Where all trits pass, a quad a beat, and the memory that keeps them.
//
//   cycle 1   the memory is read, and pack3's byte is decoded
//   cycle 2   every source has its quad; stored_o holds the memory's trits for the coefficient path
//   cycle 3   beat_o and quad_o, which is zero in the tail
//
// Trits made from coefficients bring their own strobes, and come out a cycle later.
module ntru_trit_path
  import wipe_pkg::*;
  import ntru_pkg::*;
#(
    parameter int unsigned N       = 509,
    parameter int unsigned LogQ    = 11,
    parameter int unsigned Width   = 1,
    parameter int unsigned Banks   = 4,
    parameter bit          HasPlus = 0
) (
    input logic  clk_i,
    input logic  rst_i,
    input wipe_t wipe_i,

    input step_t  step_i,
    input logic   start_i,
    input beat_t  issue_i,
    input index_t index_i,

    input logic  [7:0] byte_i,           // in cycle 1
    input quad_t       sampled_i,        // these two in cycle 2
    input quad_t       inverse_i,
    input beat_t       narrowed_beat_i,
    input quad_t       narrowed_i,

    output beat_t             beat_o,
    output quad_t             quad_o,
    output trit_t [Width-1:0] stored_o,

    // Of the polynomial that was stored last.
    output logic  fixed_type_o,
    output trit_t sum_o
);

  localparam int unsigned WordsInQuad = 4 / Width;

  beat_t beat1_q, beat2_q;
  quad_t unpacked, read, stored_q, chosen;
  logic [1:0] slot1_q, slot2_q;  // where a word of coefficients begins in its quad
  logic [3:0] flips_q;  // for each bank: IidPlus negates its trits of even degree
  logic writes, anticorrelated, flips;

  logic unused_step;
  assign unused_step = ^step_i;

  ntru_unpack3 u_unpack3 (
      .clk_i,
      .start_i,
      .push_i(beat1_q.word),
      .byte_i,
      .quad_o(unpacked)
  );

  always_comb begin
    chosen = stored_q;
    if (step_i.from_pack3) chosen = unpacked;
    if (step_i.from_coins || step_i.from_fixed) chosen = sampled_i;
    if (step_i.from_inverse) chosen = inverse_i;
    if (narrows(step_i)) chosen = narrowed_i;
  end

  always_ff @(posedge clk_i) begin
    {beat2_q, beat1_q} <= {beat1_q, issue_i};
    beat_o <= narrows(step_i) ? narrowed_beat_i : moves_trits(step_i) ? beat2_q : '0;
    quad_o <= (narrows(step_i) ? narrowed_beat_i.tail : beat2_q.tail) ? '0 : chosen;
    if (rst_i) {beat_o, beat2_q, beat1_q, quad_o} <= '0;
  end

  assign writes = step_i.to_trits && beat_o.word;

  ntru_memory #(
      .Bits ($bits(quad_t)),
      .Words((N - 1) / 4),
      .Banks(Banks)
  ) u_memory (
      .clk_i,
      .wipe_i,
      .start_i,
      .bank_i (step_i.trit_bank),
      .write_i(writes),
      .data_i (quad_o),
      .index_i(step_i.from_trits ? index_i : index_i >> $clog2(WordsInQuad)),
      .data_o (read)
  );

  ntru_census #(
      .Weight(fixed_weight(LogQ))
  ) u_census (
      .clk_i,
      .clear_i(rst_i || (start_i && step_i.to_trits)),
      .push_i(writes),
      .quad_i(quad_o),
      .fixed_type_o,
      .sum_o,
      .anticorrelated_o(anticorrelated)
  );

  assign flips = HasPlus && flips_q[step_i.trit_bank];

  always_ff @(posedge clk_i) begin
    if (step_i.to_trits) flips_q[step_i.trit_bank] <= step_i.makes_plus && anticorrelated;
    if (rst_i) flips_q <= '0;

    for (int i = 0; i < 4; i++) begin
      if (beat1_q.tail) stored_q[i] <= '0;
      else stored_q[i] <= flips && i % 2 == 0 ? trit_negated(read[i]) : read[i];
    end
    {slot2_q, slot1_q} <= {slot1_q, index_i[1:0] << $clog2(Width)};
  end

  assign stored_o = stored_q[slot2_q+:Width];

endmodule
