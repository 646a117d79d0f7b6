// Carries out the steps, a word a cycle, and holds the store.
//
//   cycle 0   once its source has the word and the dispatcher has room, both it and the store are read
//   cycle 1   one of the two is chosen
//   cycle 2   the word is stored, compared, or given to the dispatcher
//   cycle 3   a difference is noted
//
// Nothing stalls after cycle 0. A seed is written four words before a later step can read it, so the
// store needs no bypass.
module mlkem_mover
  import wipe_pkg::*;
  import mlkem_pkg::*;
  import mlkem_step_pkg::*;
#(
    parameter int unsigned StoreWords = 216
) (
    input logic  clk_i,
    input logic  rst_i,
    input wipe_t wipe_i,

    output logic                     room_o,
    input  logic     [Encoder:Store] pulls_i,
    output logic                     moves_o,
    input  route_t                   route_i,
    input  address_t                 address_i,
    input  logic     [         15:0] bytes_i,
    output logic                     settled_o,  // by the next cycle, every word has been compared

    input logic  [Encoder:Input] source_valid_i,
    input word_t [Encoder:Input] sources_i,

    // For the sinks that never wait.
    output word_t       word_o,
    output logic  [1:0] place_o,           // of the word in its seed
    output logic        writes_message_o,
    output logic        checks_key_o,
    input  logic        too_large_i,       // the public key has failed its check

    output streams_t stream_valid_o,
    input  streams_t stream_ready_i,
    output parcel_t  parcel_o,
    output logic     done_o
);

  localparam int unsigned AddressBits = $clog2(StoreWords);

  // A cycle without a word has no sinks.
  typedef struct packed {
    sinks_t                 sinks;
    hash_e                  hash;
    ending_t                ending;
    logic [AddressBits-1:0] address;
  } tag_t;

  tag_t choosing_q, moving_q;
  word_t fetched_q, stored, expected_q;
  logic has_tail, takes_stored_q, refuses_key;
  logic [7:0] wrong_bytes_q;
  logic differs_q;  // a comparison has failed

  logic unused_address;
  assign unused_address = ^address_i;

  assign moves_o = (pulls_i & {source_valid_i, 1'b1}) != '0;
  assign settled_o = !choosing_q.sinks.compare && !moving_q.sinks.compare;
  assign has_tail = route_i.ending.tail != NoTail;
  assign refuses_key = route_i.ending.tail == Status && (differs_q || too_large_i);

  always_ff @(posedge clk_i) begin : fetch
    case (route_i.source)
      Digest:  fetched_q <= sources_i[Digest];
      Encoder: fetched_q <= sources_i[Encoder];
      default: fetched_q <= sources_i[Input];
    endcase
    if (has_tail) fetched_q[15:0] <= bytes_i | 16'(refuses_key);
    takes_stored_q <= !has_tail && (route_i.source == Store || (route_i.chooses && !differs_q));

    choosing_q <= '{
        sinks: route_i.sinks,
        hash: route_i.hash,
        ending: route_i.ending,
        address: AddressBits'(address_i)
    };
    if (has_tail) choosing_q.sinks.store <= 1'b0;
    if (refuses_key) choosing_q.ending.ends_call <= 1'b1;
    if (rst_i || !moves_o) choosing_q.sinks <= Nowhere;
  end

  always_ff @(posedge clk_i) begin : choose
    word_o <= takes_stored_q ? stored : fetched_q;
    expected_q <= stored;
    moving_q <= choosing_q;
    if (rst_i) {moving_q.sinks, word_o} <= '0;
  end

  always_ff @(posedge clk_i) begin : compare
    for (int i = 0; i < 8; i++) wrong_bytes_q[i] <= word_o[8*i+:8] != expected_q[8*i+:8];
    if (rst_i || !moving_q.sinks.compare) wrong_bytes_q <= '0;
    differs_q <= !rst_i && (differs_q || wrong_bytes_q != '0);
  end

  assign place_o = moving_q.address[1:0];
  assign writes_message_o = moving_q.sinks.message;
  assign checks_key_o = moving_q.sinks.key_check;

  // In LUTs the store is spread widely, so its wipe comes from a register, a cycle late. rst_i is
  // high throughout a wipe. That term only keeps synthesis from sharing the other units' register.
  wipe_t store_wipe_q;

  always_ff @(posedge clk_i)
    store_wipe_q <= '{
        active: wipe_i.active && rst_i,
        address: wipe_i.address
    };

  wipeable_ram #(
      .Width(64),
      .Depth(StoreWords)
  ) u_store (
      .clk_i,
      .wipe_i(store_wipe_q),
      .write_i(moving_q.sinks.store),
      .write_addr_i(moving_q.address),
      .write_data_i(word_o),
      .read_i(1'b1),
      .read_addr_i(AddressBits'(address_i)),
      .read_data_o(stored)
  );

  mlkem_dispatcher u_dispatcher (
      .clk_i,
      .rst_i,
      .wipe_i(wipe_i.active),
      .room_o,
      .streams_i(moving_q.sinks.streams),
      .parcel_i({word_o, moving_q.hash, moving_q.ending}),
      .valid_o(stream_valid_o),
      .ready_i(stream_ready_i),
      .parcel_o,
      .done_o
  );

endmodule
