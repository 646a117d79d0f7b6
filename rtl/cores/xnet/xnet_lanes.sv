// The N multiply-accumulate lanes: each holds a coefficient of a and a word of the accumulator.
//
//   load_i              a shifts up by Alpha, and acc <= 0
//   step_i and fold_i   acc <= acc * x^Beta + a * (Beta terms of b)  mod p
//   step_i alone        acc shifts up by Beta, and its top words are lost; the multiples must be 0
//
// The accumulator rotates rather than a, so reading it out needs no multiplexer.
module xnet_lanes
  import xnet_pkg::*;
#(
    parameter  int unsigned N          = 256,
    parameter  int unsigned Q          = 3329,
    parameter  ring_e       Ring       = Negacyclic,
    parameter  int unsigned SmallMax   = 2,
    parameter  int unsigned Alpha      = 4,
    parameter  int unsigned Beta       = 1,
    parameter  reduction_e  Reduction  = AtReadout,
    localparam int unsigned QWidth     = $clog2(Q),
    localparam int unsigned SmallWidth = small_width(SmallMax),
    localparam int unsigned AccWidth   = acc_width(N, Q, Ring, Reduction)
) (
    input logic clk_i,
    input logic load_i,
    input logic step_i,
    input logic fold_i,

    // In all three, a higher index is a higher degree.
    input logic [Alpha-1:0][SmallWidth-1:0] a_i,  // {sign, magnitude}
    input logic [QWidth-1:0] multiples_i[Beta][2**SmallWidth],  // from xnet_multiples
    output logic [Beta-1:0][AccWidth-1:0] top_o
);

  typedef logic [AccWidth-1:0] word_t;
  typedef logic [SmallWidth-1:0] small_t;
  typedef logic [(Beta > 1 ? $clog2(Beta) : 1)-1:0] term_t;

  // x + y or x - y, on one carry chain. The bit below the operands brings in the carry of a
  // subtraction. Writing the sum as a difference fixes which operand feeds the chain directly, so
  // that whatever selects y shares the adder's LUTs.
  function automatic word_t add_or_subtract(word_t x, word_t y, logic subtract);
    logic [AccWidth:0] complement = {y, 1'b0} ^ {(AccWidth + 1) {!subtract}};
    return word_t'(({x, 1'b0} - complement) >> 1);
  endfunction

  // word + a * (term j of b). Adding a * b and subtracting -a * b are the same modulo Q, and each
  // kind of reduction spends that freedom in its own way.
  function automatic word_t mac(word_t word, small_t a, term_t j);
    logic   negative = a[SmallWidth-1];
    logic   subtract;
    small_t entry;
    case (Reduction)
      Truncate:  subtract = negative;  // only the positive half of the table is needed
      EachCycle: subtract = !word[AccWidth-1];  // towards zero, so the word stays in range
      default:   subtract = 1'b0;  // the bits above QWidth only count carries
    endcase
    entry = {negative ^ subtract, a[SmallWidth-2:0]};
    return add_or_subtract(word, word_t'(multiples_i[j][entry]), subtract);
  endfunction

  // The sum of two accumulator words. Only words of like sign can leave the range -Q .. Q-1.
  function automatic word_t add_words(word_t x, word_t y);
    word_t correction = x[AccWidth-1] ? word_t'(Q) : -word_t'(Q);
    logic  correct = Reduction == EachCycle && x[AccWidth-1] == y[AccWidth-1];
    return x + y + (correct ? correction : '0);
  endfunction

  small_t a_d[N], a_q[N];
  word_t acc_d[N], acc_q[N];
  word_t spill [  Beta];  // the coefficients of x^N .. x^(N+Beta-1), before reduction modulo p
  word_t folded[Beta+1];  // the low coefficients of acc * x^Beta, with the spill folded in

  always_comb begin
    for (int i = 0; i < Alpha; i++) a_d[i] = a_i[i];
    for (int i = Alpha; i < N; i++) a_d[i] = a_q[i-Alpha];
  end

  always_comb begin
    for (int i = 0; i < Beta; i++) begin
      spill[i] = fold_i ? acc_q[N-Beta+i] : '0;
      for (int j = i + 1; j < Beta; j++) spill[i] = mac(spill[i], a_q[N+i-j], term_t'(j));
    end
  end

  // x^N is 1, -1 or x + 1.
  always_comb begin
    for (int i = 0; i < Beta; i++) folded[i] = Ring == Negacyclic ? -spill[i] : spill[i];
    folded[Beta] = acc_q[0];
    if (Ring == Trinomial) begin
      for (int i = 1; i <= Beta; i++) folded[i] = add_words(folded[i], spill[i-1]);
    end
  end

  always_comb begin
    word_t word;
    for (int i = 0; i <= Beta; i++) begin
      word = folded[i];
      for (int j = 0; j < Beta && j <= i; j++) word = mac(word, a_q[i-j], term_t'(j));
      acc_d[i] = word;
    end
    for (int i = Beta + 1; i < N; i++) begin
      word = acc_q[i-Beta];
      for (int j = 0; j < Beta; j++) word = mac(word, a_q[i-j], term_t'(j));
      acc_d[i] = word;
    end
  end

  always_ff @(posedge clk_i) begin
    if (load_i) begin
      a_q   <= a_d;
      acc_q <= '{default: '0};
    end else if (step_i) begin
      acc_q <= acc_d;
    end
  end

  always_comb begin
    for (int i = 0; i < Beta; i++) top_o[i] = acc_q[N-Beta+i];
  end

endmodule
