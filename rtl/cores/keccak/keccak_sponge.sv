// The five functions of FIPS 202 as one unit: a message goes in, and its output comes out for as
// long as the reader wants it.
//
//   in    64-bit words, lowest byte first. Only the last may lack bytes, its highest or all eight.
//         in_mode_i and in_one_block_i hold for the whole message.
//   out   64-bit words. The reader ends the output by raising out_last_i as it takes a word, so a
//         rejection sampler need not know its length. Every message needs one such word.
//
// in_one_block_i promises that the reader stops within the first block. With Buffer, the next
// message then starts while this one's output leaves; without the promise, the state permutes a
// block ahead of the reader. Outputs come in the order of their messages.
//
// Three options shorten paths, and each delays every block of output by a cycle:
//
//   RegisteredOutput   out_valid_o and out_data_o come from flip-flops
//   RegisteredAbsorb   a flip-flop takes the place of a gate in each bit of a block. The end of an
//                      output, and the clearing after a reset, also come a cycle later
//   OutputFromState    the output buffer copies the state, and not the round's result
//
// Two more cost flip-flops, but no cycle:
//
//   OneHotLanes        shortens the path to the input buffer's enables
//   SpreadOut          shortens the paths from the round count and to the output register, for a
//                      sponge that is placed far from its control
//
// A reset also clears the state and every buffer, by the end of the cycle after it. While the sponge
// is ready, its input buffer copies in_data_i even without in_valid_i.
module keccak_sponge
  import keccak_pkg::*;
#(
    parameter int unsigned Rounds           = 1,             // in a cycle; divides 24
    parameter int unsigned RateLanes        = MaxRateLanes,  // the most of any mode in use
    parameter bit          Buffer           = 1,
    parameter bit          RegisteredOutput = 0,
    parameter bit          RegisteredAbsorb = 0,             // these three need Buffer
    parameter bit          OutputFromState  = 0,
    parameter bit          OneHotLanes      = 0,
    parameter bit          SpreadOut        = 0
) (
    input logic clk_i,
    input logic rst_i,

    input  logic        in_valid_i,
    output logic        in_ready_o,
    input  lane_t       in_data_i,
    input  logic  [7:0] in_keep_i,
    input  logic        in_last_i,
    input  mode_e       in_mode_i,
    input  logic        in_one_block_i,

    output logic  out_valid_o,
    input  logic  out_ready_i,
    output lane_t out_data_o,
    input  logic  out_last_i,

    output logic busy_o
);

  if ((RegisteredAbsorb || OutputFromState || OneHotLanes) && !Buffer) begin : gen_bad_options
    $error("keccak_sponge: RegisteredAbsorb, OutputFromState and OneHotLanes need Buffer");
  end

  if (RateLanes < 1 || RateLanes > MaxRateLanes) begin : gen_bad_rate
    $error("keccak_sponge: RateLanes must be from 1 to 21");
  end

  logic lane_valid, lane_ready, block_valid, next, stop;
  padded_lane_t lane;
  block_t block, readable;
  mode_e block_mode;

  keccak_padder u_padder (
      .clk_i,
      .rst_i,
      .valid_i(in_valid_i),
      .ready_o(in_ready_o),
      .data_i(in_data_i),
      .keep_i(in_keep_i),
      .last_i(in_last_i),
      .mode_i(in_mode_i),
      .one_block_i(in_one_block_i),
      .valid_o(lane_valid),
      .ready_i(lane_ready),
      .lane_o(lane)
  );

  if (Buffer) begin : gen_buffered
    keccak_buffered_state #(
        .Rounds(Rounds),
        .RegisteredAbsorb(RegisteredAbsorb),
        .OutputFromState(OutputFromState),
        .OneHotLanes(OneHotLanes),
        .FlagsLastStep(SpreadOut)
    ) u_state (
        .clk_i,
        .rst_i,
        .lane_valid_i(lane_valid),
        .lane_ready_o(lane_ready),
        .lane_i(lane),
        .block_valid_o(block_valid),
        .block_o(block),
        .block_mode_o(block_mode),
        .next_i(next),
        .stop_i(stop),
        .busy_o
    );
  end else begin : gen_direct
    keccak_direct_state #(
        .Rounds(Rounds)
    ) u_state (
        .clk_i,
        .rst_i,
        .lane_valid_i(lane_valid),
        .lane_ready_o(lane_ready),
        .lane_i(lane),
        .block_valid_o(block_valid),
        .block_o(block),
        .block_mode_o(block_mode),
        .next_i(next),
        .stop_i(stop),
        .busy_o
    );
  end

  // Lanes that no mode reads need no place in the output's buffer or its multiplexer.
  assign readable = block & ~(~block_t'(0) << $bits(lane_t) * RateLanes);

  if (RegisteredOutput) begin : gen_registered_output
    keccak_registered_squeezer #(
        .RateLanes(RateLanes),
        .Copies(SpreadOut ? 4 : 1)
    ) u_squeezer (
        .clk_i,
        .rst_i,
        .block_valid_i(block_valid),
        .block_i(readable),
        .mode_i(block_mode),
        .next_o(next),
        .stop_o(stop),
        .valid_o(out_valid_o),
        .ready_i(out_ready_i),
        .lane_o(out_data_o),
        .last_i(out_last_i)
    );
  end else begin : gen_direct_output
    assign out_valid_o = block_valid;

    keccak_squeezer u_squeezer (
        .clk_i,
        .rst_i,
        .block_i(readable),
        .mode_i (block_mode),
        .next_o (next),
        .stop_o (stop),
        .lane_o (out_data_o),
        .take_i (out_valid_o && out_ready_i),
        .last_i (out_last_i)
    );
  end

  logic rate_fits;
  assign rate_fits = 32'(last_lane(in_mode_i)) < RateLanes;

  modes_fit_the_rate :
  assert property (@(posedge clk_i) disable iff (rst_i) !in_valid_i || rate_fits);

endmodule
