// Finds the transform's value of greatest magnitude, the first on a tie, and names its byte.
//
//   cycle 0        magnitudes
//   cycles 1 to 3  a tree of comparators leaves the best of the row's eight
//   cycle 4        which replaces the best of the earlier rows if it is greater
module hqc_rm_peak
  import hqc_pkg::*;
#(
    parameter int unsigned Width = 9
) (
    input logic clk_i,
    input logic rst_i,

    input logic                  valid_i,
    input logic [3:0]            row_i,
    input logic [7:0][Width-1:0] values_i, // signed; negated once for each set bit of row_i

    output logic  valid_o,
    output byte_t symbol_o
);

  typedef logic [Width-2:0] magnitude_t;

  typedef struct packed {
    magnitude_t magnitude;
    logic       negative;
    logic [2:0] column;
  } entry_t;

  entry_t [15:1] tree_q;  // the children of i are 2i and 2i + 1
  magnitude_t best_q;
  logic valid;
  logic [3:0] row;

  delay_line #(
      .Width (5),
      .Cycles(4)
  ) u_row (
      .clk_i,
      .rst_i,
      .data_i({valid_i, row_i}),
      .data_o({valid, row})
  );

  always_ff @(posedge clk_i) begin
    for (int j = 0; j < 8; j++) begin
      automatic logic negative = values_i[j][Width-1];
      automatic magnitude_t flipped = values_i[j][Width-2:0] ^ {(Width - 1) {negative}};
      tree_q[8+j] <= '{flipped + magnitude_t'(negative), negative, 3'(j)};
    end
    for (int i = 1; i < 8; i++) begin
      tree_q[i] <= tree_q[2*i+1].magnitude > tree_q[2*i].magnitude ? tree_q[2*i+1] : tree_q[2*i];
    end
    if (row == 0 || tree_q[1].magnitude > best_q) begin
      best_q   <= tree_q[1].magnitude;
      symbol_o <= {tree_q[1].negative == ^row, row, tree_q[1].column};
    end
    valid_o <= !rst_i && valid && &row;
  end

endmodule
