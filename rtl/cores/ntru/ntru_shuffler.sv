// A polynomial of fixed type by Fisher and Yates's shuffle, inside out: for i = 0 to N - 2, draw j
// from 0 to i, move trit j to place i, and put the next of the unshuffled trits in place j.
//
//   Draw    takes 30 bits u; or, if it Rejects, 10 bits
//   Scale   j <= u (i + 1) / 2^30; or the bits of u that i needs, drawn again if that is above i
//   Read, Move, Place
module ntru_shuffler
  import ntru_pkg::*;
#(
    parameter  int unsigned N        = 509,
    parameter  int unsigned Weight   = 254,
    parameter  bit          Rejects  = 0,
    localparam int unsigned DrawBits = Rejects ? $bits(index_t) : SortKeyBits
) (
    input logic clk_i,
    input logic rst_i,

    input  logic start_i,
    output logic busy_o,

    input  logic                valid_i,
    input  logic [DrawBits-1:0] bits_i,
    output logic                take_o,

    output index_t read_index_o,
    input  trit_t  read_trit_i,    // a cycle later
    output logic   write_o,
    output index_t write_index_o,
    output trit_t  write_trit_o
);

  typedef enum logic [2:0] {
    Idle,
    Draw,
    Scale,
    Read,
    Move,
    Place
  } state_e;

  state_e state_d, state_q;
  logic [DrawBits-1:0] u_q;
  index_t i_q, j_d, j_q;
  trit_t unshuffled;

  if (Rejects) begin : gen_mask
    always_comb begin
      for (int k = 0; k < DrawBits; k++) j_d[k] = u_q[k] && (i_q >> k) != '0;
    end
  end else begin : gen_scale
    typedef logic [DrawBits+$bits(index_t)-1:0] product_t;

    assign j_d = index_t'((product_t'(u_q) * product_t'(i_q) + product_t'(u_q)) >> DrawBits);
  end

  always_comb begin
    state_d = state_q;
    case (state_q)
      Draw: if (valid_i) state_d = Scale;
      Scale: state_d = Rejects && j_d > i_q ? Draw : Read;
      Read: state_d = Move;
      Move: state_d = Place;
      Place: state_d = i_q == index_t'(N - 2) ? Idle : Draw;
      default: if (start_i) state_d = Draw;
    endcase
  end

  always_ff @(posedge clk_i) begin
    state_q <= rst_i ? Idle : state_d;
    if (state_q == Draw) u_q <= bits_i;
    if (rst_i) u_q <= '0;
    j_q <= j_d;
    if (state_q == Idle) i_q <= '0;
    else if (state_q == Place) i_q <= i_q + 1'b1;
  end

  assign unshuffled = i_q < index_t'(Weight / 2) ? Plus : i_q < index_t'(Weight) ? Minus : '0;

  assign busy_o = state_q != Idle;
  assign take_o = state_q == Draw && valid_i;
  assign read_index_o = j_q;
  assign write_o = state_q == Move || state_q == Place;
  assign write_index_o = state_q == Move ? i_q : j_q;
  assign write_trit_o = state_q == Move ? read_trit_i : unshuffled;

endmodule
