// Times a wipe. request_i should also hold the core in reset, which then begins a cycle before
// wipe_o.active and ends a cycle after it.
//
//   cycle 0             request_i rises
//   cycles 1 to Cycles  wipe_o.active, and wipe_o.address counts from 0
//   cycle Cycles + 1    done_o, after which request_i must fall
//
// rst_i ends a wipe within its cycle, so one cycle of it also resets a wipeable_fifo.
module wipe_timer
  import wipe_pkg::*;
#(
    parameter int unsigned Cycles = 256  // from 2 to 2^WipeAddressBits
) (
    input logic clk_i,
    input logic rst_i,

    input  logic  request_i,
    output wipe_t wipe_o,
    output logic  done_o
);

  if (Cycles < 2 || Cycles > 2 ** WipeAddressBits) begin : gen_bad_cycles
    $error("wipe_timer: Cycles must be from 2 to 2^WipeAddressBits");
  end

  localparam int unsigned CountBits = $clog2(Cycles);

  logic [CountBits-1:0] count_q;
  logic active_q, is_last;

  assign is_last = count_q == CountBits'(Cycles - 1);
  assign wipe_o  = '{active: active_q && !rst_i, address: WipeAddressBits'(count_q)};

  always_ff @(posedge clk_i) begin
    active_q <= request_i && !is_last && !done_o;
    count_q  <= active_q ? count_q + 1'b1 : '0;
    done_o   <= active_q && is_last;
    if (rst_i) {active_q, count_q, done_o} <= '0;
  end

  request_outlasts_the_wipe :
  assert property (@(posedge clk_i) disable iff (rst_i) request_i || !(active_q || done_o));

endmodule
