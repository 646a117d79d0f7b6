// A credit_fifo that a wipe overwrites, a slot a cycle, and that asserts its own rules.
//
// Every slot takes data_i, which the owner must keep free of secrets meanwhile. rst_i must be high
// during wipe_i and in the cycle after it; until then valid_o and can_reserve_o mean nothing.
module wipeable_fifo #(
    parameter int unsigned Width = 8,
    parameter int unsigned Depth = 16  // a power of two, at least 2
) (
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    output logic can_reserve_o,
    input  logic reserve_i,

    input logic             push_i,  // once for each reservation, with it or later
    input logic [Width-1:0] data_i,

    output logic             valid_o,
    input  logic             ready_i,
    output logic [Width-1:0] data_o
);

  if (Depth < 2 || Depth != 2 ** $clog2(Depth)) begin : gen_bad_depth
    $error("wipeable_fifo: Depth must be a power of two, and at least 2");
  end

  // Out of reset, the write pointer goes round the slots by itself.
  credit_fifo #(
      .Width(Width),
      .Depth(Depth)
  ) u_fifo (
      .clk_i,
      .rst_i (rst_i && !wipe_i),
      .can_reserve_o,
      .reserve_i,
      .push_i(push_i || wipe_i),
      .data_i,
      .valid_o,
      .ready_i,
      .data_o
  );

  // Only an assertion reads this count, so synthesis drops it.
  typedef logic [$clog2(Depth):0] count_t;
  count_t owed_q;  // reservations whose push is still to come

  always_ff @(posedge clk_i) begin
    owed_q <= rst_i ? '0 : owed_q + count_t'(reserve_i) - count_t'(push_i);
  end

  reserves_only_with_room :
  assert property (@(posedge clk_i) disable iff (rst_i) !reserve_i || can_reserve_o);

  pushes_only_what_is_reserved :
  assert property (@(posedge clk_i) disable iff (rst_i) !push_i || reserve_i || owed_q != '0);

  wipes_only_in_reset :
  assert property (@(posedge clk_i) disable iff (rst_i) !wipe_i);

endmodule
