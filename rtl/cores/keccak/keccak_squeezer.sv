// Reads blocks of output a lane at a time, until the reader marks a lane as its last.
module keccak_squeezer
  import keccak_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  block_t block_i,
    input  mode_e  mode_i,
    output logic   next_o,
    output logic   stop_o,

    output lane_t lane_o,
    input  logic  take_i,
    input  logic  last_i
);

  lane_index_t index_q;
  lane_t [31:0] lanes;

  assign stop_o = take_i && last_i;
  assign next_o = take_i && !last_i && index_q == last_lane(mode_i);

  // The index never passes 20. Repeating lanes above that lets the multiplexer ignore index bits.
  function automatic int lane_at(int index);
    if (index < MaxRateLanes) return index;
    return index % 8 < 4 ? 16 + index % 4 : 20;
  endfunction

  always_comb begin
    for (int i = 0; i < 32; i++) lanes[i] = block_i[lane_at(i)];
  end

  assign lane_o = lanes[index_q];

  always_ff @(posedge clk_i) begin
    if (rst_i || next_o || stop_o) index_q <= '0;
    else if (take_i) index_q <= index_q + 1'b1;
  end

  index_stays_in_the_block :
  assert property (@(posedge clk_i) disable iff (rst_i) index_q < lane_index_t'(MaxRateLanes));

endmodule
