// The x-net multiplier without its streams: a pipeline that takes at most one command a cycle and
// never stalls. Polynomials pass highest degree first; within a port, a higher index is a higher
// degree. A product is these commands, with any gaps between them:
//
//   load_i       ceil(N/Alpha) times   takes a_i, leading zeros first, and clears the accumulator
//   multiply_i   ceil(N/Beta) times    takes b_i, leading zeros first
//   unload_i     ceil(N/Beta) times    yields c_o, trailing zeros last
//
// Every command reaches the lanes MultiplesLatency cycles later, so they keep their order and the
// lanes' enables come straight from registers. c_o follows readout_latency() cycles after that.
// Unloading leaves a in place and the accumulator zero, so another b may follow without a load.
module xnet_datapath
  import xnet_pkg::*;
#(
    parameter  int unsigned N          = 256,
    parameter  int unsigned Q          = 3329,
    parameter  ring_e       Ring       = Negacyclic,
    parameter  int unsigned SmallMax   = 2,
    parameter  int unsigned Alpha      = 4,
    parameter  int unsigned Beta       = 1,
    parameter  reduction_e  Reduction  = AtReadout,
    localparam int unsigned QWidth     = $clog2(Q),
    localparam int unsigned SmallWidth = small_width(SmallMax)
) (
    input logic clk_i,
    input logic rst_i,

    input logic                             load_i,
    input logic [Alpha-1:0][SmallWidth-1:0] a_i,     // two's complement

    input logic                        multiply_i,
    input logic [Beta-1:0][QWidth-1:0] b_i,

    input logic unload_i,
    input logic unload_last_i, // comes back as c_last_o

    output logic                        c_valid_o,
    output logic                        c_last_o,
    output logic [Beta-1:0][QWidth-1:0] c_o,

    output logic busy_o  // the lanes are multiplying
);

  localparam int unsigned AccWidth = acc_width(N, Q, Ring, Reduction);

  typedef logic [SmallWidth-1:0] small_t;

  typedef struct packed {
    logic load;
    logic step;
    logic multiply;
    small_t [Alpha-1:0] a;
  } command_t;

  function automatic small_t sign_and_magnitude(small_t value);
    logic [SmallWidth-2:0] low = value[SmallWidth-2:0];
    return value[SmallWidth-1] ? {1'b1, -low} : value;
  endfunction

  command_t issued, due;
  logic [QWidth-1:0] multiples[Beta][2**SmallWidth];
  logic [Beta-1:0][AccWidth-1:0] top_words;

  always_comb begin
    issued.load = load_i;
    issued.step = multiply_i || unload_i;
    issued.multiply = multiply_i;
    for (int i = 0; i < Alpha; i++) issued.a[i] = sign_and_magnitude(a_i[i]);
  end

  delay_line #(
      .Width ($bits(command_t)),
      .Cycles(MultiplesLatency)
  ) u_command_delay (
      .clk_i,
      .rst_i,
      .data_i(issued),
      .data_o(due)
  );

  for (genvar j = 0; j < Beta; j++) begin : gen_multiples
    xnet_multiples #(
        .Q(Q),
        .SmallMax(SmallMax)
    ) u_multiples (
        .clk_i,
        .valid_i(multiply_i),
        .b_i(b_i[j]),
        .multiples_o(multiples[j])
    );
  end

  xnet_lanes #(
      .N(N),
      .Q(Q),
      .Ring(Ring),
      .SmallMax(SmallMax),
      .Alpha(Alpha),
      .Beta(Beta),
      .Reduction(Reduction)
  ) u_lanes (
      .clk_i,
      .load_i(due.load),
      .step_i(due.step),
      .fold_i(due.multiply),
      .a_i(due.a),
      .multiples_i(multiples),
      .top_o(top_words)
  );

  for (genvar j = 0; j < Beta; j++) begin : gen_readout
    xnet_readout #(
        .N(N),
        .Q(Q),
        .Ring(Ring),
        .Reduction(Reduction)
    ) u_readout (
        .clk_i,
        .word_i(top_words[j]),
        .residue_o(c_o[j])
    );
  end

  delay_line #(
      .Width (2),
      .Cycles(MultiplesLatency + readout_latency(Reduction))
  ) u_unload_delay (
      .clk_i,
      .rst_i,
      .data_i({unload_i, unload_last_i}),
      .data_o({c_valid_o, c_last_o})
  );

  assign busy_o = due.multiply;

endmodule
