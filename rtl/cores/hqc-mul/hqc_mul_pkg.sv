// What the units of the sparse multiplier share.
package hqc_mul_pkg;

  // Cycles from a step to its word of the rotated operand: the depth of hqc_mul_lane.
  localparam int unsigned LaneLatency = 4;

  // A command to add one word of every lane to the accumulator.
  typedef struct packed {
    logic valid;
    logic last_word;
    logic first_pass;  // the accumulator holds nothing yet
    logic last_pass;   // the sum is a word of the product
  } step_t;

  function automatic int unsigned words(int unsigned n, int unsigned block);
    return (n + block - 1) / block;
  endfunction

endpackage
