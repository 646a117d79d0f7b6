// Holds a and b, and gives each step its factors: a_i, and B(k - i) for every column k of a group.
//
// B is b continued below degree 0 so that c_k is the sum of a_i B(k - i), already reduced by p:
//
//   x^N - 1       B(j) = b_(j+N)                   for j < 0
//   x^N + 1       B(j) = -b_(j+N)                  for j < 0
//   x^N - x - 1   B(j) = b_(j mod N) + b_(j-1+N)   for j <= 0, but column 0 has no second term
//
// A higher column needs the same B as its neighbour did a step earlier, so one read of b a step
// serves any number of lanes.
//
//   cycle 0   read a_i, and b one place further down than column k needs
//   cycle 1   register both
//   cycle 2   B(k - i) enters the window
//   cycle 3   a_o and terms_o hold the factors
module comba_operands
  import comba_pkg::*;
#(
    parameter  int unsigned N         = 256,
    parameter  int unsigned Q         = 3329,
    parameter  ring_e       Ring      = Negacyclic,
    parameter  int unsigned Lanes     = 1,
    localparam int unsigned AddrWidth = $clog2(N),
    localparam int unsigned QWidth    = $clog2(Q),
    localparam int unsigned TermWidth = term_width(Q, Ring)
) (
    input logic clk_i,

    input logic [AddrWidth-1:0] i_i,
    input logic [AddrWidth-1:0] j_i,

    input logic              load_a_i,
    input logic [QWidth-1:0] a_i,
    input logic              load_b_i,
    input logic [QWidth-1:0] b_i,

    input logic   step_i,
    input place_t place_i,

    output logic [QWidth-1:0]                a_o,
    output logic [ Lanes-1:0][TermWidth-1:0] terms_o  // lowest column first
);

  typedef logic [TermWidth-1:0] term_t;

  logic step_q, step_qq;
  place_t place_q, place_qq;
  logic [QWidth-1:0] a, a_q, b, b_q, b_below_q;
  term_t continued, continued_q;

  sync_ram #(
      .Width(QWidth),
      .Depth(2 ** AddrWidth)
  ) u_a (
      .clk_i,
      .write_i(load_a_i),
      .write_addr_i(j_i),
      .write_data_i(a_i),
      .read_addr_i(i_i),
      .read_data_o(a)
  );

  sync_ram #(
      .Width(QWidth),
      .Depth(2 ** AddrWidth)
  ) u_b (
      .clk_i,
      .write_i(load_b_i),
      .write_addr_i(j_i),
      .write_data_i(b_i),
      .read_addr_i(j_i),
      .read_data_o(b)
  );

  always_ff @(posedge clk_i) begin
    {step_qq, step_q} <= {step_q, step_i};
    {place_qq, place_q} <= {place_q, place_i};
    {a_o, a_q} <= {a_q, a};
    if (step_q) begin
      b_below_q <= b;
      b_q <= b_below_q;
    end
  end

  always_comb begin
    continued = term_t'(b_q);
    if (Ring == Negacyclic && place_qq.passed) continued = term_t'(Q) - term_t'(b_q);
    if (Ring == Trinomial && place_qq.reached) continued = term_t'(b_q) + term_t'(b_below_q);
  end

  always_ff @(posedge clk_i) begin : window
    if (step_qq) begin
      continued_q <= continued;
      terms_o[0]  <= Ring == Trinomial && place_qq.lowest ? term_t'(b_q) : continued;
      for (int lane = 1; lane < Lanes; lane++) begin
        terms_o[lane] <= lane == 1 ? continued_q : terms_o[lane-1];
      end
    end
  end

endmodule
