// Reads blocks of output a lane at a time into a register, until the reader marks a lane as its last.
//
// A block's first lane is offered a cycle after the block, and the others follow without a gap.
// The lane is chosen one-hot, so that no select line drives more than one gate for each bit.
module keccak_registered_squeezer
  import keccak_pkg::*;
#(
    parameter int unsigned RateLanes = MaxRateLanes,  // the lanes of block_i above these are zero
    parameter int unsigned Copies    = 1              // of the select lines; divides 64
) (
    input logic clk_i,
    input logic rst_i,

    input  logic   block_valid_i,
    input  block_t block_i,
    input  mode_e  mode_i,
    output logic   next_o,
    output logic   stop_o,

    output logic  valid_o,
    input  logic  ready_i,
    output lane_t lane_o,
    input  logic  last_i
);

  logic [MaxRateLanes-1:0] chosen_q;  // the lane to load next
  logic ends_block_q;  // lane_o is the last of its block
  logic loads, takes;
  lane_t chosen_lane;

  assign loads  = block_valid_i && (!valid_o || ready_i);
  assign takes  = valid_o && ready_i;
  assign stop_o = takes && last_i;
  assign next_o = takes && !last_i && ends_block_q;

  if (Copies == 1) begin : gen_shared_choice
    always_comb begin
      chosen_lane = '0;
      for (int i = 0; i < MaxRateLanes; i++) chosen_lane |= chosen_q[i] ? block_i[i] : '0;
    end
  end else begin : gen_copied_choice
    localparam int unsigned BitsEach = $bits(lane_t) / Copies;

    logic [RateLanes-1:0] chosen_d;
    logic [Copies-1:0][RateLanes-1:0] copies_q;

    assign chosen_d = RateLanes'(block_valid_i ? chosen_q << loads : MaxRateLanes'(1));

    copied_register #(
        .Width (RateLanes),
        .Copies(Copies)
    ) u_choice (
        .clk_i,
        .data_i  (chosen_d),
        .copies_o(copies_q)
    );

    always_comb begin
      chosen_lane = '0;
      for (int i = 0; i < RateLanes; i++) begin
        for (int part = 0; part < Copies; part++) begin
          chosen_lane[part*BitsEach+:BitsEach] |=
              copies_q[part][i] ? block_i[i][part*BitsEach+:BitsEach] : '0;
        end
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (loads) begin
      lane_o <= chosen_lane;
      chosen_q <= chosen_q << 1;
      ends_block_q <= chosen_q[last_lane(mode_i)];
    end
    if (!block_valid_i) chosen_q <= MaxRateLanes'(1);
    valid_o <= block_valid_i && !next_o && !stop_o;
    if (rst_i) {valid_o, lane_o, ends_block_q} <= '0;
  end

  a_gap_follows_each_block :
  assert property (@(posedge clk_i) disable iff (rst_i) next_o || stop_o |=> !block_valid_i);

endmodule
