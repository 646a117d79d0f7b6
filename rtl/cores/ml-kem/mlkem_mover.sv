// Carries out the steps, a word a cycle, and holds the store.
//
//   offer     the sequencer gives a route, and the store is read
//   fetch     waits for the word's source
//   deliver   waits until all of the word's sinks are ready
//
// A seed is written four words before a later step can read it, so the store needs no bypass.
module mlkem_mover
  import wipe_pkg::*;
  import mlkem_pkg::*;
  import mlkem_step_pkg::*;
#(
    parameter int unsigned StoreWords = 224
) (
    input logic  clk_i,
    input logic  rst_i,
    input wipe_t wipe_i,

    input  logic            offer_i,
    output logic            accept_o,
    input  route_t          route_i,
    input  address_t        address_i,
    input  logic     [15:0] bytes_i,

    input  logic  [Encoder:Input] valid_i,
    output logic  [Encoder:Input] take_o,
    input  word_t [Encoder:Input] words_i,

    input  sinks_t       ready_i,
    output sinks_t       give_o,
    output word_t        word_o,
    output route_t       route_o,
    output logic   [1:0] place_o,  // of the word in its seed

    input  logic too_large_i,  // the public key has failed its check
    output logic empty_o,
    output logic done_o
);

  localparam int unsigned AddressBits = $clog2(StoreWords);

  word_t store_q[StoreWords];
  word_t stored_q, expected_q;
  route_t route_q;
  logic [AddressBits-1:0] fetch_address_q, address_q;
  logic [15:0] bytes_q;
  logic fetching_q, delivering_q, has_source, available, can_fetch, fetch, deliver;

  logic differs_q;  // a comparison has failed
  logic takes_stored;
  logic [AddressBits-1:0] write_address;

  logic unused_address;
  assign unused_address = ^{address_i, wipe_i.address};

  assign deliver = delivering_q && (route_o.sinks & ~ready_i) == '0;
  assign can_fetch = fetching_q && (!delivering_q || deliver);
  assign has_source = route_q.source != Store && route_q.tail == NoTail;
  assign available = !has_source || valid_i[route_q.source];
  assign fetch = can_fetch && available;
  assign accept_o = !fetching_q || fetch;

  assign takes_stored = route_q.source == Store || (route_q.chooses && !differs_q);
  assign write_address = wipe_i.active ? AddressBits'(wipe_i.address) : address_q;

  assign give_o = deliver ? route_o.sinks : '0;
  assign place_o = address_q[1:0];
  assign empty_o = !fetching_q && !delivering_q;
  assign done_o = deliver && (route_o.ends_call || (route_o.tail == Status && word_o[0]));

  always_comb begin
    for (int i = 1; i < 4; i++) take_o[i] = can_fetch && has_source && route_q.source == 2'(i);
  end

  always_ff @(posedge clk_i) begin
    if (accept_o) begin
      fetching_q <= offer_i;
      route_q <= route_i;
      fetch_address_q <= AddressBits'(address_i);
      bytes_q <= bytes_i;
      stored_q <= store_q[AddressBits'(address_i)];
    end

    if (!delivering_q || deliver) begin
      delivering_q <= fetching_q && available;
      route_o <= route_q;
      address_q <= fetch_address_q;
      word_o <= takes_stored ? stored_q : words_i[route_q.source];
      if (route_q.tail != NoTail) word_o[15:0] <= bytes_q;
      if (route_q.tail == Status) word_o[0] <= differs_q || too_large_i;
      expected_q <= stored_q;
    end

    if (give_o.store || wipe_i.active) store_q[write_address] <= word_o;
    if (give_o.compare && word_o != expected_q) differs_q <= 1'b1;
    if (rst_i) {fetching_q, delivering_q, differs_q, word_o} <= '0;
  end

endmodule
