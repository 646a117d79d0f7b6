// Inverts a polynomial modulo Phi and 3, or Phi and 2, by the division steps of Bernstein and Yang
// ("Fast constant-time gcd computation and modular inversion", TCHES 2019).
//
//   clear_i                        f <= Phi, g <= 0, v <= 0, w <= x^(N - 2)
//   load_i     (N - 1) / 4 times   from 2 cycles later on, the polynomial shifts into g
//   run_i                          2 N - 3 steps of Parts cycles follow, whatever the data
//   unload_i   (N - 1) / 4 times   the inverse shifts out of v; quad_o holds it 2 cycles later
//
// This is the paper's algorithm on reversed polynomials. A step multiplies g by x, cancels its
// leading coefficient with a multiple of f, and may put x g in the place of f. It divides v by x,
// and w and v follow g and f. f ends with one coefficient, 1 or -1. Zero gives zero.
//
// Each polynomial is a ring of Parts registers, and only the first has logic behind it. A step
// turns the rings once. f and g lie at the top of theirs, with coefficient N - 1 just outside.
module ntru_inverter
  import ntru_pkg::*;
#(
    parameter int unsigned N     = 509,
    parameter int unsigned Parts = 4     // at least 2
) (
    input logic clk_i,
    input logic rst_i,

    input logic clear_i,
    input logic binary_i, // with clear_i

    input logic  load_i,
    input quad_t quad_i,

    input  logic run_i,
    output logic busy_o,

    input  logic  unload_i,
    output quad_t quad_o
);

  localparam int unsigned Quads = (N - 1) / 4;
  localparam int unsigned PartQuads = (Quads + Parts - 1) / Parts;
  localparam int unsigned SpareQuads = Parts * PartQuads - Quads;
  localparam int unsigned Lanes = 4 * PartQuads;
  localparam int unsigned Last = Parts - 1;

  if (Parts < 2 || PartQuads < 2 || SpareQuads >= PartQuads) begin : gen_bad_parts
    $error("ntru_inverter: Parts must be at least 2, and few enough that each holds coefficients");
  end

  // Modulo 3 a coefficient is a trit. Modulo 2 its 1 is the code that no trit has, so that the
  // lanes need not know the modulus. f may also hold Plus then, since it is only ever multiplied.
  localparam trit_t BinaryOne = 2'b10;

  // The two bits of each of Lanes coefficients.
  typedef struct packed {
    logic [Lanes-1:0] high;
    logic [Lanes-1:0] low;
  } part_t;

  function automatic trit_t coefficient(part_t a, int unsigned lane);
    return {1'(a.high >> lane), 1'(a.low >> lane)};
  endfunction

  // a + factor * b
  function automatic part_t combined(part_t a, trit_t factor, part_t b);
    part_t term = '0, sum;
    logic [Lanes-1:0] two_trits;
    if (factor == Plus) term = '{high: b.low & b.high, low: b.low};
    if (factor == Minus) term = '{high: b.low & ~b.high, low: b.low};
    if (factor == BinaryOne) term.high = b.low | b.high;
    two_trits = a.low & term.low;
    sum.low   = (a.low ^ term.low) | (two_trits & ~(a.high ^ term.high));
    sum.high  = (two_trits & ~a.high & ~term.high) | (~two_trits & (a.high ^ term.high));
    return sum;
  endfunction

  function automatic part_t raised(part_t a, trit_t bottom);
    return {a.high[Lanes-2:0], bottom[1], a.low[Lanes-2:0], bottom[0]};
  endfunction

  function automatic part_t lowered(part_t a, trit_t top);
    return {top[1], a.high[Lanes-1:1], top[0], a.low[Lanes-1:1]};
  endfunction

  function automatic part_t lowered_by_four(part_t a, quad_t top);
    for (int i = 0; i < 4; i++) a = lowered(a, top[i]);
    return a;
  endfunction

  // What the rings do in a cycle of a step.
  typedef struct packed {
    logic  turns;
    logic  ends_turn;
    trit_t factor;
    logic  swaps;
  } command_t;

  part_t f_q[Parts], g_q[Parts], v_q[Parts], w_q[Parts];
  part_t x_g, v_over_x;  // of the first part
  trit_t carry_q;  // the top of g's part before
  trit_t lead_q;
  quad_t loaded_q;
  logic [$clog2(PartQuads)-1:0] place_q;  // in its part, of the next quad to load or unload
  logic is_last_place, binary_q, turns_next, f_negative;

  // Each of these reaches hundreds of lanes, so each is a flip-flop. v and w run a cycle behind f and
  // g, and so have flip-flops of their own.
  command_t fg, vw;
  logic load_q, g_turns_q, g_last_moves_q, v_turns_q, v_first_moves_q;
  logic clear_q, clear_f_q, clear_g_q, clear_v_q, clear_w_q;

  copied_register #(
      .Copies(5)
  ) u_clear (
      .clk_i,
      .data_i  (clear_i),
      .copies_o({clear_q, clear_f_q, clear_g_q, clear_v_q, clear_w_q})
  );

  ntru_inverter_control #(
      .Steps(2 * N - 3),
      .Parts(Parts)
  ) u_control (
      .clk_i,
      .rst_i,
      .clear_i(clear_q),
      .run_i,
      .busy_o,
      .lead_i(lead_q),
      .turns_next_o(turns_next),
      .turns_o(fg.turns),
      .ends_turn_o(fg.ends_turn),
      .factor_o(fg.factor),
      .swaps_o(fg.swaps),
      .f_negative_o(f_negative)
  );

  assign is_last_place = place_q == $bits(place_q)'(PartQuads - 1);

  // Quads shift into g's last part and out of v's first. The ring moves on when a part is done.
  always_ff @(posedge clk_i) begin : commands
    vw <= fg;
    load_q <= load_i;
    g_turns_q <= turns_next || (load_i && place_q == '0);
    g_last_moves_q <= turns_next || load_i;
    v_turns_q <= fg.turns || (unload_i && is_last_place);
    v_first_moves_q <= fg.turns || unload_i;

    for (int i = 0; i < 4; i++) loaded_q[i] <= binary_q ? {quad_i[i][0], 1'b0} : quad_i[i];
    if (load_i || unload_i) place_q <= is_last_place ? '0 : place_q + 1'b1;
    if (clear_q) place_q <= $bits(place_q)'(SpareQuads);
    if (clear_i) binary_q <= binary_i;
  end

  assign x_g = raised(g_q[0], carry_q);

  always_ff @(posedge clk_i) begin : f_and_g
    for (int k = 0; k < Last; k++) begin
      if (fg.turns) f_q[k] <= f_q[k+1];
      if (g_turns_q) g_q[k] <= g_q[k+1];
    end
    if (fg.turns) f_q[Last] <= fg.swaps ? x_g : f_q[0];
    if (g_last_moves_q) begin
      g_q[Last] <= load_q ? lowered_by_four(g_q[Last], loaded_q) : combined(x_g, fg.factor, f_q[0]);
    end
    carry_q <= fg.turns && !fg.ends_turn ? coefficient(g_q[0], Lanes - 1) : '0;

    for (int k = 0; k < Parts; k++) begin
      if (clear_f_q) f_q[k] <= '{high: '0, low: {Lanes{1'b1}} << (k == 0 ? 4 * SpareQuads : 0)};
      if (clear_g_q) g_q[k] <= '0;
    end
  end

  // The next step's leading coefficient is the top of g's last part. It is computed here a cycle
  // before the lanes get to that part.
  always_ff @(posedge clk_i) begin : look_ahead
    automatic part_t next_part = combined(raised(g_q[1], '0), fg.factor, f_q[1]);
    lead_q <= coefficient(fg.turns ? next_part : g_q[Last], Lanes - 1);
  end

  assign v_over_x = lowered(v_q[0], vw.ends_turn ? '0 : coefficient(v_q[1], 0));

  always_ff @(posedge clk_i) begin : v_and_w
    if (v_first_moves_q) v_q[0] <= v_turns_q ? v_q[1] : lowered_by_four(v_q[0], '0);
    for (int k = 1; k < Last; k++) if (v_turns_q) v_q[k] <= v_q[k+1];
    if (vw.turns) begin
      for (int k = 0; k < Last; k++) w_q[k] <= w_q[k+1];
      v_q[Last] <= vw.swaps ? w_q[0] : v_over_x;
      w_q[Last] <= combined(w_q[0], vw.factor, v_over_x);
    end

    if (clear_v_q) v_q <= '{default: '0};
    if (clear_w_q) begin
      w_q <= '{default: '0};
      w_q[Last].high[(N-2)%Lanes] <= binary_q;
      w_q[Last].low[(N-2)%Lanes] <= !binary_q;
    end
  end

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < 4; i++) begin
      quad_o[i][0] <= coefficient(v_q[0], i) != '0;
      quad_o[i][1] <= v_q[0].low[i] && v_q[0].high[i] != f_negative;
    end
  end

  loads_and_unloads_only_at_rest :
  assert property (@(posedge clk_i) disable iff (rst_i) busy_o |-> !load_i && !unload_i);

endmodule
