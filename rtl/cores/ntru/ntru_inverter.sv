// Inverts a polynomial modulo Phi and 3, or Phi and 2, by the division steps of Bernstein and Yang
// ("Fast constant-time gcd computation and modular inversion", TCHES 2019).
//
//   clear_i                        f <= Phi, g <= 0, v <= 0, w <= 1
//   load_i     (N - 1) / 4 times   the polynomial shifts into g, and so lies there reversed
//   run_i                          2 N - 3 cycles follow, a division step each, whatever the data
//   unload_i   (N - 1) / 4 times   the inverse shifts out of v; quad_o holds it 2 cycles later
//
// A step cancels the constant term of g with a multiple of f, divides g by x, and may put the old g
// in the place of f. w and v follow them. f ends as 1 or -1. Zero gives zero.
module ntru_inverter
  import ntru_pkg::*;
#(
    parameter int unsigned N = 509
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

  localparam int unsigned Steps = 2 * N - 3;
  localparam int unsigned CountBits = $clog2(Steps + 2);

  // `negative` means nothing for a zero, or modulo 2.
  typedef struct packed {
    logic [N-1:0] nonzero;
    logic [N-1:0] negative;
  } poly_t;

  poly_t f_q, g_q, v_q, w_q;
  logic signed [CountBits:0] delta_q;
  logic [CountBits-1:0] steps_q;
  logic binary_q, unload_q, cancels, subtracts, swaps;

  assign cancels = g_q.nonzero[0];
  assign subtracts = g_q.negative[0] == f_q.negative[0];
  assign swaps = cancels && delta_q > 0;

  // a plus this step's multiple of b.
  function automatic poly_t combined(poly_t a, poly_t b);
    logic [N-1:0] nonzero = cancels ? b.nonzero : '0;
    logic [N-1:0] negative = subtracts ? ~b.negative : b.negative;
    logic [N-1:0] doubled = binary_q ? '0 : a.nonzero & nonzero & ~(a.negative ^ negative);
    poly_t sum;
    sum.nonzero  = (a.nonzero ^ nonzero) | doubled;
    sum.negative = (a.nonzero & (a.negative ^ nonzero)) | (~a.nonzero & negative);
    return sum;
  endfunction

  function automatic poly_t raised(poly_t a, int unsigned places);
    return '{nonzero: a.nonzero << places, negative: a.negative << places};
  endfunction

  function automatic poly_t lowered(poly_t a);
    return '{nonzero: a.nonzero >> 1, negative: a.negative >> 1};
  endfunction

  function automatic poly_t loaded(poly_t a, quad_t quad);
    poly_t longer = raised(a, 4);
    for (int i = 0; i < 4; i++) {longer.negative[3-i], longer.nonzero[3-i]} = quad[i];
    longer.nonzero[N-1] = 1'b0;
    return longer;
  endfunction

  always_ff @(posedge clk_i) begin
    if (clear_i) f_q <= '{nonzero: '1, negative: '0};
    else if (busy_o && swaps) f_q <= g_q;

    if (clear_i) g_q <= '0;
    else if (busy_o) g_q <= lowered(combined(g_q, f_q));
    else if (load_i) g_q <= loaded(g_q, quad_i);

    if (clear_i) v_q <= '0;
    else if (busy_o) v_q <= swaps ? w_q : raised(v_q, 1);
    else if (unload_q) v_q <= raised(v_q, 4);

    if (clear_i) w_q <= '{nonzero: N'(1), negative: '0};
    else if (busy_o) w_q <= combined(w_q, raised(v_q, 1));
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      binary_q <= binary_i;
      delta_q  <= 1;
      steps_q  <= '0;
    end else if (busy_o) begin
      delta_q <= (swaps ? -delta_q : delta_q) + 1;
      steps_q <= steps_q + 1'b1;
    end
    unload_q <= unload_i;
    busy_o   <= !rst_i && (busy_o ? steps_q != CountBits'(Steps - 1) : run_i);

    for (int i = 0; i < 4; i++) begin
      quad_o[i][0] <= v_q.nonzero[N-2-i];
      quad_o[i][1] <= v_q.nonzero[N-2-i] && !binary_q && v_q.negative[N-2-i] != f_q.negative[0];
    end
  end

endmodule
