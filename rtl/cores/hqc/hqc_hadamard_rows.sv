// One stage of the Hadamard transform, between rows that come Distance cycles apart.
//
// The earlier row of a pair becomes the sum. The later becomes later - earlier, the transform's
// value negated, which needs one adder for both and no multiplexer after it.
module hqc_hadamard_rows #(
    parameter int unsigned Distance = 8,  // a power of two
    parameter int unsigned Width    = 3
) (
    input logic clk_i,
    input logic rst_i,

    input logic                  valid_i,
    input logic [3:0]            row_i,
    input logic [7:0][Width-1:0] values_i,

    output logic                valid_o,
    output logic [3:0]          row_o,
    output logic [7:0][Width:0] values_o
);

  logic [2*Distance:1][7:0][Width-1:0] values_q;  // by age
  logic valid, is_later;
  logic [3:0] row;

  // The bit below each operand carries the 1 of a negation in.
  function automatic logic [Width:0] add(logic [Width-1:0] a, logic [Width-1:0] b, logic carry);
    return (Width + 1)'(({a[Width-1], a, 1'b1} + {b[Width-1], b, carry}) >> 1);
  endfunction

  delay_line #(
      .Width (5),
      .Cycles(Distance)
  ) u_row (
      .clk_i,
      .rst_i,
      .data_i({valid_i, row_i}),
      .data_o({valid, row})
  );

  assign is_later = row[$clog2(Distance)];

  always_ff @(posedge clk_i) begin
    values_q <= {values_q[2*Distance-1:1], values_i};
    valid_o <= valid && !rst_i;
    row_o <= row;
    for (int j = 0; j < 8; j++) begin
      values_o[j] <=
          add(values_q[Distance][j], is_later ? ~values_q[2*Distance][j] : values_i[j], is_later);
    end
  end

endmodule
