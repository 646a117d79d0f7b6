// The converter's XORs. A step's results follow its words by two cycles.
//
// A division adds the upper half of a block, moved up by 2^shift_i bits, to the lower half, and the
// bits that this pushes out of the top to the bottom of the upper half. Dividing does that wrap
// first, and multiplying back does it last.
//
//   cycle 0   adds the bits that spill out of the step before; decodes what enters the transposer
//   cycle 1   adds the bits that stay in the word; encodes what leaves the transposer
//
// The transposer holds its words for 32 cycles more.
module phoenix_converter_datapath
  import phoenix_pkg::*;
  import phoenix_field_pkg::*;
  import phoenix_converter_pkg::*;
(
    input logic clk_i,

    input ring_e       ring_i,
    input logic        decode_i,
    input job_e        job_i,
    input logic  [2:0] shift_i,

    input beat_t beat_i,
    input word_t lo_i,
    input word_t hi_i,

    output word_t lo_o,
    output word_t hi_o
);

  localparam matrix_t Encoding = encoding();
  localparam matrix_t Decoding = inverted(Encoding);
  localparam matrix_t InWord = in_word_conversion();
  localparam matrix_t InWordBack = inverted(InWord);

  word_t spill, body, folded_down, folded_up, wrapped, lo_q, hi_q, upper_q, row_q, column, column_q;
  logic [4:0] phase_q;

  always_comb begin
    spill = upper_q;
    body  = '0;
    for (int i = 0; i < 5; i++) begin
      if (shift_i == 3'(i)) {spill, body} = 64'(upper_q) << (1 << i);
    end
  end

  // In a fold, the words from bit n up come just before and just after the word that they join.
  always_comb begin
    {folded_down, folded_up} = '0;
    for (int i = int'(RingHqc1); i <= int'(RingHqc5); i++) begin
      if (ring_i == ring_e'(i)) begin
        folded_down = lo_q >> last_word_bits(ring_e'(i));
        folded_up   = lo_i << 32 - last_word_bits(ring_e'(i));
      end
    end
  end

  assign wrapped = beat_i.first ? hi_i ^ spill : hi_i;

  always_ff @(posedge clk_i) begin
    case (job_i)
      JobDivide: lo_q <= beat_i.adds ? lo_i ^ spill : lo_i;
      JobFold:   lo_q <= beat_i.adds ? lo_i ^ folded_down : lo_i;
      default:   lo_q <= decode_i ? apply(InWordBack, lo_i) : apply(InWord, lo_i);
    endcase
    hi_q <= wrapped;
    upper_q <= decode_i ? hi_i : wrapped;
    row_q <= decode_i ? apply(Decoding, lo_i) : lo_i;
    phase_q <= beat_i.phase;

    column_q <= column;

    // An operand fills at most 16 of the 32 rows, and the others are not cleared.
    case (job_i)
      JobDivide: lo_o <= lo_q ^ body;
      JobFold: lo_o <= lo_q ^ folded_up;
      JobInWord: lo_o <= lo_q;
      JobTranspose: lo_o <= decode_i ? column_q : apply(Encoding, word_t'(column_q[15:0]));
      default: lo_o <= '0;
    endcase
    hi_o <= hi_q;
  end

  phoenix_transposer u_transposer (
      .clk_i,
      .phase_i(phase_q),
      .row_i  (row_q),
      .row_o  (column)
  );

endmodule
