// Runs a call's schedule, and offers each of its words to the mover: an address and a route.
module mlkem_sequencer
  import mlkem_pkg::*;
  import mlkem_step_pkg::*;
  import mlkem_schedule_pkg::*;
#(
    parameter int unsigned MinK = 2,
    parameter int unsigned MaxK = 2
) (
    input logic  clk_i,
    input logic  rst_i,
    input call_t call_i,

    input logic settled_i,  // no word and no digest is on its way

    output logic            valid_o,
    input  logic            ready_i,
    output route_t          route_o,
    output address_t        address_o,
    output logic     [15:0] bytes_o
);

  step_t [2:0][MaxK:MinK] candidates;
  step_t fetched, step_q;
  logic [5:0] next_q;
  logic loaded_q, ended_q, last_q, take, load;

  for (genvar op = 0; op < 3; op++) begin : gen_op
    for (genvar k = MinK; k <= MaxK; k++) begin : gen_rank
      localparam schedule_t Schedule = schedule(op_e'(op), rank_t'(k));

      always_comb begin
        candidates[op][k] = '0;
        for (int i = 0; i < Schedule.count; i++) begin
          if (next_q == 6'(i)) candidates[op][k] |= Schedule.steps[i];
        end
      end
    end
  end

  always_comb begin
    fetched = '0;
    for (int op = 0; op < 3; op++) begin
      for (int k = MinK; k <= MaxK; k++) begin
        if (call_i.op == 2'(op) && call_i.k == 3'(k)) fetched |= candidates[op][k];
      end
    end
  end

  assign valid_o = loaded_q && !step_q.waits && !ended_q;
  assign take = valid_o && ready_i;
  assign load = !loaded_q || (take && last_q);
  assign bytes_o = step_q.bytes;
  assign address_o = step_q.address;

  always_comb begin
    route_o = '{
        source: step_q.route.source,
        sinks: step_q.route.sinks,
        hash: step_q.route.hash,
        chooses: step_q.route.chooses,
        tail: NoTail,
        default: 0
    };
    if (last_q) route_o = step_q.route;
  end

  always_ff @(posedge clk_i) begin
    if (settled_i) step_q.waits <= 1'b0;
    if (take) begin
      step_q.address <= step_q.address + 1'b1;
      step_q.last_word <= step_q.last_word - 1'b1;
      last_q <= step_q.last_word == 8'd1;
    end
    if (load) begin
      step_q <= fetched;
      last_q <= fetched.route.tail == Status;  // the only step of one word
      next_q <= next_q + 1'b1;
    end
    loaded_q <= !rst_i;
    if (take && route_o.ends_call) ended_q <= 1'b1;
    if (rst_i) {next_q, ended_q} <= '0;
  end

endmodule
