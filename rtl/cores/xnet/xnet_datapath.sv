// The x-net multiplier without its streams: a pipeline that takes at most one command a cycle and
// never stalls. Within a port, a higher index is a higher degree. A product is these commands, with
// any gaps between them:
//
//   load_i       ceil(N/Alpha) times   takes a_i, highest degree first, and clears the accumulator
//   multiply_i   ceil(N/Beta) times    takes b_i: highest degree first if the accumulator rotates,
//                                      lowest first if the operand does
//   unload_i     ceil(N/Gamma) times   yields c_o, highest degree first
//
// Zeros above degree N - 1 fill the beats of a and b. Words after degree 0 fill the last beat of c.
//
// Every command reaches the lanes MultiplesLatency cycles later, so they keep their order and the
// lanes' enables come straight from registers.
module xnet_datapath
  import xnet_pkg::*;
#(
    parameter  int unsigned N          = 256,
    parameter  int unsigned Q          = 3329,
    parameter  ring_e       Ring       = Negacyclic,
    parameter  int unsigned SmallMax   = 2,
    parameter  rotate_e     Rotate     = Accumulator,
    parameter  int unsigned Alpha      = 4,
    parameter  int unsigned Beta       = 1,
    parameter  int unsigned Gamma      = Beta,                  // Beta, if the accumulator rotates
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

    output logic                         c_valid_o,
    output logic                         c_last_o,
    output logic [Gamma-1:0][QWidth-1:0] c_o,

    output logic busy_o  // the lanes are multiplying
);

  localparam int unsigned LaneMax = lane_max(SmallMax, Ring, Rotate);
  localparam int unsigned LaneWidth = small_width(LaneMax);
  localparam int unsigned AccWidth = acc_width(N, Q, Ring, Rotate, Reduction);
  localparam bit AccSigned = acc_is_signed(Ring, Rotate, Reduction);

  localparam int unsigned MultiplesLatency = 3;  // the depth of xnet_multiples
  localparam int unsigned ScanLatency = Rotate == Operand ? 1 : 0;  // and of xnet_scanner

  typedef logic [SmallWidth-1:0] small_t;
  typedef logic [LaneWidth-2:0] magnitude_t;

  typedef struct packed {
    logic load;
    logic multiply;
    logic advance;  // the words that are read out move on
    logic [Alpha-1:0][LaneWidth-1:0] a;
  } command_t;

  function automatic logic [LaneWidth-1:0] sign_and_magnitude(small_t value);
    logic negative = value[SmallWidth-1];
    logic [SmallWidth-2:0] low = value[SmallWidth-2:0];
    logic [SmallWidth-2:0] magnitude = negative ? -low : low;
    return {negative, magnitude_t'(magnitude)};
  endfunction

  command_t issued, due;
  logic [QWidth-1:0] multiples[Beta][2**LaneWidth];
  logic [Gamma-1:0][AccWidth-1:0] leaving;

  always_comb begin
    issued.load = load_i;
    issued.multiply = multiply_i;
    issued.advance = unload_i || (Rotate == Accumulator && multiply_i);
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
        .SmallMax(LaneMax)
    ) u_multiples (
        .clk_i,
        .valid_i(multiply_i),
        .b_i(b_i[j]),
        .multiples_o(multiples[j])
    );
  end

  if (Rotate == Accumulator) begin : gen_horner
    xnet_horner_lanes #(
        .N(N),
        .Q(Q),
        .Ring(Ring),
        .SmallWidth(LaneWidth),
        .AccWidth(AccWidth),
        .Alpha(Alpha),
        .Beta(Beta),
        .Reduction(Reduction)
    ) u_lanes (
        .clk_i,
        .load_i(due.load),
        .step_i(due.advance),
        .multiply_i(due.multiply),
        .a_i(due.a),
        .multiples_i(multiples),
        .top_o(leaving)
    );
  end else begin : gen_lfsr
    logic [AccWidth-1:0] acc[N];

    xnet_lfsr_lanes #(
        .N(N),
        .QWidth(QWidth),
        .Ring(Ring),
        .SmallWidth(LaneWidth),
        .AccWidth(AccWidth),
        .Alpha(Alpha),
        .Beta(Beta),
        .Reduction(Reduction)
    ) u_lanes (
        .clk_i,
        .load_i(due.load),
        .multiply_i(due.multiply),
        .a_i(due.a),
        .multiples_i(multiples),
        .acc_o(acc)
    );

    xnet_scanner #(
        .N(N),
        .Width(AccWidth),
        .Gamma(Gamma)
    ) u_scanner (
        .clk_i,
        .restart_i(due.load),
        .next_i(due.advance),
        .words_i(acc),
        .beat_o(leaving)
    );
  end

  for (genvar j = 0; j < Gamma; j++) begin : gen_readout
    xnet_readout #(
        .N(N),
        .Q(Q),
        .AccWidth(AccWidth),
        .Signed(AccSigned),
        .Reduction(Reduction)
    ) u_readout (
        .clk_i,
        .word_i(leaving[j]),
        .residue_o(c_o[j])
    );
  end

  delay_line #(
      .Width (2),
      .Cycles(MultiplesLatency + ScanLatency + readout_latency(Reduction, AccSigned))
  ) u_unload_delay (
      .clk_i,
      .rst_i,
      .data_i({unload_i, unload_last_i}),
      .data_o({c_valid_o, c_last_o})
  );

  assign busy_o = due.multiply;

endmodule
