// Turns the words of a message into the lanes of padded blocks, with no delay.
//
// The suffix takes the place of the first missing byte. If the last word has none missing, the
// suffix follows in a lane of its own, and the input waits for that cycle. The zeros of the padding
// are never sent, so a short message takes only as many cycles as it has lanes.
module keccak_padder
  import keccak_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic        valid_i,
    output logic        ready_o,
    input  lane_t       data_i,
    input  logic  [7:0] keep_i,
    input  logic        last_i,
    input  mode_e       mode_i,
    input  logic        one_block_i,

    output logic         valid_o,
    input  logic         ready_i,
    output padded_lane_t lane_o
);

  lane_index_t index_q;
  logic suffix_due_q, one_block_q;
  mode_e mode_q;
  logic [7:0] is_message, is_suffix;

  assign valid_o = valid_i || suffix_due_q;
  assign ready_o = ready_i && !suffix_due_q;

  assign is_message = suffix_due_q ? '0 : keep_i;
  assign is_suffix = ~is_message & {is_message[6:0], 1'b1};

  always_comb begin
    lane_o.mode = suffix_due_q ? mode_q : mode_i;
    lane_o.one_block = suffix_due_q ? one_block_q : one_block_i;
    lane_o.index = index_q;
    lane_o.ends_message = !is_message[7];
    lane_o.ends_block = lane_o.ends_message || index_q == last_lane(mode_i);
    lane_o.data = '0;
    for (int i = 0; i < 8; i++) begin
      if (is_message[i]) lane_o.data[8*i+:8] = data_i[8*i+:8];
      if (is_suffix[i]) lane_o.data[8*i+:8] = suffix(lane_o.mode);
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      index_q <= '0;
      suffix_due_q <= 1'b0;
    end else if (valid_o && ready_i) begin
      index_q <= lane_o.ends_block ? '0 : index_q + 1'b1;
      suffix_due_q <= last_i && !lane_o.ends_message;
    end
  end

  always_ff @(posedge clk_i) begin
    mode_q <= lane_o.mode;
    one_block_q <= lane_o.one_block;
  end

endmodule
