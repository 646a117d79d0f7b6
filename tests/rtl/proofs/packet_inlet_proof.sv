// A call is served if all of its packets have the right bytes, and is otherwise taken to its end and
// refused. The core here has one operation, whose packets are of 3 and 6 bytes, and 3 names the wipe.
module packet_inlet_proof (
    input logic       clk_i,
    input logic       reset_i,
    input logic       s_axis_tvalid,
    input logic [1:0] s_axis_tkeep,
    input logic       s_axis_tlast,
    input logic [1:0] s_axis_tuser,
    input logic       ready_i,
    input logic       core_finishes_i,
    input logic       wiped_i,
    input logic       reply_ready_i
);

  logic started_q = 1'b0;
  logic rst_i, s_axis_tready, valid_o, finish_i, refused_o, wipe_o, reply_valid_o;
  logic [1:0] user_o, packet_o;

  always_ff @(posedge clk_i) started_q <= 1'b1;
  assign rst_i = reset_i || !started_q;

  packet_inlet #(
      .Bytes(2),
      .LengthBits(3)
  ) u_inlet (
      .known_i(user_o == 2'd0),
      .names_wipe_i(user_o == 2'd3),
      .any_length_i(1'b0),
      .last_byte_i(packet_o == 2'd0 ? 3'd2 : 3'd5),
      .last_packet_i(packet_o != 2'd0),
      .last_reply_i(2'd1),
      .*
  );

  // What has crossed the bus in this call. A right call is one fixed series of five beats.
  logic [2:0] right_beats_q;
  logic [1:0] packets_q, replies_q, user_q;
  logic wrong_q, wiping_q, begun, takes, is_wipe, is_right, has_all, ends;

  assign begun = right_beats_q != '0 || wrong_q || wiping_q;
  assign takes = s_axis_tvalid && s_axis_tready;
  assign has_all = packets_q == 2'd2;
  assign is_wipe = !begun && s_axis_tuser == 2'd3 && s_axis_tlast && s_axis_tkeep == '0;
  assign finish_i = core_finishes_i && has_all && !wrong_q;
  assign ends = finish_i || (wiping_q && wiped_i) || (replies_q == 2'd1 && reply_ready_i);

  always_comb begin
    case (right_beats_q)
      3'd0: is_right = {s_axis_tlast, s_axis_tkeep} == 3'b0_11 && s_axis_tuser == 2'd0;
      3'd1: is_right = {s_axis_tlast, s_axis_tkeep} == 3'b1_01;
      3'd4: is_right = {s_axis_tlast, s_axis_tkeep} == 3'b1_11;
      default: is_right = {s_axis_tlast, s_axis_tkeep} == 3'b0_11;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (takes) begin
      if (!begun) user_q <= s_axis_tuser;
      if (s_axis_tlast) packets_q <= packets_q + 1'b1;
      if (is_wipe) wiping_q <= 1'b1;
      else if (is_right && !wrong_q) right_beats_q <= right_beats_q + 1'b1;
      else wrong_q <= 1'b1;
    end
    if (reply_valid_o && reply_ready_i) replies_q <= replies_q + 1'b1;
    if (rst_i || ends) {right_beats_q, packets_q, replies_q, wrong_q, wiping_q} <= '0;
  end

  always_comb begin
    if (started_q) begin
      assert (refused_o == wrong_q);
      assert (wipe_o == wiping_q);
      assert (reply_valid_o == (wrong_q && has_all));
      assert (s_axis_tready == (!has_all && !wiping_q && (ready_i || wrong_q)));
      assert (valid_o == (s_axis_tvalid && !has_all && !wiping_q && !wrong_q && !is_wipe));
      assert (user_o == (begun ? user_q : s_axis_tuser));

      // These rule out states that no series of beats reaches, so that the induction holds.
      assert (packet_o == packets_q && packets_q != 2'd3 && u_inlet.called_q == begun);
      assert (u_inlet.reply_q == replies_q && replies_q <= 2'(reply_valid_o));
      assert (u_inlet.state_q <= 3'd4 && (u_inlet.state_q == 3'd1) == (has_all && !wrong_q));
      assert (!wiping_q || (!wrong_q && right_beats_q == '0));
      if (!wrong_q && !wiping_q) begin
        assert (right_beats_q <= 3'd5 && (!begun || user_q == 2'd0));
        assert (packets_q == 2'(right_beats_q >= 3'd2) + 2'(right_beats_q == 3'd5));
        assert (has_all || 3'(u_inlet.beat_q) == right_beats_q - 3'({packets_q, 1'b0}));
      end
    end
  end

endmodule
