// The N lanes of the form in which the small operand rotates, from b's lowest degree.
//
//   load_i       a shifts up by Alpha, and acc <= 0
//   multiply_i   Beta times over, acc <= acc + a * (next term of b), then a <= a * x  mod p
//   neither      both stand still; the multiples must be 0
//
// a stays a polynomial over the integers. The trinomial's feedback adds two of its coefficients,
// and reducing that sum modulo 3 would change the product modulo q: SmallWidth has room for it.
module xnet_lfsr_lanes
  import xnet_pkg::*;
#(
    parameter int unsigned N          = 256,
    parameter int unsigned QWidth     = 12,
    parameter ring_e       Ring       = Negacyclic,
    parameter int unsigned SmallWidth = 3,
    parameter int unsigned AccWidth   = 20,
    parameter int unsigned Alpha      = 4,
    parameter int unsigned Beta       = 1,
    parameter reduction_e  Reduction  = AtReadout
) (
    input logic clk_i,
    input logic load_i,
    input logic multiply_i,

    // In all three, a higher index is a higher degree.
    input logic [Alpha-1:0][SmallWidth-1:0] a_i,  // {sign, magnitude}
    input logic [QWidth-1:0] multiples_i[Beta][2**SmallWidth],  // from xnet_multiples
    output logic [AccWidth-1:0] acc_o[N]
);

  typedef logic [AccWidth-1:0] word_t;
  typedef logic [SmallWidth-1:0] small_t;

  localparam small_t SignBit = 1 << (SmallWidth - 1);

  // Turns sign and magnitude into two's complement, and back.
  function automatic small_t recode(small_t value);
    return value[SmallWidth-1] ? -(value ^ SignBit) : value;
  endfunction

  small_t a_loaded[N], a_q[N];
  word_t acc_q[N];

  always_comb begin
    for (int i = 0; i < Alpha; i++) a_loaded[i] = a_i[i];
    for (int i = Alpha; i < N; i++) a_loaded[i] = a_q[i-Alpha];
  end

  for (genvar j = 0; j < Beta; j++) begin : gen_term
    small_t a[N], times_x[N];
    word_t words[N], sums[N];

    if (j == 0) begin : gen_first
      assign a = a_q;
      assign words = acc_q;
    end else begin : gen_later
      assign a = gen_term[j-1].times_x;
      assign words = gen_term[j-1].sums;
    end

    // x^N is 1, -1 or x + 1.
    always_comb begin
      times_x[0] = Ring == Negacyclic ? a[N-1] ^ SignBit : a[N-1];
      times_x[1] = Ring == Trinomial ? recode(recode(a[0]) + recode(a[N-1])) : a[0];
      for (int i = 2; i < N; i++) times_x[i] = a[i-1];
    end

    xnet_mac_row #(
        .N(N),
        .QWidth(QWidth),
        .SmallWidth(SmallWidth),
        .AccWidth(AccWidth),
        .Reduction(Reduction)
    ) u_macs (
        .words_i(words),
        .a_i(a),
        .multiples_i(multiples_i[j]),
        .sums_o(sums)
    );
  end

  always_ff @(posedge clk_i) begin
    if (load_i) a_q <= a_loaded;
    else if (multiply_i) a_q <= gen_term[Beta-1].times_x;
  end

  always_ff @(posedge clk_i) begin
    if (load_i) acc_q <= '{default: '0};
    else acc_q <= gen_term[Beta-1].sums;
  end

  assign acc_o = acc_q;

endmodule
