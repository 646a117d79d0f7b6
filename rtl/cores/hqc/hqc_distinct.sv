// Makes distinct positions of candidates, by comparing each with all that were chosen before it.
//
//   Take      a candidate
//   Compare   it with a row of Banks chosen positions a cycle. Each row is read a cycle ahead
//   Decide    a repeat is dropped, or with replace_i becomes its own index i
//
// Indices count down to 0. The comparison's time depends only on how many positions are chosen, and
// with replace_i a repeat takes no longer than any other candidate.
module hqc_distinct
  import hqc_pkg::*;
#(
    parameter int unsigned MaxWeight = 75,
    parameter int unsigned Bits      = 15,  // of a position that can be set
    parameter int unsigned Banks     = 8
) (
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    input logic    start_i,
    input weight_t weight_i,
    input logic    replace_i,

    input  logic      valid_i,
    output logic      ready_o,
    input  position_t candidate_i,

    output logic      valid_o,
    input  logic      ready_i,
    output position_t position_o,
    output logic      last_o,

    output logic busy_o
);

  if (Banks < 2 || Banks > MaxWeight || Banks != 2 ** $clog2(Banks)) begin : gen_bad_banks
    $error("hqc_distinct: Banks must be a power of two, from 2 to MaxWeight");
  end

  // A power of two, so that no address needs a check of its range.
  localparam int unsigned Rows = 2 ** $clog2(MaxWeight / Banks + 1);

  typedef enum logic [1:0] {
    Idle,
    Take,
    Compare,
    Decide
  } phase_e;

  typedef struct packed {
    logic [$clog2(Rows)-1:0]  row;
    logic [$clog2(Banks)-1:0] bank;
  } slot_t;

  phase_e phase_q;
  weight_t index_q;
  position_t candidate_q;
  slot_t free_q;  // the first slot that holds no position
  logic [$clog2(Rows)-1:0] row_q, read_row_q;
  logic [Banks-1:0] is_equal, is_filled, found_q;
  logic takes, is_last_row, repeats, decides, chooses, stores_q;

  // The first row is read as a candidate is taken, so it must not be changing then.
  assign ready_o = phase_q == Take && !(stores_q && free_q.row == '0);
  assign takes = valid_i && ready_o;
  assign busy_o = phase_q != Idle || valid_o;
  assign is_last_row = row_q == free_q.row;
  assign is_filled = is_last_row ? ~({Banks{1'b1}} << free_q.bank) : '1;
  assign repeats = found_q != '0;
  assign decides = phase_q == Decide && !valid_o;
  assign chooses = decides && (replace_i || !repeats);

  for (genvar b = 0; b < Banks; b++) begin : gen_bank
    (* ram_style = "distributed" *)logic [Bits-1:0] chosen_q[Rows];
    logic [Bits-1:0] read_q;

    always_ff @(posedge clk_i) begin
      if (stores_q && 32'(free_q.bank) == b) chosen_q[free_q.row] <= position_o[Bits-1:0];
      read_q <= chosen_q[read_row_q];
    end

    assign is_equal[b] = read_q == candidate_q[Bits-1:0];
  end

  always_ff @(posedge clk_i) begin : compare
    if (phase_q == Take) begin
      candidate_q <= position_t'(candidate_i[Bits-1:0]);
      row_q <= '0;
      found_q <= '0;
    end
    if (phase_q == Compare) begin
      row_q   <= row_q + 1'b1;
      found_q <= found_q | (is_equal & is_filled);
    end
    read_row_q <= takes || phase_q == Compare ? read_row_q + 1'b1 : '0;
    if (wipe_i) {candidate_q, row_q, found_q} <= '0;
  end

  // A position is stored in the cycle after it is chosen. A wipe stores zero in every slot.
  always_ff @(posedge clk_i) begin : choose
    if (decides) begin
      position_o <= repeats ? position_t'(index_q) : candidate_q;
      last_o <= index_q == 0;
    end
    valid_o  <= !rst_i && (chooses || (valid_o && !ready_i));
    stores_q <= (!rst_i && chooses) || wipe_i;
    if (stores_q) begin
      free_q  <= free_q + 1'b1;
      index_q <= index_q - 1'b1;
    end
    if (start_i) index_q <= weight_i - 1'b1;
    if (start_i || (rst_i && !wipe_i)) free_q <= '0;
    if (rst_i) {position_o, last_o, index_q} <= '0;
  end

  always_ff @(posedge clk_i) begin : control
    if (takes) phase_q <= Compare;
    if (phase_q == Compare && is_last_row) phase_q <= Decide;
    if (decides) phase_q <= chooses && index_q == 0 ? Idle : Take;
    if (start_i) phase_q <= Take;
    if (rst_i) phase_q <= Idle;
  end

  vectors_never_overlap :
  assert property (@(posedge clk_i) disable iff (rst_i) !(start_i && busy_o));

  // Only the bits that can be set are kept.
  logic unused;
  assign unused = candidate_i[15];

endmodule
