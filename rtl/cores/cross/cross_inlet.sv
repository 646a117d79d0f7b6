// Takes a call's packets and gives each the length that it should have.
//
// A short packet is filled up with zeros and the rest of a long one is dropped, so the schedule
// never waits for a word that will not come. Either is reported as a fault.
module cross_inlet
  import cross_set_pkg::*;
  import cross_pkg::*;
#(
    parameter int unsigned Set = 0,
    parameter int unsigned Ops = 0
) (
    input logic clk_i,
    input logic rst_i,

    input  logic        s_axis_tvalid,
    output logic        s_axis_tready,
    input  logic [63:0] s_axis_tdata,
    input  logic [ 7:0] s_axis_tkeep,
    input  logic        s_axis_tlast,
    input  logic [ 1:0] s_axis_tuser,

    output logic  called_o,
    output call_e call_o,
    output logic  closed_o,  // the call's last packet is in
    input  logic  finish_i,
    output logic  fault_o,

    output logic        valid_o,
    input  logic        ready_i,
    output logic [63:0] data_o,
    output logic [ 3:0] bytes_o,  // of the message only
    output logic        last_o
);

  localparam code_t Code = code_of(Set);
  localparam rounds_t Rounds = rounds_of(Set);
  localparam int unsigned Seed = Code.seed_bytes;
  localparam int unsigned Digest = 2 * Seed;
  localparam int unsigned PublicKey = Digest + packed_bytes(Code.n - Code.k, Code.p);
  localparam int unsigned Response = packed_bytes(Code.n, Code.p) + packed_bytes(Code.m, Code.z);
  localparam int unsigned Signature =
      3 * Digest + Rounds.slots * (Seed + Digest) + (Rounds.t - Rounds.w) * (Digest + Response);

  typedef logic [$clog2(Signature/8+1)-1:0] count_t;

  typedef struct packed {
    count_t     word;
    logic [7:0] keep;
  } ending_t;

  function automatic ending_t ending_of(int unsigned bytes);
    return '{word: count_t'((bytes - 1) / 8), keep: 8'hff >> (7 - (bytes - 1) % 8)};
  endfunction

  typedef enum logic [1:0] {
    Take,
    Fill,
    Drop,
    Closed
  } state_e;

  typedef enum logic [1:0] {
    Key,
    Message,
    Rest  // the coins of a signature, or the signature
  } packet_e;

  state_e  state_q;
  packet_e packet_q;
  call_e   call_q;
  count_t  word_q;
  ending_t ending;
  logic has_space, takes, fills, is_last, packet_ends;

  assign call_o = Ops == 0 ? call_q : call_e'(Ops - 1);

  // No packet should end with its first word, so it does no harm that call_o lags by a beat.
  always_comb begin
    if (packet_q == Key) ending = call_o == CallVerify ? ending_of(PublicKey) : ending_of(Digest);
    else ending = call_o == CallVerify ? ending_of(Signature) : ending_of(Seed + Digest);
  end

  assign has_space = !valid_o || ready_i;
  assign s_axis_tready = (state_q == Take && has_space) || state_q == Drop;
  assign takes = state_q == Take && has_space && s_axis_tvalid;
  assign fills = state_q == Fill && has_space;
  assign is_last = packet_q == Message ? s_axis_tlast : word_q == ending.word;
  assign closed_o = state_q == Closed;

  always_comb begin
    case (state_q)
      Take: packet_ends = takes && is_last && s_axis_tlast;
      Fill: packet_ends = fills && is_last;
      Drop: packet_ends = s_axis_tvalid && s_axis_tlast;
      default: packet_ends = 1'b0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (has_space) begin
      valid_o <= takes || fills;
      data_o  <= state_q == Take ? s_axis_tdata : '0;
      bytes_o <= 4'($countones(s_axis_tkeep));
      last_o  <= is_last;
    end
    if (takes || fills) word_q <= word_q + 1'b1;
    if (takes && !called_o) begin
      called_o <= 1'b1;
      call_q   <= s_axis_tuser[1] ? CallVerify : s_axis_tuser[0] ? CallSign : CallKeygen;
    end

    fault_o <= takes && packet_q != Message &&
        (is_last != s_axis_tlast || (is_last && s_axis_tkeep != ending.keep));
    if (takes && is_last != s_axis_tlast) state_q <= is_last ? Drop : Fill;
    if (packet_ends) begin
      word_q   <= '0;
      packet_q <= packet_q == Key ? Message : Rest;
      state_q  <= packet_q == Rest || call_o == CallKeygen ? Closed : Take;
    end

    if (rst_i || finish_i) begin
      state_q <= Take;
      packet_q <= Key;
      word_q <= '0;
      {called_o, valid_o, fault_o} <= '0;
    end
  end

endmodule
