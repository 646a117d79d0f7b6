// Walks through the program and unrolls its loops, a step a cycle.
//
// Loops have fixed lengths, so nothing here waits for data. After OpEnter and OpFinish only empty
// steps follow until that step is done, since later ones may look up what it waits for.
module cross_fetch
  import cross_set_pkg::*;
  import cross_pkg::*;
#(
    parameter int unsigned Set = 0,
    parameter int unsigned Ops = 0
) (
    input logic clk_i,
    input logic rst_i,

    input logic  called_i,
    input call_e call_i,
    input logic  resume_i,  // an OpEnter or an OpFinish is done

    input  logic   advance_i,
    output step_t  step_o,     // its range is that of the loop around it
    output index_t index_o
);

  localparam rounds_t Rounds = rounds_of(Set);
  localparam int unsigned Parents = inner_nodes(Set, Rounds.t);

  function automatic index_t last_of(range_e range);
    case (range)
      EachRound: return index_t'(Rounds.t - 1);
      EachHiddenRound: return index_t'(Rounds.t - Rounds.w - 1);
      EachParentDown, EachParentUp: return index_t'(Parents - 1);
      default: return index_t'(Rounds.slots - 1);
    endcase
  endfunction

  logic running_q, waiting_q, fetching, leads_q, is_due;
  logic [7:0] entry, position_q, body_q;
  step_t  step;
  range_e range_q;
  index_t early_q, late_q, last;  // late_q starts below zero in a loop with early steps
  logic early_done_q, backwards;

  cross_program #(
      .Flat(is_flat(Set)),
      .Ops (Ops)
  ) u_program (
      .call_i,
      .entry_o(entry),
      .position_i(position_q),
      .step_o(step)
  );

  assign fetching = running_q && !waiting_q;
  assign last = last_of(range_q);
  assign backwards = range_q == EachParentUp;
  assign is_due = step.early ? !early_done_q : !leads_q || early_q >= index_t'(Lead);

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      step_o <= step;
      step_o.range <= range_q;
      if (!fetching || !is_due) step_o.op <= OpNone;
      index_o <= step.early ? early_q : backwards ? last - late_q : late_q;
    end

    if (advance_i && fetching) begin
      position_q <= position_q - 1'b1;
      if (step.op == OpFor) begin
        body_q <= position_q - 1'b1;
        range_q <= step.range;
        leads_q <= step.early;
        early_q <= '0;
        early_done_q <= 1'b0;
        late_q <= step.early ? -index_t'(Lead) : '0;
      end
      if (step.op == OpNext) begin
        early_q <= early_q + 1'b1;
        late_q  <= late_q + 1'b1;
        if (early_q == last) early_done_q <= 1'b1;
        if (late_q == last) leads_q <= 1'b0;
        else position_q <= body_q;
      end
      if (step.op == OpEnter || step.op == OpFinish) waiting_q <= 1'b1;
      if (step.op == OpFinish) running_q <= 1'b0;
    end

    if (resume_i) waiting_q <= 1'b0;
    if (called_i && !running_q && !waiting_q) begin
      running_q  <= 1'b1;
      position_q <= entry;
    end

    if (rst_i) begin
      running_q <= 1'b0;
      waiting_q <= 1'b0;
      leads_q <= 1'b0;
      step_o.op <= OpNone;
      range_q <= EachRound;
      {position_q, body_q, early_q, late_q, early_done_q} <= '0;
    end
  end

endmodule
