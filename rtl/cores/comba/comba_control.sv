// The schedule of one call. The columns of the product go in groups of Lanes, highest first.
//
//   LoadA, LoadB   a beat a coefficient
//   Shift          Lanes steps   the last group's sums leave, and the next group's window fills
//   Multiply       N steps       every lane adds a_i B(k - i), for i = 0 .. N-1
//
// A call ends with a Shift. A group takes N + Lanes steps and starts Lanes coefficients below the
// one before, so the address of b just counts down modulo N throughout, as it does while loading.
module comba_control
  import comba_pkg::*;
#(
    parameter  int unsigned N         = 256,
    parameter  int unsigned Lanes     = 1,
    localparam int unsigned AddrWidth = $clog2(N)
) (
    input logic clk_i,
    input logic rst_i,

    input  logic valid_i,
    output logic ready_o,
    input  logic last_i,
    input  logic room_i,

    output logic                 load_a_o,
    output logic                 load_b_o,
    output logic [AddrWidth-1:0] i_o,       // the address of a
    output logic [AddrWidth-1:0] j_o,       // the address of b, and of either while it loads

    output logic   step_o,
    output logic   shift_o,
    output place_t place_o,
    output logic   emit_o,   // the sum that this step shifts out is a coefficient of c
    output logic   last_o    // and it is c_0
);

  // The highest group may have columns above the product's, which are dropped.
  localparam int unsigned Columns = (N + Lanes - 1) / Lanes * Lanes;

  typedef enum logic [1:0] {
    LoadA,
    LoadB,
    Shift,
    Multiply
  } state_e;

  typedef logic [AddrWidth-1:0] addr_t;
  typedef logic [$clog2(Columns+Lanes)-1:0] column_t;

  state_e state_d, state_q;
  column_t column_q;  // the next to be shifted out
  column_t lowest_column;
  logic loaded, ends_shift, ends_multiply, done;

  assign ready_o = state_q == LoadA || state_q == LoadB;
  assign load_a_o = state_q == LoadA && valid_i;
  assign load_b_o = state_q == LoadB && valid_i;
  assign shift_o = state_q == Shift && room_i;
  assign step_o = state_q == Multiply || shift_o;
  assign emit_o = shift_o && column_q < column_t'(N);
  assign last_o = column_q == '0;

  assign lowest_column = column_q & ~column_t'(Lanes - 1);
  assign loaded = load_b_o && last_i;
  assign ends_shift = shift_o && column_q == lowest_column;
  assign ends_multiply = i_o == addr_t'(N - 1);
  assign done = shift_o && last_o;

  assign place_o.reached = state_q == Multiply && column_t'(i_o) >= lowest_column;
  assign place_o.passed = state_q == Multiply && column_t'(i_o) > lowest_column;
  assign place_o.lowest = lowest_column == '0;

  always_comb begin
    state_d = state_q;
    if (load_a_o && last_i) state_d = LoadB;
    if (loaded) state_d = Shift;
    if (ends_shift) state_d = last_o ? LoadA : Multiply;
    if (state_q == Multiply && ends_multiply) state_d = Shift;
  end

  always_ff @(posedge clk_i) begin
    state_q <= rst_i ? LoadA : state_d;

    i_o <= state_q == Multiply ? i_o + 1'b1 : '0;

    if (ready_o) column_q <= column_t'(Columns + Lanes - 1);
    else if (shift_o) column_q <= column_q - 1'b1;

    if (rst_i || done) j_o <= addr_t'(N - 1);
    else if (loaded) j_o <= addr_t'((Columns - 1) % N);
    else if (step_o || (ready_o && valid_i)) j_o <= j_o == '0 ? addr_t'(N - 1) : j_o - 1'b1;
  end

endmodule
