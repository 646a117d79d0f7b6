// Follows one call on pqhw's bus, for an adapter: which packet and word each stream is at.
//
// A call is inputs_i packets in and outputs_i packets out, at least one of each. These two, and
// output_bytes_i, may depend on operation_o and output_number_o.
module pqhw_call_tracker #(
    parameter integer OutBytes  = 2,
    parameter integer UserBits  = 8,
    parameter integer IndexBits = 16  // Wide enough for the bytes of the longest packet.
) (
    input wire clk_i,
    input wire rst_i,

    input wire [          3:0] inputs_i,
    input wire [          3:0] outputs_i,
    input wire [IndexBits-1:0] output_bytes_i, // The length of the packet output_number_o.

    input  wire                 taken_i,         // An input beat moves.
    input  wire                 input_last_i,
    input  wire [ UserBits-1:0] user_i,
    output wire [ UserBits-1:0] operation_o,     // The tuser of the call's first beat.
    output reg  [          3:0] input_number_o,
    output reg  [IndexBits-1:0] input_index_o,
    output reg                  begun_o,         // The first input beat has been taken.
    output reg                  loaded_o,        // The last one has.

    input  wire                 given_i,          // An output beat moves.
    output wire                 output_last_o,
    output wire [ OutBytes-1:0] output_keep_o,
    output reg  [          3:0] output_number_o,
    output reg  [IndexBits-1:0] output_index_o,
    output reg                  sent_o,           // The last output beat has been given.

    output wire ends_o  // The last cycle of the call.
);

  reg [UserBits-1:0] operation_q;

  wire [IndexBits-1:0] beat_bytes = OutBytes[IndexBits-1:0];
  wire [IndexBits-1:0] bytes_left = output_bytes_i - output_index_o * beat_bytes;
  wire input_ends = taken_i && input_last_i;
  wire output_ends = given_i && output_last_o;
  wire is_loaded = loaded_o || (input_ends && input_number_o == inputs_i - 1'b1);
  wire is_sent = sent_o || (output_ends && output_number_o == outputs_i - 1'b1);

  assign operation_o = begun_o ? operation_q : user_i;
  assign output_last_o = bytes_left <= beat_bytes;
  assign output_keep_o = ~({OutBytes{1'b1}} << bytes_left);
  assign ends_o = is_loaded && is_sent;

  always @(posedge clk_i) begin
    operation_q <= operation_o;
    loaded_o <= is_loaded;
    sent_o <= is_sent;
    if (taken_i) begun_o <= 1'b1;

    if (taken_i) input_index_o <= input_index_o + 1'b1;
    if (input_ends) input_number_o <= input_number_o + 1'b1;
    if (given_i) output_index_o <= output_index_o + 1'b1;
    if (output_ends) output_number_o <= output_number_o + 1'b1;

    if (input_ends || rst_i) input_index_o <= 0;
    if (output_ends || rst_i) output_index_o <= 0;
    if (ends_o || rst_i) {begun_o, loaded_o, sent_o, input_number_o, output_number_o} <= 0;
  end

endmodule
