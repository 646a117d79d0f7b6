// Looks up a set's ring, and holds it for the rest of a call.
//
// The ring is captured with the last beat of a, not the first: the product before may still be in
// the datapath, which takes 4 cycles to empty, and a is never shorter than 32 beats.
module xnet_unified_rings
  import xnet_unified_pkg::*;
#(
    parameter int unsigned Beta       = 1,
    parameter bit          Saber      = 1,
    parameter int unsigned CountWidth = 11
) (
    input logic      clk_i,
    input set_code_t code_i,
    input logic      capture_i,

    output logic banked_o,  // of code_i, at once

    // Of the code last captured.
    output ring_t                  ring_o,
    output logic  [CountWidth-1:0] last_beat_o,  // of the product, from 0
    output logic  [      Beta-1:0] last_slots_o  // which words of that beat are coefficients
);

  ring_t named;

  assign named = ring_of(code_i, Saber);
  assign banked_o = is_banked(named.modulus);

  always_ff @(posedge clk_i) begin
    if (capture_i) ring_o <= named;
  end

  always_comb begin
    last_beat_o  = '0;
    last_slots_o = '1;
    for (int i = 0; i < Lengths; i++) begin
      if (ring_o.length == length_index_t'(i)) begin
        last_beat_o  = CountWidth'((Length[i] - 1) / Beta);
        last_slots_o = {Beta{1'b1}} >> (Beta - 1 - (Length[i] - 1) % Beta);
      end
    end
  end

endmodule
