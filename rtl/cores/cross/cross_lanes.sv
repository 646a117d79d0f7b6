// Multiplies a slice of a matrix row by one scalar, and adds it to the sums of its columns.
//
//   cycle 0   the scalar's multiples are formed, once for each group of lanes
//   cycle 1   each two bits of an entry select one of four multiples; terms add in pairs
//   cycle 2   the pairs add
//   cycle 3   the sums take the product, unreduced. In the last row the totals take it instead, and
//             the sums return to zero for the next vector
//
// The multiples are 0, 1, 2 and 3 times the scalar. But modulo 2^Bits - 1, where a shift is a
// rotation and a negative is a complement, they are -1, 0, 1 and 2 times it: a term's bit then
// depends on only four others. The entries must have entry_offset() added, which makes up for that.
//
// A row longer than the lanes takes several slices, whose sums form a ring that turns once for each.
// Holding the reset fills the totals with products, so they are clean once the inputs are.
module cross_lanes #(
    parameter  int unsigned Modulus = 127,
    parameter  int unsigned Lanes   = 8,
    parameter  int unsigned Slices  = 1,
    parameter  int unsigned SumBits = 16,
    localparam int unsigned Bits    = $clog2(Modulus)
) (
    input logic clk_i,
    input logic rst_i,

    input logic                       valid_i,
    input logic                       last_row_i,
    input logic [ Bits-1:0]           scalar_i,
    input logic [Lanes-1:0][Bits-1:0] entries_i,   // a cycle after the scalar

    input  logic                          turn_i,   // shows the next slice, two cycles later
    output logic [Lanes-1:0][SumBits-1:0] totals_o
);

  localparam bit Rotates = Modulus == 2 ** Bits - 1;
  localparam int unsigned GroupLanes = 12;
  localparam int unsigned Groups = (Lanes + GroupLanes - 1) / GroupLanes;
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

  logic [3:1] valid_q;
  logic [2:1] last_row_q;
  logic was_reset_q, restarts_q, totals_move_q;
  logic [Groups-1:0][Bits-1:0] single_q;
  term_t triple_q;
  term_t multiples[Groups][2*Pairs][4];
  pair_t pairs_q[Lanes][Pairs];
  product_t products_q[Lanes];
  logic [SumBits-1:0] sums_d[Lanes], sums_q[Slices][Lanes], totals_q[Slices][Lanes];

  copied_register #(
      .Width (Bits),
      .Copies(Groups)
  ) u_single (
      .clk_i,
      .data_i  (scalar_i),
      .copies_o(single_q)
  );

  // Without rotation a pair's own weight is left for the next cycle, which keeps the pair narrow.
  for (genvar group = 0; group < Groups; group++) begin : gen_group
    always_comb begin
      for (int digit = 0; digit < 2 * Pairs; digit++) begin
        int unsigned places;
        term_t once, twice;
        places = 2 * (Rotates ? digit : digit % 2);
        once   = shifted(term_t'(single_q[group]), places);
        twice  = shifted(term_t'(single_q[group]), places + 1);
        if (Rotates && digit < Bits / 2) multiples[group][digit] = '{~once, '0, once, twice};
        else multiples[group][digit] = '{'0, once, twice, shifted(triple_q, places)};
      end
    end
  end

  function automatic pair_t term(int unsigned lane, int unsigned digit);
    logic [1:0] value = 2'(entries_i[lane] >> 2 * digit);
    term_t choices[4] = multiples[lane/GroupLanes][digit];
    term_t odd = value[1] ? choices[3] : choices[1];
    term_t even = value[1] ? choices[2] : choices[0];
    return value[0] ? pair_t'(odd) : pair_t'(even);
  endfunction

  function automatic product_t product(pair_t pairs[Pairs]);
    product = '0;
    for (int pair = 0; pair < Pairs; pair++) begin
      product += product_t'(pairs[pair]) << (Rotates ? 0 : 4 * pair);
    end
  endfunction

  // Each of these commands reaches every lane, so it is decided a cycle early.
  always_ff @(posedge clk_i) begin : commands
    valid_q <= rst_i ? '0 : {valid_q[2:1], valid_i};
    last_row_q <= {last_row_q[1], valid_i && last_row_i && !rst_i};
    was_reset_q <= rst_i;
    restarts_q <= rst_i || (valid_q[2] && last_row_q[2]);
    totals_move_q <= rst_i || (valid_q[2] && last_row_q[2]) || turn_i;
  end

  always_ff @(posedge clk_i) begin : multiply
    triple_q <= Rotates ? '0 : term_t'(scalar_i) + shifted(term_t'(scalar_i), 1);
    for (int lane = 0; lane < Lanes; lane++) begin
      products_q[lane] <= product(pairs_q[lane]);
      for (int pair = 0; pair < Pairs; pair++) begin
        pairs_q[lane][pair] <= term(lane, 2 * pair) + term(lane, 2 * pair + 1);
      end
    end
  end

  always_comb begin
    for (int lane = 0; lane < Lanes; lane++) begin
      sums_d[lane] = sums_q[0][lane] + SumBits'(products_q[lane]);
    end
  end

  always_ff @(posedge clk_i) begin : accumulate
    for (int lane = 0; lane < Lanes; lane++) begin
      for (int slice = 1; slice < Slices; slice++) begin
        if (valid_q[3]) sums_q[slice-1][lane] <= sums_q[slice][lane];
        if (was_reset_q) sums_q[slice-1][lane] <= '0;
        if (totals_move_q) totals_q[slice-1][lane] <= totals_q[slice][lane];
      end
      if (valid_q[3]) sums_q[Slices-1][lane] <= sums_d[lane];
      if (restarts_q) sums_q[Slices-1][lane] <= '0;
      if (totals_move_q) totals_q[Slices-1][lane] <= sums_d[lane];
    end
  end

  always_comb begin
    for (int lane = 0; lane < Lanes; lane++) totals_o[lane] = totals_q[0][lane];
  end

endmodule
