// Pads a beat that holds a whole block, with no delay. Its output is zero unless it is open.
//
// The suffix takes the place of the first missing byte. If a message ends with a full block, a block
// of padding alone is due next, and the input waits for that.
module keccak_block_padder
  import keccak_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic                        valid_i,
    output logic                        ready_o,
    input  block_t                      data_i,
    input  logic   [8*MaxRateLanes-1:0] keep_i,
    input  logic                        last_i,
    input  mode_e                       mode_i,

    input  logic   open_i,
    output logic   valid_o,
    output block_t block_o,
    output logic   ends_message_o,
    output mode_e  mode_o           // of the latest block that was taken
);

  localparam int unsigned Bytes = 8 * MaxRateLanes;

  logic [Bytes-1:0][7:0] bytes, padded;
  logic [Bytes-1:0] follows_message;
  logic [MaxRateLanes-1:0] takes_lane;
  logic suffix_due_q, is_full;
  mode_e mode;

  assign mode = suffix_due_q ? mode_o : mode_i;
  assign valid_o = open_i && (valid_i || suffix_due_q);
  assign ready_o = open_i && !suffix_due_q;

  always_comb begin
    is_full = 1'b0;
    for (int lane = 0; lane < MaxRateLanes; lane++) begin
      takes_lane[lane] = ready_o && lane_index_t'(lane) <= last_lane(mode_i);
      if (lane_index_t'(lane) == last_lane(mode_i)) is_full = keep_i[8*lane+7];
    end
  end

  assign ends_message_o = suffix_due_q || !is_full;
  assign follows_message = {keep_i[Bytes-2:0], 1'b1};
  assign bytes = data_i;

  always_comb begin
    for (int i = 0; i < Bytes; i++) begin
      padded[i] = follows_message[i] ? suffix(mode_i) : '0;
      if (keep_i[i]) padded[i] = bytes[i];
      if (!takes_lane[i/8]) padded[i] = '0;
    end
    if (open_i && suffix_due_q) padded[0] = suffix(mode_o);
  end

  assign block_o = padded | (open_i && ends_message_o ? closing_bit(mode) : '0);

  always_ff @(posedge clk_i) begin
    if (valid_o) begin
      suffix_due_q <= last_i && !ends_message_o;
      mode_o <= mode;
    end
    if (rst_i) suffix_due_q <= 1'b0;
  end

endmodule
