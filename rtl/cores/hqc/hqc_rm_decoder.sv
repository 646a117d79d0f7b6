// The Reed-Muller decoder: a 128-point Hadamard transform of the votes, and its greatest value.
//
// A word is 16 rows of 8 columns, and passes a row a cycle. Four stages pair rows and three pair
// columns. Nothing stalls, and symbols leave at least 16 cycles apart.
module hqc_rm_decoder
  import hqc_pkg::*;
#(
    parameter level_t MaxLevel = 0,
    parameter bit     Spec     = 0
) (
    input logic   clk_i,
    input logic   rst_i,
    input logic   wipe_i,
    input level_t level_i,

    input  logic  valid_i,
    output logic  ready_o,
    input  word_t word_i,

    output logic  valid_o,
    output byte_t symbol_o,

    output logic busy_o
);

  localparam int unsigned MaxCopies = copies_of(MaxLevel);
  localparam int unsigned VoteWidth = $clog2(MaxCopies + 1) + 1;

  logic [4:0] valid;  // these two by stage
  logic [4:0][3:0] row;
  logic [7:0][VoteWidth-1:0] votes;
  logic transformed;
  logic [3:0] transformed_row;

  assign busy_o = |valid || transformed || valid_o;

  hqc_rm_votes #(
      .MaxCopies(MaxCopies),
      .Spec(Spec)
  ) u_votes (
      .valid_o(valid[0]),
      .row_o  (row[0]),
      .votes_o(votes),
      .*
  );

  // Every vote is odd, so the first stage's values are even, and are halved.
  for (genvar s = 0; s < 4; s++) begin : gen_rows
    localparam int unsigned Width = s == 0 ? VoteWidth : VoteWidth + s - 1;

    logic [7:0][Width-1:0] earlier;
    logic [7:0][  Width:0] values;

    for (genvar j = 0; j < 8; j++) begin : gen_column
      if (s == 0) begin : gen_votes
        assign earlier[j] = votes[j];
      end else begin : gen_chain
        assign earlier[j] = Width'(gen_rows[s-1].values[j] >> (s == 1));
      end
    end

    hqc_hadamard_rows #(
        .Distance(8 >> s),
        .Width(Width)
    ) u_stage (
        .clk_i,
        .rst_i,
        .valid_i(valid[s]),
        .row_i(row[s]),
        .values_i(earlier),
        .valid_o(valid[s+1]),
        .row_o(row[s+1]),
        .values_o(values)
    );
  end

  for (genvar s = 0; s < 3; s++) begin : gen_columns
    localparam int unsigned Width = VoteWidth + 3 + s;

    logic [7:0][Width-1:0] earlier;
    logic [7:0][  Width:0] values_q;

    if (s == 0) begin : gen_first
      assign earlier = gen_rows[3].values;
    end else begin : gen_chain
      assign earlier = gen_columns[s-1].values_q;
    end

    always_ff @(posedge clk_i) begin
      for (int j = 0; j < 8; j++) begin
        automatic logic [Width:0] low = (Width + 1)'(signed'(earlier[j&~(1<<s)]));
        automatic logic [Width:0] high = (Width + 1)'(signed'(earlier[j|1<<s]));
        values_q[j] <= j[s] ? low - high : low + high;
      end
    end
  end

  delay_line #(
      .Width (5),
      .Cycles(3)
  ) u_row (
      .clk_i,
      .rst_i,
      .data_i({valid[4], row[4]}),
      .data_o({transformed, transformed_row})
  );

  hqc_rm_peak #(
      .Width(VoteWidth + 6)
  ) u_peak (
      .clk_i,
      .rst_i,
      .valid_i(transformed),
      .row_i(transformed_row),
      .values_i(gen_columns[2].values_q),
      .valid_o,
      .symbol_o
  );

endmodule
