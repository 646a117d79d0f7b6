// Multiplies a slice of a matrix row by one scalar, and adds it to the sums of its columns.
//
//   cycle 0   the scalar's triple is formed, once for all lanes
//   cycle 1   each two bits of an entry select 0, 1, 2 or 3 times the scalar; terms add in pairs
//   cycle 2   the pairs add
//   cycle 3   the sums take the product, unreduced
//
// Modulo 2^Bits - 1 a shift is a rotation, so every term stays Bits wide. A row longer than the
// lanes takes several slices, whose sums form a ring that turns once for each.
module cross_lanes #(
    parameter  int unsigned Modulus = 127,
    parameter  int unsigned Lanes   = 8,
    parameter  int unsigned Slices  = 1,
    parameter  int unsigned SumBits = 16,
    localparam int unsigned Bits    = $clog2(Modulus)
) (
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    input  logic                       valid_i,
    input  logic [ Bits-1:0]           scalar_i,
    input  logic [Lanes-1:0][Bits-1:0] entries_i,  // a cycle after the scalar
    output logic                       settled_o,  // the sums are complete from the next cycle

    input  logic                          turn_i,   // shows the next slice, and spoils this one
    input  logic                          clear_i,
    output logic [Lanes-1:0][SumBits-1:0] sums_o
);

  localparam bit Rotates = Modulus == 2 ** Bits - 1;
  localparam int unsigned Digits = (Bits + 1) / 2;
  localparam int unsigned Pairs = (Digits + 1) / 2;
  localparam int unsigned TermBits = Rotates ? Bits : Bits + 4;
  localparam int unsigned PairBits = Rotates ? Bits + 1 : Bits + 4;
  localparam int unsigned ProductBits = Rotates ? Bits + $clog2(Digits) : 2 * Bits;

  typedef logic [TermBits-1:0] term_t;
  typedef logic [PairBits-1:0] pair_t;
  typedef logic [ProductBits-1:0] product_t;

  function automatic term_t shifted(term_t value, int unsigned places);
    return Rotates ? value << places | value >> (Bits - places) : value << places;
  endfunction

  function automatic term_t tripled(term_t value);
    logic [TermBits:0] sum = {1'b0, value} + {1'b0, shifted(value, 1)};
    return sum[TermBits-1:0] + term_t'(Rotates && sum[TermBits]);
  endfunction

  logic [3:1] valid_q;
  term_t single_q, triple_q;
  term_t multiples[2*Pairs][4];
  pair_t pairs_q[Lanes][Pairs];
  product_t products_q[Lanes];
  logic [SumBits-1:0] sums_q[Slices][Lanes];

  // Without rotation a pair's own weight is left for the next cycle, which keeps the pair narrow.
  always_comb begin
    for (int digit = 0; digit < 2 * Pairs; digit++) begin
      int unsigned places;
      places = 2 * (Rotates ? digit : digit % 2);
      multiples[digit][0] = '0;
      multiples[digit][1] = shifted(single_q, places);
      multiples[digit][2] = shifted(single_q, places + 1);
      multiples[digit][3] = shifted(triple_q, places);
    end
  end

  function automatic pair_t term(logic [Bits-1:0] entry, int unsigned digit);
    logic [1:0] value = 2'(entry >> 2 * digit);
    term_t odd = value[1] ? multiples[digit][3] : multiples[digit][1];
    term_t even = value[1] ? multiples[digit][2] : multiples[digit][0];
    return value[0] ? pair_t'(odd) : pair_t'(even);
  endfunction

  function automatic product_t product(pair_t pairs[Pairs]);
    product = '0;
    for (int pair = 0; pair < Pairs; pair++) begin
      product += product_t'(pairs[pair]) << (Rotates ? 0 : 4 * pair);
    end
  endfunction

  always_ff @(posedge clk_i) begin
    valid_q  <= rst_i ? '0 : {valid_q[2:1], valid_i};
    single_q <= term_t'(scalar_i);
    triple_q <= tripled(term_t'(scalar_i));
  end

  always_ff @(posedge clk_i) begin
    if (valid_q[3] || turn_i) begin
      for (int lane = 0; lane < Lanes; lane++) begin
        for (int slice = 1; slice < Slices; slice++) sums_q[slice-1][lane] <= sums_q[slice][lane];
        sums_q[Slices-1][lane] <= sums_q[0][lane] + SumBits'(products_q[lane]);
      end
    end
    if (rst_i || clear_i) sums_q <= '{default: '0};

    if (valid_q[2] || wipe_i) begin
      for (int lane = 0; lane < Lanes; lane++) products_q[lane] <= product(pairs_q[lane]);
    end

    if (valid_q[1] || wipe_i) begin
      for (int lane = 0; lane < Lanes; lane++) begin
        for (int pair = 0; pair < Pairs; pair++) begin
          pairs_q[lane][pair] <= term(entries_i[lane], 2 * pair) +
              term(entries_i[lane], 2 * pair + 1);
        end
      end
    end
  end

  assign settled_o = valid_q[2:1] == 0;

  always_comb begin
    for (int lane = 0; lane < Lanes; lane++) sums_o[lane] = sums_q[0][lane];
  end

endmodule
