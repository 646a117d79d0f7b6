// Multiplies two polynomials in Z_Q[x]/(p) by Comba's method: each coefficient of c is summed in
// full before the next, so there is no memory for c and no partial result is read back.
//
//   load       2 N beats                         a and b go to their memories
//   multiply   ceil(N/Lanes) (N + Lanes) cycles  Lanes coefficients of c leave after each group
//   unload     Lanes + 6 cycles                  the last group; 6 more if Q is prime
//
// This module lays coefficients out on the two streams; README.md gives the layout.
module comba
  import comba_pkg::*;
#(
    parameter int unsigned N     = 256,   // at least 16
    parameter int unsigned Q     = 3329,  // from 2^8 to 2^15
    parameter int unsigned Ring  = 1,     // p is 0: x^N - 1, 1: x^N + 1, 2: x^N - x - 1
    parameter int unsigned Lanes = 1      // a power of two, at most N
) (
    input logic clk_i,
    input logic rst_i,

    input  logic        s_axis_tvalid,
    output logic        s_axis_tready,
    input  logic [15:0] s_axis_tdata,
    input  logic [ 1:0] s_axis_tkeep,
    input  logic        s_axis_tlast,
    input  logic [ 0:0] s_axis_tuser,   // 0: a is small and signed, 1: a is large

    output logic        m_axis_tvalid,
    input  logic        m_axis_tready,
    output logic [15:0] m_axis_tdata,
    output logic [ 1:0] m_axis_tkeep,
    output logic        m_axis_tlast,

    output logic [0:0] busy_o  // mac
);

  localparam int unsigned QWidth = $clog2(Q);
  localparam int unsigned TermWidth = term_width(Q, ring_e'(Ring));
  localparam int unsigned SumWidth = sum_width(N, Q, ring_e'(Ring));
  localparam int unsigned SumLatency = OperandLatency + ProductLatency;

  // Holds a whole group, so no Shift waits unless the output does.
  localparam int unsigned FifoDepth = Lanes > 2 ? Lanes : 2;

  typedef logic [QWidth-1:0] coefficient_t;

  logic load_a, load_b, step, shift, emit, last, room;
  logic sum_step, sum_shift, c_valid, c_last, draining_q;
  logic [$clog2(N)-1:0] i, j;
  place_t place;
  coefficient_t large_in, small_in, a, c, c_buffered;
  logic [Lanes-1:0][TermWidth-1:0] terms;
  logic [SumWidth-1:0] sum;

  // Every beat is one coefficient, which does not fill its bytes.
  logic unused_inputs;
  assign unused_inputs = ^{s_axis_tkeep, s_axis_tdata};

  // A small coefficient is stored as its residue, so both operations use the same datapath.
  assign large_in = s_axis_tdata[QWidth-1:0];
  assign small_in = coefficient_t'(s_axis_tdata[7:0]) +
      (s_axis_tdata[7] ? coefficient_t'(Q - 256) : '0);

  assign m_axis_tdata = 16'(c_buffered);
  assign m_axis_tkeep = '1;
  assign busy_o = step || draining_q;

  always_ff @(posedge clk_i) begin
    if (rst_i || (c_valid && c_last)) draining_q <= 1'b0;
    else if (emit && last) draining_q <= 1'b1;
  end

  comba_control #(
      .N(N),
      .Lanes(Lanes)
  ) u_control (
      .clk_i,
      .rst_i,
      .valid_i(s_axis_tvalid),
      .ready_o(s_axis_tready),
      .last_i(s_axis_tlast),
      .room_i(room),
      .load_a_o(load_a),
      .load_b_o(load_b),
      .i_o(i),
      .j_o(j),
      .step_o(step),
      .shift_o(shift),
      .place_o(place),
      .emit_o(emit),
      .last_o(last)
  );

  comba_operands #(
      .N(N),
      .Q(Q),
      .Ring(ring_e'(Ring)),
      .Lanes(Lanes)
  ) u_operands (
      .clk_i,
      .i_i(i),
      .j_i(j),
      .load_a_i(load_a),
      .a_i(s_axis_tuser[0] ? large_in : small_in),
      .load_b_i(load_b),
      .b_i(large_in),
      .step_i(step),
      .place_i(place),
      .a_o(a),
      .terms_o(terms)
  );

  delay_line #(
      .Width (2),
      .Cycles(SumLatency)
  ) u_command_delay (
      .clk_i,
      .rst_i,
      .data_i({step, shift}),
      .data_o({sum_step, sum_shift})
  );

  comba_lanes #(
      .Lanes(Lanes),
      .AWidth(QWidth),
      .TermWidth(TermWidth),
      .SumWidth(SumWidth)
  ) u_lanes (
      .clk_i,
      .a_i(a),
      .terms_i(terms),
      .step_i(sum_step),
      .shift_i(sum_shift),
      .sum_o(sum)
  );

  if (is_power_of_two(Q)) begin : gen_truncated
    assign c = sum;
  end else begin : gen_reducer
    comba_reducer #(
        .Q(Q),
        .SumWidth(SumWidth)
    ) u_reducer (
        .clk_i,
        .sum_i(sum),
        .residue_o(c)
    );
  end

  delay_line #(
      .Width (2),
      .Cycles(SumLatency + reducer_latency(Q))
  ) u_result_delay (
      .clk_i,
      .rst_i,
      .data_i({emit, last}),
      .data_o({c_valid, c_last})
  );

  credit_fifo #(
      .Width(1 + QWidth),
      .Depth(FifoDepth)
  ) u_output_fifo (
      .clk_i,
      .rst_i,
      .can_reserve_o(room),
      .reserve_i(emit),
      .push_i(c_valid),
      .data_i({c_last, c}),
      .valid_o(m_axis_tvalid),
      .ready_i(m_axis_tready),
      .data_o({m_axis_tlast, c_buffered})
  );

endmodule
