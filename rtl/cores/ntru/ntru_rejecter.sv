// Uniform trits from pairs of bits: 0, 1 and 2 are trits, and 3 is dropped.
//
// It takes a byte only when a quad is wanted and it has less than one. So a polynomial takes the
// fewest whole bytes, and clear_i drops what is left of the last.
module ntru_rejecter
  import ntru_pkg::*;
(
    input logic clk_i,
    input logic clear_i,
    input logic wanted_i,

    input  logic       valid_i,
    input  logic [7:0] byte_i,
    output logic       take_o,

    output logic  valid_o,
    output quad_t quad_o,
    input  logic  pop_i     // only while valid_o
);

  typedef struct packed {
    trit_t [6:0] trits;  // zeros from count up
    logic [2:0]  count;
  } pool_t;

  pool_t pool_q;

  function automatic pool_t topped_up(pool_t pool, logic [3:0][1:0] pairs);
    pool_t fuller = pool;
    quad_t kept = '0;
    for (int i = 3; i >= 0; i--) begin
      if (pairs[i] != 2'd3) begin
        kept = {kept[2:0], pairs[i][1], |pairs[i]};
        fuller.count += 1'b1;
      end
    end
    fuller.trits |= 14'(kept) << {pool.count[1:0], 1'b0};
    return fuller;
  endfunction

  assign valid_o = pool_q.count[2];
  assign quad_o  = pool_q.trits[3:0];
  assign take_o  = wanted_i && valid_i && !valid_o;

  always_ff @(posedge clk_i) begin
    if (clear_i) pool_q <= '0;
    else if (take_o) pool_q <= topped_up(pool_q, byte_i);
    else if (pop_i) pool_q <= '{trits: 14'(pool_q.trits[6:4]), count: 3'(pool_q.count[1:0])};
  end

  pops_only_a_whole_quad :
  assert property (@(posedge clk_i) disable iff (clear_i) pop_i |-> valid_o);

endmodule
