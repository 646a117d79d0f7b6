// The Reed-Solomon decoder: ePIBMA's array of 2t + 1 slots, folded onto four cells.
//
// Slot i holds delta[i] and theta[i]. A pass updates every slot, in t/2 + 1 cycles:
//
//   Syndromes  n1 passes   delta[i] <= delta[i] alpha^-(i + 1) + the next symbol, by Horner's rule
//   Locator    2t passes   delta[i] <= gamma delta[i + 1] + delta[0] theta[i], with no inversion
//   Search     k passes    delta[i] <= delta[i] alpha^i, and theta[i] likewise: Chien's search
//
// In Locator the polynomials Lambda and B grow down from slot 2t as the syndromes are spent, and
// end in slots 0 and up. Symbols come lowest first, which makes byte n1 - 1 - j's root alpha^j, so
// the search meets the message first and ends there. No count depends on the errors.
module hqc_rs_decoder
  import hqc_pkg::*;
  import hqc_rs_pkg::*;
#(
    parameter bit Spec = 0
) (
    input logic   clk_i,
    input logic   rst_i,
    input logic   wipe_i,
    input level_t level_i,

    input logic  valid_i,  // at least 16 cycles apart, and not before the last message has left
    input byte_t symbol_i,

    output logic  valid_o,
    input  logic  ready_i,
    output word_t message_o,

    output logic busy_o
);

  turn_t turn;
  turn_t [3:1] turns_q;  // by cycle
  phase_e phase_q;
  logic [6:0] pass_q, last_pass;
  row_t row_q;
  logic running_q, received_q, swap_q, correcting;
  logic [6:0] slack_q;  // signed: the pass less twice Lambda's length
  byte_t symbol_q, gamma_q, discrepancy_q, lowest_q;
  byte_t [Cells-1:0] deltas, above, xs, ys, results;

  // Only slot 0's new value is needed before the next pass reads it.
  logic unused_results;
  assign unused_results = ^results[Cells-1:1];

  assign turn = '{running_q, phase_q, pass_q, row_q, row_q == row_t'(t_of(level_i) / 2)};
  assign above = {turns_q[1].ends ? 8'h00 : deltas[0], deltas[Cells-1:1]};
  assign busy_o = running_q || turns_q[1].valid || turns_q[2].valid || correcting;

  always_comb begin
    case (phase_q)
      Syndromes: last_pass = 7'(n1_of(level_i) - 1);
      Locator:   last_pass = 7'(2 * t_of(level_i) - 1);
      default:   last_pass = 7'(k_of(level_i) - 1);
    endcase
  end

  always_ff @(posedge clk_i) begin : count
    if (running_q) row_q <= turn.ends ? '0 : row_q + 1'b1;
    if (running_q && turn.ends) begin
      pass_q <= pass_q + 1'b1;
      running_q <= phase_q != Syndromes;
      if (pass_q == last_pass) begin
        pass_q <= '0;
        phase_q <= phase_q == Syndromes ? Locator : phase_q == Locator ? Search : Syndromes;
        running_q <= phase_q != Search;
      end
    end
    if (valid_i) {running_q, symbol_q} <= {1'b1, symbol_i};
    received_q <= valid_i;
    turns_q <= {turns_q[2:1], turn};
    if (rst_i) begin
      {running_q, received_q, pass_q, row_q, turns_q} <= '0;
      phase_q <= Syndromes;
    end
    // In reset the cells compute symbol_q, so a wipe need only have them write it to every row.
    if (wipe_i) begin
      symbol_q <= '0;
      pass_q <= pass_q + 1'b1;
      turns_q[3].valid <= 1'b1;
      turns_q[3].row <= row_t'(pass_q);
    end
  end

  // Once the locator is known, the discrepancy's place holds Lambda_0.
  always_ff @(posedge clk_i) begin : berlekamp_massey
    if (turns_q[3].valid && turns_q[3].row == 0) lowest_q <= results[0];
    if (running_q && row_q == 0) begin
      automatic logic swap = phase_q == Locator && lowest_q != 0 && !slack_q[6];
      discrepancy_q <= lowest_q;
      swap_q <= swap;
      slack_q <= swap ? ~slack_q : slack_q + 1'b1;
      if (swap_q) gamma_q <= discrepancy_q;
      if (phase_q == Syndromes) {gamma_q, slack_q} <= {8'h01, 7'h00};
    end
    if (wipe_i) {lowest_q, discrepancy_q, swap_q, slack_q, gamma_q} <= '0;
  end

  for (genvar c = 0; c < Cells; c++) begin : gen_cell
    hqc_rs_cell #(
        .Column(c),
        .Spec  (Spec)
    ) u_cell (
        .clk_i,
        .level_i,
        .turns_i({turns_q, turn}),
        .symbol_i(symbol_q),
        .gamma_i(gamma_q),
        .discrepancy_i(discrepancy_q),
        .swap_i(swap_q),
        .delta_o(deltas[c]),
        .next_delta_i(above[c]),
        .x_o(xs[c]),
        .y_o(ys[c]),
        .result_o(results[c])
    );
  end

  hqc_rs_corrector #(
      .Spec(Spec)
  ) u_corrector (
      .received_i(received_q || wipe_i),
      .index_i(5'(pass_q - 7'(2 * t_of(level_i)))),
      .symbol_i(symbol_q),
      .searching_i(turns_q[2].valid && turns_q[2].phase == Search),
      .first_row_i(turns_q[2].row == 0),
      .last_row_i(turns_q[2].ends),
      .lambda_i(xs),
      .b_i(ys),
      .gamma_i(gamma_q),
      .lambda_0_i(discrepancy_q),
      .busy_o(correcting),
      .*
  );

  symbols_come_between_passes :
  assert property (@(posedge clk_i) disable iff (rst_i) !valid_i || !running_q || turn.ends);

  logic takes_symbols;
  assign takes_symbols = phase_q == Syndromes && !valid_o;

  symbols_wait_for_the_last_message :
  assert property (@(posedge clk_i) disable iff (rst_i) !valid_i || takes_symbols);

endmodule
