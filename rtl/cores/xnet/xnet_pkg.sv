// The choices that shape an x-net multiplier, and the sizes that follow from them.
package xnet_pkg;

  // The modulus p, in the order of the top module's Ring parameter.
  typedef enum int unsigned {
    Cyclic,      // x^N - 1
    Negacyclic,  // x^N + 1
    Trinomial    // x^N - x - 1
  } ring_e;

  // How the accumulator is brought back modulo Q.
  typedef enum int unsigned {
    Truncate,   // Q is a power of two, so overflow is the reduction
    AtReadout,  // words grow, and pass a Barrett reducer as they leave
    EachCycle   // every addition leaves its word in -Q .. Q-1
  } reduction_e;

  // Cycles from a coefficient of b to its multiples: the depth of xnet_multiples.
  localparam int unsigned MultiplesLatency = 3;

  function automatic reduction_e choose_reduction(int unsigned q, bit each_cycle);
    if (q == 2 ** $clog2(q)) return Truncate;
    return each_cycle ? EachCycle : AtReadout;
  endfunction

  // Cycles from an accumulator word to its residue: the depth of xnet_readout.
  function automatic int unsigned readout_latency(reduction_e reduction);
    return reduction == AtReadout ? 5 : 1;
  endfunction

  // Bits of a small coefficient, in two's complement or as sign and magnitude.
  function automatic int unsigned small_width(int unsigned small_max);
    return $clog2(small_max + 1) + 1;
  endfunction

  // Bits of an accumulator word. With reduction at readout every term is in 0 .. q-1, and a word
  // collects n of them; the trinomial adds up to n - 1 more, and x^n + 1 needs a sign.
  function automatic int unsigned acc_width(int unsigned n, int unsigned q, ring_e ring,
                                            reduction_e reduction);
    case (reduction)
      Truncate:  return $clog2(q);
      EachCycle: return $clog2(q) + 1;
      default:   return $clog2(n * q) + (ring == Cyclic ? 0 : 1);
    endcase
  endfunction

endpackage
