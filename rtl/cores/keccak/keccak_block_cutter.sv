// Frames a run of blocks as a packet of a given length in bytes.
//
// A length of zero gives one block with no bytes kept.
module keccak_block_cutter
  import keccak_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic         length_valid_i,
    output logic         length_ready_o,
    input  logic  [31:0] length_i,
    input  mode_e        mode_i,          // holds until the packet has left

    output logic                      open_o,  // a packet is under way
    input  logic                      take_i,  // one of its blocks leaves
    output logic [8*MaxRateLanes-1:0] keep_o,
    output logic                      last_o
);

  // The bytes that are left, inverted, since counting down would cost an inverter a bit.
  logic [31:0] not_left_d, not_left_q, left;
  logic [7:0] rate, kept, odd_bytes;
  logic [MaxRateLanes:0] whole_lanes;  // bit i: there are at least i

  assign rate = {last_lane(mode_i) + 1'b1, 3'b0};
  assign not_left_d = (open_o ? not_left_q : ~length_i) + (open_o ? 32'(rate) : '0);
  assign left = ~not_left_d;
  assign kept = last_o ? ~not_left_q[7:0] : rate;
  assign whole_lanes = ~({{MaxRateLanes{1'b1}}, 1'b0} << kept[7:3]);
  assign odd_bytes = ~(8'hff << kept[2:0]);

  assign length_ready_o = !open_o;

  always_comb begin
    for (int lane = 0; lane < MaxRateLanes; lane++) begin
      keep_o[8*lane+:8] = whole_lanes[lane+1] ? 8'hff : whole_lanes[lane] ? odd_bytes : 8'h00;
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i || (take_i && last_o)) open_o <= 1'b0;
    else if (length_valid_i) open_o <= 1'b1;
  end

  always_ff @(posedge clk_i) begin
    if (!open_o || take_i) begin
      not_left_q <= not_left_d;
      last_o <= left[31:8] == '0 && left[7:0] <= rate;
    end
  end

endmodule
