// The choices that shape an x-net multiplier, and the sizes that follow from them.
package xnet_pkg;

  // The modulus p, in the order of the top module's Ring parameter.
  typedef enum logic [1:0] {
    Cyclic,      // x^N - 1
    Negacyclic,  // x^N + 1
    Trinomial    // x^N - x - 1
  } ring_e;

  // What is multiplied by x in each step, in the order of the top module's Rotate parameter.
  typedef enum logic {
    Accumulator,
    Operand
  } rotate_e;

  // How the accumulator is brought back modulo Q.
  typedef enum logic [1:0] {
    Truncate,   // Q is a power of two, so overflow is the reduction
    AtReadout,  // words grow, and pass a Barrett reducer as they leave
    EachCycle   // every addition leaves its word in -Q .. Q-1
  } reduction_e;

  function automatic reduction_e choose_reduction(int unsigned q, bit each_cycle);
    if (q == 2 ** $clog2(q)) return Truncate;
    return each_cycle ? EachCycle : AtReadout;
  endfunction

  // Bits of a small coefficient, in two's complement or as sign and magnitude.
  function automatic int unsigned small_width(int unsigned small_max);
    return $clog2(small_max + 1) + 1;
  endfunction

  // The largest small coefficient that a lane meets. Modulo the trinomial, a coefficient of a * x^k
  // is the sum of up to two coefficients of a, for every k below N.
  function automatic int unsigned lane_max(int unsigned small_max, ring_e ring, rotate_e rotate);
    return rotate == Operand && ring == Trinomial ? 2 * small_max : small_max;
  endfunction

  // Whether accumulator words are in two's complement. With reduction at readout every term is in
  // 0 .. q-1, so a word turns negative only by rotating through x^n = -1.
  function automatic bit acc_is_signed(ring_e ring, rotate_e rotate, reduction_e reduction);
    if (reduction == AtReadout) return rotate == Accumulator && ring == Negacyclic;
    return reduction == EachCycle;
  endfunction

  // Bits of an accumulator word. With reduction at readout a word collects n terms below q. If it
  // rotates, the trinomial adds up to n - 1 more, and x^n + 1 needs a sign.
  function automatic int unsigned acc_width(int unsigned n, int unsigned q, ring_e ring,
                                            rotate_e rotate, reduction_e reduction);
    case (reduction)
      Truncate:  return $clog2(q);
      EachCycle: return $clog2(q) + 1;
      default:   return $clog2(n * q) + (rotate == Accumulator && ring != Cyclic ? 1 : 0);
    endcase
  endfunction

  // Cycles from an accumulator word to its residue: the depth of xnet_readout.
  function automatic int unsigned readout_latency(reduction_e reduction, bit is_signed);
    if (reduction != AtReadout) return 1;
    return is_signed ? 5 : 4;
  endfunction

endpackage
