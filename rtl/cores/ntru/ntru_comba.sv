// The Comba core behind the commands of ntru_xnet, one coefficient a word.
//
//   Operand   N cycles after begin_i   the operand goes from its memory into the core
//   Terms     words and a tail
//   Top       the first coefficient to come out
//   Words     each as it comes out, N / Lanes cycles apart on average
//   Tail      repeats the top
//
// The core takes the highest degree first. Given the lowest first, it multiplies in 1/x, and its
// product is coefficient N - 1 followed by 0 to N - 2.
//
// The core has no wipe of its own. During a wipe it is out of reset and multiplies zero by zero,
// which overwrites its memories in 2 N cycles, and its sums and its queue in two groups of columns.
module ntru_comba
  import wipe_pkg::*;
  import ntru_pkg::*;
#(
    parameter int unsigned N           = 509,
    parameter int unsigned LogQ        = 11,
    parameter int unsigned Lanes       = 1,
    parameter int unsigned OperandBits = 11
) (
    input logic  clk_i,
    input logic  rst_i,
    input wipe_t wipe_i,
    input logic  start_i,

    input logic                        load_i,
    input logic [3:0][OperandBits-1:0] operand_i, // two's complement

    input  logic begin_i,
    output logic ready_o,

    input beat_t            beat_i,
    input logic  [LogQ-1:0] term_i,

    input  logic            unload_i,
    output logic [LogQ-1:0] product_o,
    output logic [LogQ-1:0] top_o,

    output logic busy_o
);

  typedef enum logic [2:0] {
    Operand,
    Terms,
    Top,
    Words,
    Tail
  } state_e;

  state_e state_d, state_q;
  index_t index_q;
  logic [3:0][OperandBits-1:0] four;
  logic [1:0] slot_q;
  beat_t operand_beat_q, in_beat_q;
  logic [LogQ-1:0] in_q;
  logic at_top, out_valid, out_last;
  logic [15:0] out;

  // The core is always ready for what is sent, and a coefficient does not fill its two bytes.
  logic unused_ready, unused_out;
  logic [1:0] unused_keep;
  assign unused_out = ^out;

  ntru_memory #(
      .Bits (4 * OperandBits),
      .Words((N - 1) / 4)
  ) u_operand (
      .clk_i,
      .wipe_i,
      .start_i,
      .bank_i ('0),
      .write_i(load_i),
      .data_i (operand_i),
      .index_i(index_q >> 2),
      .data_o (four)
  );

  assign at_top  = index_q == index_t'(N - 1);
  assign ready_o = state_q == Terms || state_q == Tail || (state_q == Words && out_valid);

  always_comb begin
    state_d = state_q;
    case (state_q)
      Operand: if (at_top) state_d = Terms;
      Terms: if (beat_i.tail) state_d = Top;
      Top: if (out_valid) state_d = Words;
      Words: if (unload_i && out_last) state_d = Tail;
      default: if (begin_i) state_d = Operand;
    endcase
  end

  always_ff @(posedge clk_i) begin
    state_q <= rst_i ? Tail : state_d;
    index_q <= state_q == Operand || (wipe_i.active && !at_top) ? index_q + 1'b1 : '0;
    slot_q <= index_q[1:0];
    operand_beat_q <= state_q == Operand && !rst_i ? {!at_top, at_top} : '0;

    in_beat_q <= rst_i ? '0 : operand_beat_q | beat_i;
    if (wipe_i.active) in_beat_q <= '{word: !at_top, tail: at_top};
    if (operand_beat_q.word) in_q <= LogQ'(signed'(four[slot_q]));
    else in_q <= operand_beat_q.tail ? '0 : term_i;

    if (state_q == Top) top_o <= out[LogQ-1:0];
    product_o <= state_q == Tail ? top_o : out[LogQ-1:0];
    if (rst_i) {in_q, top_o} <= '0;
  end

  comba #(
      .N(N),
      .Q(2 ** LogQ),
      .Ring(comba_pkg::Cyclic),
      .Lanes(Lanes)
  ) u_comba (
      .clk_i,
      .rst_i(rst_i && !wipe_i.active),
      .s_axis_tvalid(|in_beat_q),
      .s_axis_tready(unused_ready),
      .s_axis_tdata(16'(in_q)),
      .s_axis_tkeep('1),
      .s_axis_tlast(in_beat_q.tail),
      .s_axis_tuser(1'b1),
      .m_axis_tvalid(out_valid),
      .m_axis_tready(state_q == Top || (state_q == Words && unload_i) || wipe_i.active),
      .m_axis_tdata(out),
      .m_axis_tkeep(unused_keep),
      .m_axis_tlast(out_last),
      .busy_o
  );

endmodule
