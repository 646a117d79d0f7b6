// Walks through the program and unrolls its loops, a step a cycle.
//
//   read    the step at position_q goes to a register
//   count   a step of a loop's body gets its item; OpFor and OpNext move the counters, and are dropped
//
// A loop jumps back as its body's last step is counted, so the OpNext that is being read meanwhile
// fills the gap. Loops have fixed lengths of at least two, so nothing here waits for data. After
// OpEnter and OpFinish only empty steps follow until that step is done, since later ones may look
// up what it waits for.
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

  // How often a loop jumps back, if it takes `extra` turns more than it has items.
  function automatic index_t jumps_of(range_e range, int unsigned extra);
    case (range)
      EachRound: return index_t'(Rounds.t + extra - 1);
      EachHiddenRound: return index_t'(Rounds.t - Rounds.w + extra - 1);
      EachParentDown, EachParentUp: return index_t'(Parents + extra - 1);
      default: return index_t'(Rounds.slots + extra - 1);
    endcase
  endfunction

  logic running_q, waiting_q, fetching, ends_body, ends_body_q;
  logic [7:0] entry, position_d, position_q, lookup_q, body_q;
  step_t step, step_q;
  range_e range_q;
  index_t jumps_q, early_q, late_q;  // late_q starts below zero in a loop with early steps
  logic last_turn_q, early_done_q, late_begun, is_due;

  cross_program #(
      .Flat(is_flat(Set)),
      .Ops (Ops)
  ) u_program (
      .call_i,
      .entry_o(entry),
      .position_i(lookup_q),
      .step_o(step),
      .ends_body_o(ends_body)
  );

  assign fetching = running_q && !waiting_q;
  assign late_begun = !late_q[$bits(index_t)-1];
  assign is_due = step_q.early ? !early_done_q : late_begun;

  always_comb begin
    position_d = ends_body_q && !last_turn_q ? body_q : position_q - 1'b1;
    if (!advance_i || !fetching) position_d = position_q;
    if (!running_q) position_d = entry;
  end

  // The program has its own copy, or synthesis would build it on the counter's carry chain.
  copied_register #(
      .Width (8),
      .Copies(2)
  ) u_position (
      .clk_i,
      .data_i  (position_d),
      .copies_o({position_q, lookup_q})
  );

  always_ff @(posedge clk_i) begin : read
    if (advance_i && fetching) begin
      {step_q, ends_body_q} <= {step, ends_body};
      if (step_q.op inside {OpEnter, OpFinish}) waiting_q <= 1'b1;
      if (step_q.op == OpFinish) running_q <= 1'b0;
    end
    if (resume_i) waiting_q <= 1'b0;
    if (!running_q) begin
      {step_q, ends_body_q} <= '0;
      running_q <= called_i && !waiting_q;
    end
    if (rst_i) {running_q, waiting_q} <= '0;
  end

  always_ff @(posedge clk_i) begin : count
    if (advance_i) begin
      step_o <= step_q;
      step_o.range <= range_q;
      if (!fetching || !is_due || step_q.op inside {OpFor, OpNext}) step_o.op <= OpNone;
      index_o <= step_q.early ? early_q : range_q == EachParentUp ? jumps_q : late_q;
    end
    if (advance_i && fetching && step_q.op == OpFor) begin
      body_q <= position_q;
      range_q <= step_q.range;
      jumps_q <= step_q.early ? jumps_of(step_q.range, Lead) : jumps_of(step_q.range, 0);
      late_q <= step_q.early ? -index_t'(Lead) : '0;
      {early_q, early_done_q, last_turn_q} <= '0;
    end
    if (advance_i && fetching && step_q.op == OpNext) begin
      early_q <= early_q + 1'b1;
      late_q <= late_q + 1'b1;
      jumps_q <= jumps_q - 1'b1;
      last_turn_q <= jumps_q == 1;
      if (jumps_q == index_t'(Lead)) early_done_q <= 1'b1;
    end
    if (rst_i) begin
      step_o.op <= OpNone;
      range_q <= EachRound;
      {body_q, jumps_q, early_q, late_q, early_done_q, last_turn_q} <= '0;
    end
  end

endmodule
