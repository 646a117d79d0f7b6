// What the units of the Comba multiplier share.
package comba_pkg;

  // The modulus p, in the order of the top module's Ring parameter.
  typedef enum int unsigned {
    Cyclic,      // x^N - 1
    Negacyclic,  // x^N + 1
    Trinomial    // x^N - x - 1
  } ring_e;

  // Where the term a_i B(k - i) lies, for the lowest column k of a group.
  typedef struct packed {
    logic reached;  // i >= k
    logic passed;   // i > k
    logic lowest;   // k = 0
  } place_t;

  // Cycles from a step to the two factors: the depth of comba_operands.
  localparam int unsigned OperandLatency = 3;

  // Cycles from the factors to the accumulator's input: the depth of comba_lanes.
  localparam int unsigned ProductLatency = 2;

  function automatic bit is_power_of_two(int unsigned q);
    return q == 2 ** $clog2(q);
  endfunction

  // Cycles from a sum to its residue: the depth of comba_reducer.
  function automatic int unsigned reducer_latency(int unsigned q);
    return is_power_of_two(q) ? 0 : 6;
  endfunction

  // Bits of B(j), which the trinomial makes a sum of two coefficients.
  function automatic int unsigned term_width(int unsigned q, ring_e ring);
    return $clog2(q) + (ring == Trinomial && !is_power_of_two(q) ? 1 : 0);
  endfunction

  // Bits of a sum of n products. If q is a power of two, overflow is the reduction.
  function automatic int unsigned sum_width(int unsigned n, int unsigned q, ring_e ring);
    longint unsigned largest_product = 64'(q) * 64'(q) * (ring == Trinomial ? 2 : 1);
    return is_power_of_two(q) ? $clog2(q) : $clog2(largest_product * n);
  endfunction

endpackage
