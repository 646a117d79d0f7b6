// A vector times a stored matrix, an element at a time on both sides.
//
//   accumulate  Rows * Slices cycles   each element scales a row, a slice of it a cycle
//   drain       a cycle a result       each total is picked, reduced, and leaves
//
// One vector drains while the next accumulates. Only its last row waits for the totals to be free.
//
// The identity block of a systematic matrix is not stored. Its elements come as addends: one is
// added to each total, or with Appends, Rows of them follow the totals as further results.
module cross_product
  import cross_set_pkg::*;
  import wipe_pkg::*;
#(
    parameter  int unsigned Modulus   = 127,
    parameter  int unsigned Rows      = 77,              // at least 3
    parameter  int unsigned Columns   = 51,              // above WordElements
    parameter  int unsigned MostLanes = 64,              // a multiple of WordElements
    parameter  bit          Appends   = 0,
    localparam int unsigned Bits      = $clog2(Modulus)
) (
    input logic  clk_i,
    input logic  rst_i,
    input wipe_t wipe_i,

    input logic                         write_i,
    input logic [                  7:0] write_row_i,
    input logic [                  7:0] write_column_i,  // in words
    input logic [WordElements*Bits-1:0] write_word_i,

    input  logic            one_row_less_i,  // a vector ends before the last row
    input  logic            valid_i,
    output logic            ready_o,
    input  logic [Bits-1:0] element_i,

    input  logic            addend_valid_i,
    output logic            addend_ready_o,
    input  logic [Bits-1:0] addend_i,

    input  logic            room_i,     // for nine more results
    output logic            valid_o,
    output logic [Bits-1:0] element_o,
    output logic            busy_o
);

  if (Rows < 3 || Columns <= WordElements || MostLanes % WordElements != 0) begin : gen_bad_shape
    $error("cross_product: needs 3 rows, more columns than a word has, and whole words of lanes");
  end

  // The fewest lanes that need no more slices than MostLanes would.
  localparam int unsigned Slices = ceil_div(Columns, MostLanes);
  localparam int unsigned Banks = ceil_div(words_of(Columns), Slices);
  localparam int unsigned Lanes = Slices == 1 ? Columns : Banks * WordElements;
  localparam int unsigned Results = Appends ? Columns + Rows : Columns;

  localparam int unsigned Top = 2 ** Bits - 1;
  localparam int unsigned LargestProduct = Top * (Modulus == Top ? (Bits + 1) / 2 : Top);
  localparam int unsigned Largest = Rows * LargestProduct + Top;
  localparam int unsigned SumBits = $clog2(Largest + 1);

  typedef logic [$clog2(Rows*Slices)-1:0] address_t;
  typedef logic [$clog2(Slices+1)-1:0] slice_t;
  typedef logic [$clog2(Results)-1:0] position_t;
  typedef logic [$clog2(Lanes+1)-1:0] lane_t;
  typedef logic [SumBits-1:0] sum_t;

  // Accumulate.

  address_t address_q, before_last_row;
  slice_t slice_q;
  logic may_scale, scales, ends_row, in_last_row_q, ends_vector, scaled_q, was_last_row_q;
  logic totals_taken_q, totals_due, has_totals_q, frees_totals, turns;
  logic [Bits-1:0] scalar_q;
  logic [Banks*WordElements-1:0][Bits-1:0] entries;
  sum_t [Lanes-1:0] totals;

  assign may_scale = !(in_last_row_q && totals_taken_q);
  assign scales = may_scale && valid_i;
  assign ends_row = Slices == 1 || slice_q == slice_t'(Slices - 1);
  assign ends_vector = ends_row && in_last_row_q;
  assign ready_o = may_scale && ends_row;
  assign before_last_row = address_t'(one_row_less_i ? (Rows - 2) * Slices - 1 :
                                                       (Rows - 1) * Slices - 1);

  always_ff @(posedge clk_i) begin : accumulate
    if (scales) begin
      slice_q   <= ends_row ? '0 : slice_q + 1'b1;
      address_q <= ends_vector ? '0 : address_q + 1'b1;
      if (ends_row) in_last_row_q <= address_q == before_last_row;
    end
    {scaled_q, was_last_row_q} <= {scales, in_last_row_q};
    scalar_q <= element_i;

    if (scales && ends_vector) totals_taken_q <= 1'b1;
    if (totals_due) has_totals_q <= 1'b1;
    if (frees_totals || rst_i) {totals_taken_q, has_totals_q} <= '0;
    if (rst_i) {address_q, slice_q, in_last_row_q, scaled_q} <= '0;
  end

  cross_matrix #(
      .Modulus(Modulus),
      .Rows(Rows),
      .Columns(Columns),
      .Slices(Slices)
  ) u_matrix (
      .read_addr_i(address_q),
      .entries_o  (entries),
      .*
  );

  cross_lanes #(
      .Modulus(Modulus),
      .Lanes  (Lanes),
      .Slices (Slices),
      .SumBits(SumBits)
  ) u_lanes (
      .clk_i,
      .rst_i,
      .valid_i(scaled_q),
      .last_row_i(was_last_row_q),
      .scalar_i(scalar_q),
      .entries_i(entries[Lanes-1:0]),
      .turn_i(turns),
      .totals_o(totals)
  );

  // A pick reads the totals in the cycle after it, so it may come a cycle before they are there.
  delay_line #(
      .Cycles(3)
  ) u_totals_due (
      .clk_i,
      .rst_i,
      .data_i(scales && ends_vector),
      .data_o(totals_due)
  );

  // Drain. A pick chooses among the lanes of each word, and then among the words.

  position_t position_q;
  lane_t lane_q;
  lane_t [2:1] picked_lane_q;
  logic appending_q, needs_addend, may_pick, picks, ends_slice, ends_totals, ends_results;
  logic [3:1] picked_q;
  logic [2:1] appended_q;
  logic [3:1][Bits-1:0] addend_q;
  sum_t [Banks-1:0][WordElements-1:0] total_words;
  sum_t [Banks-1:0] word_choice_q;
  sum_t total_q;

  assign needs_addend = appending_q || !Appends;
  assign may_pick = room_i && (has_totals_q || appending_q);
  assign picks = may_pick && (addend_valid_i || !needs_addend);
  assign addend_ready_o = may_pick && needs_addend;
  assign ends_slice = lane_q == lane_t'(Lanes - 1);
  assign ends_totals = position_q == position_t'(Columns - 1);
  assign ends_results = position_q == position_t'(Results - 1);
  assign frees_totals = picks && ends_totals;
  assign turns = Slices > 1 && picks && ends_slice && !appending_q;
  assign total_words = (Banks * WordElements * SumBits)'(totals);
  assign busy_o = scaled_q || totals_taken_q && !has_totals_q || picked_q[1];

  always_ff @(posedge clk_i) begin : drain
    if (picks) begin
      position_q <= ends_results ? '0 : position_q + 1'b1;
      lane_q <= ends_slice || ends_totals || appending_q ? '0 : lane_q + 1'b1;
      appending_q <= Appends && (appending_q ? !ends_results : ends_totals);
    end
    picked_q <= {picked_q[2:1], picks};
    picked_lane_q <= {picked_lane_q[1], lane_q};
    appended_q <= {appended_q[1], appending_q};
    addend_q <= {addend_q[2:1], needs_addend ? addend_i : Bits'(0)};

    for (int i = 0; i < Banks; i++) word_choice_q[i] <= total_words[i][picked_lane_q[1][1:0]];
    total_q <= appended_q[2] ? '0 : word_choice_q[32'(picked_lane_q[2])/WordElements];
    if (rst_i) {position_q, lane_q, appending_q, picked_q} <= '0;
  end

  cross_reducer #(
      .Modulus(Modulus),
      .Largest(Largest)
  ) u_reducer (
      .clk_i,
      .rst_i,
      .valid_i(picked_q[3]),
      .values_i(total_q + SumBits'(addend_q[3])),
      .valid_o,
      .residues_o(element_o)
  );

  logic unused_spare_lanes;
  assign unused_spare_lanes = ^entries[Banks*WordElements-1-:WordElements];

  totals_are_never_overwritten :
  assert property (@(posedge clk_i) disable iff (rst_i) !(totals_due && has_totals_q));

endmodule
