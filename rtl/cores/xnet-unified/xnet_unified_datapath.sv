// The unified multiplier without its streams: a pipeline that takes at most one command a cycle and
// never stalls. Polynomials pass highest degree first; within a port, a higher index is a higher
// degree. A product is these commands, with any gaps between them:
//
//   load_i       ceil(n/Alpha) times   takes a_i, leading zeros first, and clears the accumulator
//   multiply_i   ceil(n/Beta) times    takes b_i, leading zeros first
//   unload_i     ceil(n/Beta) times    yields c_o 4 cycles later
//
// Every command reaches the lanes a cycle later, together with the multiples of its b_i.
// ring_i must stand from the first multiply_i until the last c_o.
module xnet_unified_datapath
  import xnet_unified_pkg::*;
#(
    parameter int unsigned Alpha = 4,
    parameter int unsigned Beta  = 1,
    parameter int unsigned Banks = 3
) (
    input logic  clk_i,
    input logic  rst_i,
    input ring_t ring_i,

    input logic                      load_i,
    input logic                      load_banked_i,  // whether this a is for a banked ring
    input logic [Alpha-1:0][Banks:0] a_i,            // two's complement

    input logic                multiply_i,
    input residue_t [Beta-1:0] b_i,

    input logic unload_i,
    input logic unload_last_i, // comes back as c_last_o

    output logic                c_valid_o,
    output logic                c_last_o,
    output residue_t [Beta-1:0] c_o,

    output logic busy_o  // the lanes are multiplying
);

  localparam int unsigned MultiplesLatency = 1;
  localparam int unsigned ReadoutLatency = 3;

  typedef logic [Banks:0] small_t;

  typedef struct packed {
    logic load;
    logic banked;
    logic step;
    logic multiply;
    small_t [Alpha-1:0] a;
  } command_t;

  function automatic small_t sign_and_magnitude(small_t value);
    logic [Banks-1:0] low = value[Banks-1:0];
    return value[Banks] ? {1'b1, -low} : value;
  endfunction

  command_t issued, due;
  trit_t trits[Lanes];
  residue_t multiples[Beta][4];
  word_t [Beta-1:0][Banks-1:0] leaving;

  always_comb begin
    issued.load = load_i;
    issued.banked = load_banked_i;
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
    residue_t plus_q, minus_q;

    always_ff @(posedge clk_i) begin
      plus_q  <= multiply_i ? b_i[j] : '0;
      minus_q <= multiply_i && b_i[j] != '0 ? residue_t'(ring_i.q) - b_i[j] : '0;
    end

    assign multiples[j] = '{'0, plus_q, '0, minus_q};
  end

  xnet_unified_operand #(
      .Alpha(Alpha),
      .Banks(Banks)
  ) u_operand (
      .clk_i,
      .load_i(due.load),
      .banked_i(due.banked),
      .a_i(due.a),
      .trits_o(trits)
  );

  xnet_unified_lanes #(
      .Beta (Beta),
      .Banks(Banks)
  ) u_lanes (
      .clk_i,
      .ring_i,
      .clear_i(due.load),
      .step_i(due.step),
      .multiply_i(due.multiply),
      .trits_i(trits),
      .multiples_i(multiples),
      .top_o(leaving)
  );

  for (genvar j = 0; j < Beta; j++) begin : gen_readout
    xnet_unified_readout #(
        .Banks(Banks)
    ) u_readout (
        .clk_i,
        .q_i(ring_i.q),
        .banked_i(is_banked(ring_i.modulus)),
        .top_i(leaving[j]),
        .residue_o(c_o[j])
    );
  end

  delay_line #(
      .Width (2),
      .Cycles(MultiplesLatency + ReadoutLatency)
  ) u_unload_delay (
      .clk_i,
      .rst_i,
      .data_i({unload_i, unload_last_i}),
      .data_o({c_valid_o, c_last_o})
  );

  assign busy_o = due.multiply;

endmodule
