// One schoolbook array that gives both a 16 x 16 carryless product and a 12 x 12 integer product.
//
//   cycle 0   full adders fold the rows of partial products into one, setting their carries aside
//   cycle 1   carryless_o holds that row; the carries are added up
//   cycle 2   ... and added to it
//   cycle 3   integer_o holds the product of the low 12 bits
//
// A full adder's sum is the XOR of its inputs. So while no carry rejoins the sums, they are the
// carryless product, and the integer product is that plus the carries. Both products come from the
// same ANDs and XORs, with no mode bit in the array.
module phoenix_agile_multiplier (
    input  logic        clk_i,
    input  logic [15:0] a_i,
    input  logic [15:0] b_i,
    output logic [30:0] carryless_o,
    output logic [23:0] integer_o
);

  typedef logic [23:0] row_t;

  typedef struct packed {
    row_t carries;
    row_t sums;
  } adders_t;

  function automatic adders_t full_adders(row_t x, row_t y, row_t z);
    return '{sums: x ^ y ^ z, carries: (x & y | x & z | y & z) << 1};
  endfunction

  row_t rows[12];
  adders_t first[4], second, third;
  logic [30:0] border;  // the partial products of the top four bits, which never carry
  row_t sums_q, low_q, high_q, late_q, early_q, rest_q;

  always_comb begin
    for (int i = 0; i < 12; i++) rows[i] = {12'b0, a_i[11:0] & {12{b_i[i]}}} << i;
    for (int i = 0; i < 4; i++) first[i] = full_adders(rows[3*i], rows[3*i+1], rows[3*i+2]);
    second = full_adders(first[0].sums, first[1].sums, first[2].sums);
    third  = full_adders(second.sums, first[3].sums, '0);
    border = phoenix_field_pkg::carryless(a_i, b_i & 16'hf000);
    border ^= phoenix_field_pkg::carryless(a_i & 16'hf000, b_i & 16'h0fff);
  end

  always_ff @(posedge clk_i) begin
    carryless_o <= 31'(third.sums) ^ border;
    sums_q <= third.sums;
    low_q <= first[0].carries + first[1].carries;
    high_q <= first[2].carries + first[3].carries;
    late_q <= second.carries + third.carries;

    early_q <= low_q + high_q;
    rest_q <= sums_q + late_q;

    integer_o <= early_q + rest_q;
  end

endmodule
