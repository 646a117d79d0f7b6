// The rings that the unified x-net serves, and the sizes that hold them all.
package xnet_unified_pkg;

  import xnet_pkg::*;

  localparam int unsigned Lanes = 1277;  // the largest n
  localparam int unsigned QWidth = 13;  // bits of a residue; the largest q is 2^13
  localparam int unsigned BankLanes = 256;  // n of ML-KEM and Saber

  // Every n that occurs. A ring names its n by its place here.
  localparam int unsigned Lengths = 11;
  localparam int unsigned Length[Lengths] = '{
      BankLanes,
      509,
      653,
      677,
      701,
      761,
      821,
      857,
      953,
      1013,
      Lanes
  };

  typedef logic [4:0] set_code_t;
  typedef logic [QWidth-1:0] residue_t;  // 0 .. q-1
  typedef logic [QWidth:0] word_t;  // -q .. q-1 in two's complement, or q itself
  typedef logic [1:0] trit_t;  // -1, 0 or 1 as {sign, magnitude}
  typedef logic [$clog2(Lengths)-1:0] length_index_t;

  typedef struct packed {
    length_index_t length;
    word_t q;
    ring_e modulus;
  } ring_t;

  function automatic ring_t make_ring(int unsigned n, word_t q, ring_e modulus);
    ring_t ring = '{length: '0, q: q, modulus: modulus};
    for (int i = 0; i < Lengths; i++) if (Length[i] == n) ring.length = length_index_t'(i);
    return ring;
  endfunction

  // A code that names no set is taken for ML-KEM, so that a call with it still ends.
  function automatic ring_t ring_of(set_code_t code, bit saber);
    case (code)
      3, 4, 5: return make_ring(256, saber ? 8192 : 3329, Negacyclic);
      6:       return make_ring(509, 2048, Cyclic);
      7:       return make_ring(677, 2048, Cyclic);
      8:       return make_ring(701, 8192, Cyclic);
      9:       return make_ring(821, 4096, Cyclic);
      10, 16:  return make_ring(653, 4621, Trinomial);
      11, 17:  return make_ring(761, 4591, Trinomial);
      12, 18:  return make_ring(857, 5167, Trinomial);
      13, 19:  return make_ring(953, 6343, Trinomial);
      14, 20:  return make_ring(1013, 7177, Trinomial);
      15, 21:  return make_ring(1277, 7879, Trinomial);
      default: return make_ring(256, 3329, Negacyclic);
    endcase
  endfunction

  // A lane multiplies by a trit only. ML-KEM and Saber, the rings of x^256 + 1, have wider small
  // coefficients but leave most lanes idle, so they get a bank of lanes for each bit of |a_i|.
  function automatic bit is_banked(ring_e modulus);
    return modulus == Negacyclic;
  endfunction

  // |a_i| is at most 5 in Saber, and 3 in ML-KEM.
  function automatic int unsigned bank_count(bit saber);
    return saber ? 3 : 2;
  endfunction

endpackage
