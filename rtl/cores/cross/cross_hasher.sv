// The sponge for hashes and tree seeds, and the notes of where its next two outputs belong.
//
// The schedule goes on while a hash is under way. A load need only wait if it overlaps a note.
// An output with no note is compared with the words that are offered for that.
module cross_hasher
  import cross_set_pkg::*;
  import cross_pkg::*;
#(
    parameter int unsigned Set          = 0,
    parameter int unsigned KeccakRounds = 1
) (
    input logic clk_i,
    input logic rst_i,

    input  logic        valid_i,
    output logic        ready_o,
    input  logic [63:0] data_i,
    input  logic [ 7:0] keep_i,
    input  logic        last_i,
    input  logic        one_block_i,

    input  span_t span_i,
    output logic  overlaps_o,  // an output is still due within span_i
    output logic  can_note_o,
    input  logic  note_i,      // the next output without a note belongs at span_i
    output logic  idle_o,

    input  logic            can_write_i,      // in the next cycle
    output logic            write_o,
    output address_t        write_address_o,
    output logic     [63:0] write_data_o,

    input  logic        expected_valid_i,
    output logic        expected_ready_o,
    input  logic [63:0] expected_i,
    input  logic        expected_last_i,
    output logic        fault_o,

    output logic busy_o
);

  localparam code_t Code = code_of(Set);
  localparam address_t CellWords = address_t'(Code.seed_bytes / 8);

  span_t notes_q[2];
  logic [1:0] is_noted_q;
  logic [7:0] byte_differs_q;
  logic [63:0] expected_q;
  logic oldest_q, newest_q, writing_d, writing_q, may_write_q, ends_span_q, out_valid;
  logic takes_expected, has_expected_q, expected_last_q, compared_q;
  address_t before_last_q;  // the address before the span's last

  assign can_note_o = !is_noted_q[!newest_q];
  assign idle_o = is_noted_q == 0 && !has_expected_q;
  assign write_o = may_write_q && out_valid;
  assign writing_d = writing_q ? !(write_o && ends_span_q) : is_noted_q[oldest_q];
  assign takes_expected = expected_valid_i && expected_ready_o;
  assign fault_o = compared_q && byte_differs_q != 0;

  always_comb begin
    overlaps_o = 1'b0;
    for (int i = 0; i < 2; i++) begin
      overlaps_o |= is_noted_q[i] && span_i.first < notes_q[i].limit &&
          notes_q[i].first < span_i.limit;
    end
  end

  always_ff @(posedge clk_i) begin : write
    for (int i = 0; i < 2; i++) if (!is_noted_q[i]) notes_q[i] <= span_i;
    if (note_i) begin
      is_noted_q[!newest_q] <= 1'b1;
      newest_q <= !newest_q;
    end

    writing_q   <= writing_d;
    may_write_q <= writing_d && can_write_i;
    if (!writing_q) begin
      write_address_o <= address_t'(notes_q[oldest_q].first) * CellWords;
      before_last_q <= address_t'(notes_q[oldest_q].limit) * CellWords - address_t'(2);
      ends_span_q <= 1'b0;
    end
    if (write_o) begin
      write_address_o <= write_address_o + 1'b1;
      ends_span_q <= write_address_o == before_last_q;
    end
    if (write_o && ends_span_q) begin
      is_noted_q[oldest_q] <= 1'b0;
      oldest_q <= !oldest_q;
    end

    if (rst_i) begin
      {is_noted_q, oldest_q, writing_q, may_write_q} <= '0;
      newest_q <= 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin : compare
    if (!has_expected_q) {expected_q, expected_last_q} <= {expected_i, expected_last_i};
    expected_ready_o <= idle_o && !note_i && !takes_expected;
    has_expected_q <= has_expected_q ? !out_valid : takes_expected;
    compared_q <= has_expected_q && out_valid;
    for (int i = 0; i < 8; i++) byte_differs_q[i] <= expected_q[8*i+:8] != write_data_o[8*i+:8];
    if (rst_i) {expected_ready_o, has_expected_q, compared_q} <= '0;
  end

  keccak_sponge #(
      .Rounds(KeccakRounds),
      .RegisteredOutput(1),
      .RegisteredAbsorb(1),
      .OutputFromState(1),
      .OneHotLanes(1),
      .SpreadOut(1)
  ) u_sponge (
      .clk_i,
      .rst_i,
      .in_valid_i(valid_i),
      .in_ready_o(ready_o),
      .in_data_i(data_i),
      .in_keep_i(keep_i),
      .in_last_i(last_i),
      .in_mode_i(shake_of(Set)),
      .in_one_block_i(one_block_i),
      .out_valid_o(out_valid),
      .out_ready_i(may_write_q || has_expected_q),
      .out_data_o(write_data_o),
      .out_last_i(writing_q ? ends_span_q : expected_last_q),
      .busy_o
  );

  notes_never_overflow :
  assert property (@(posedge clk_i) disable iff (rst_i) !note_i || can_note_o);

  no_note_overtakes_a_comparison :
  assert property (@(posedge clk_i) disable iff (rst_i) !(has_expected_q && writing_q));

endmodule
