// Multiplies the accumulator by x in the chosen ring. Combinational.
//
// Every word moves up a lane. The ring's top word, from lane n - 1, comes back to lane 0, and for
// the trinomial to lane 1 too. In a banked ring each bank closes a ring of its own.
module xnet_unified_rotator
  import xnet_pkg::*;
  import xnet_unified_pkg::*;
#(
    parameter int unsigned Banks = 3
) (
    input ring_t ring_i,
    input logic  multiply_i, // without it the words are leaving, and lane 1 must not be disturbed

    input  word_t words_i  [Lanes],
    output word_t times_x_o[Lanes],

    output word_t [Banks-1:0] top_o  // of each bank; only bank 0 counts unless the ring is banked
);

  logic banked;
  word_t spill, linear;

  assign banked = is_banked(ring_i.modulus);

  always_comb begin
    top_o[0] = '0;
    for (int i = 0; i < Lengths; i++) begin
      top_o[0] |= ring_i.length == length_index_t'(i) ? words_i[Length[i]-1] : '0;
    end
    for (int k = 1; k < Banks; k++) top_o[k] = words_i[(k+1)*BankLanes-1];
  end

  assign spill = multiply_i ? top_o[0] : '0;

  xnet_word_adder #(
      .Width($bits(word_t))
  ) u_adder (
      .q_i  (ring_i.q),
      .x_i  (words_i[0]),
      .y_i  (spill),
      .sum_o(linear)
  );

  always_comb begin
    times_x_o[0] = top_o[0];
    times_x_o[1] = ring_i.modulus == Trinomial ? linear : words_i[0];
    for (int i = 2; i < Lanes; i++) times_x_o[i] = words_i[i-1];
    for (int k = 0; k < Banks; k++) begin
      if (banked) times_x_o[k*BankLanes] = -words_i[(k+1)*BankLanes-1];
    end
  end

endmodule
