// wipeable_fifo, and so credit_fifo, gives its words back in order, and has room for exactly Depth.
module fifo_proof #(
    parameter int unsigned Depth = 4
) (
    input logic       clk_i,
    input logic       reset_i,
    input logic       wants_reserve_i,
    input logic       wants_push_i,
    input logic [1:0] data_i,
    input logic       ready_i
);

  typedef logic [$clog2(Depth):0] count_t;

  logic started_q = 1'b0;
  logic rst_i, can_reserve_o, reserve_i, push_i, valid_o, pops;
  logic [1:0] data_o;

  always_ff @(posedge clk_i) started_q <= 1'b1;
  assign rst_i = reset_i || !started_q;

  wipeable_fifo #(
      .Width(2),
      .Depth(Depth)
  ) u_fifo (
      .wipe_i(1'b0),
      .*
  );

  // The same queue as a shift register, with its oldest word lowest.
  logic [Depth-1:0][1:0] words_q;
  count_t reserved_q, stored_q;

  assign reserve_i = wants_reserve_i && can_reserve_o;
  assign push_i = wants_push_i && (reserve_i || reserved_q != stored_q);
  assign pops = valid_o && ready_i;

  always_ff @(posedge clk_i) begin
    if (pops) words_q <= words_q >> 2;
    if (push_i) words_q[stored_q-count_t'(pops)] <= data_i;
    reserved_q <= reserved_q + count_t'(reserve_i) - count_t'(pops);
    stored_q   <= stored_q + count_t'(push_i) - count_t'(pops);
    if (rst_i) {reserved_q, stored_q} <= '0;
  end

  count_t read;
  assign read = u_fifo.u_fifo.read_q;

  always_comb begin
    if (started_q) begin
      assert (stored_q <= reserved_q && reserved_q <= count_t'(Depth));
      assert (can_reserve_o == (reserved_q != count_t'(Depth)));
      assert (valid_o == (stored_q != '0));
      assert (!valid_o || data_o == words_q[0]);

      // These tie the FIFO's state to the shift register, so that the induction holds.
      assert (u_fifo.owed_q == reserved_q - stored_q);
      assert (count_t'(u_fifo.u_fifo.reserve_q - read) == reserved_q);
      assert (count_t'(u_fifo.u_fifo.write_q - read) == stored_q);
      for (int i = 0; i < Depth; i++) begin
        assert (i >= stored_q || u_fifo.u_fifo.slots_q[(read+i)%Depth] == words_q[i]);
      end
    end
  end

endmodule
