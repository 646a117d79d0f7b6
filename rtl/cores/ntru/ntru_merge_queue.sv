// A queue whose head is a register. A word can be there three cycles after its push.
//
// It holds Depth - 1 words besides the two on their way to the head, and only an assertion guards
// that. During a wipe, which must also hold clear_i, word_i is written to one place after another.
module ntru_merge_queue
  import wipe_pkg::*;
#(
    parameter int unsigned Bits  = 33,
    parameter int unsigned Depth = 16   // a power of two
) (
    input logic  clk_i,
    input logic  clear_i,
    input wipe_t wipe_i,

    input logic            push_i,
    input logic [Bits-1:0] word_i,

    output logic            valid_o,
    output logic [Bits-1:0] head_o,
    input  logic            pop_i
);

  if (Depth != 2 ** $clog2(Depth)) begin : gen_bad_depth
    $error("ntru_merge_queue: Depth must be a power of two");
  end

  logic [Bits-1:0] fetched;
  logic [$clog2(Depth)-1:0] write_q, read_q;
  logic has_fetched_q, advance, fetch;

  assign advance = pop_i || !valid_o;

  // A wipe empties the queue anyway. Naming it here spares the memory's enable one more gate.
  assign fetch   = advance || !has_fetched_q || wipe_i.active;

  wipeable_ram #(
      .Width(Bits),
      .Depth(Depth)
  ) u_ram (
      .clk_i,
      .wipe_i,
      .write_i(push_i),
      .write_addr_i(write_q),
      .write_data_i(word_i),
      .read_i(fetch),
      .read_addr_i(read_q),
      .read_data_o(fetched)
  );

  always_ff @(posedge clk_i) begin
    if (push_i) write_q <= write_q + 1'b1;
    if (fetch && read_q != write_q) read_q <= read_q + 1'b1;
    if (fetch) has_fetched_q <= read_q != write_q;
    if (advance) {valid_o, head_o} <= {has_fetched_q, fetched};
    if (clear_i) {write_q, read_q, has_fetched_q, valid_o} <= '0;
  end

  logic overflows;
  assign overflows = push_i && write_q + 1'b1 == read_q && !fetch;

  never_overflows :
  assert property (@(posedge clk_i) disable iff (clear_i) !overflows);

endmodule
