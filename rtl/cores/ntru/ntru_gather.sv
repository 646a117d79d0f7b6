// Gathers words of Width items into fours, which are valid a cycle after their last word.
module ntru_gather #(
    parameter int unsigned Bits  = 2,
    parameter int unsigned Width = 1   // 1, 2 or 4
) (
    input logic clk_i,
    input logic rst_i,

    input logic                       push_i,
    input logic [Width-1:0][Bits-1:0] word_i,

    output logic                 valid_o,
    output logic [3:0][Bits-1:0] four_o
);

  logic [1:0] count_q;

  always_ff @(posedge clk_i) begin
    if (push_i) begin
      four_o  <= (4 * Bits)'({word_i, four_o} >> (Width * Bits));
      count_q <= count_q + 2'(Width);
    end
    if (rst_i) {count_q, four_o} <= '0;
    valid_o <= !rst_i && push_i && count_q == 2'(4 - Width);
  end

endmodule
