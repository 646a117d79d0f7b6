// N multiply-accumulate units without registers: sums_o = words_i + a_i * b, for one coefficient b.
//
// Each unit multiplies by selecting from a table of b's multiples, and has a single carry chain.
module xnet_mac_row
  import xnet_pkg::*;
#(
    parameter int unsigned N          = 256,
    parameter int unsigned QWidth     = 12,
    parameter int unsigned SmallWidth = 3,
    parameter int unsigned AccWidth   = 21,
    parameter reduction_e  Reduction  = AtReadout
) (
    input  logic [  AccWidth-1:0] words_i    [            N],
    input  logic [SmallWidth-1:0] a_i        [            N],  // {sign, magnitude}
    input  logic [    QWidth-1:0] multiples_i[2**SmallWidth],  // a * b in 0 .. q-1, indexed by a
    output logic [  AccWidth-1:0] sums_o     [            N]
);

  typedef logic [AccWidth-1:0] word_t;
  typedef logic [SmallWidth-1:0] small_t;

  // x + y or x - y, on one carry chain. The bit below the operands brings in the carry of a
  // subtraction. Writing the sum as a difference fixes which operand feeds the chain directly, so
  // that whatever selects y shares the adder's LUTs.
  function automatic word_t add_or_subtract(word_t x, word_t y, logic subtract);
    logic [AccWidth:0] complement = {y, 1'b0} ^ {(AccWidth + 1) {!subtract}};
    return word_t'(({x, 1'b0} - complement) >> 1);
  endfunction

  // Adding a * b and subtracting -a * b are the same modulo q, and each kind of reduction spends
  // that freedom in its own way.
  function automatic word_t mac(word_t word, small_t a);
    logic   negative = a[SmallWidth-1];
    logic   subtract;
    small_t entry;
    case (Reduction)
      Truncate:  subtract = negative;  // only the positive half of the table is needed
      EachCycle: subtract = !word[AccWidth-1];  // towards zero, so the word stays in range
      default:   subtract = 1'b0;  // the bits above QWidth only count carries
    endcase
    entry = {negative ^ subtract, a[SmallWidth-2:0]};
    return add_or_subtract(word, word_t'(multiples_i[entry]), subtract);
  endfunction

  always_comb begin
    for (int i = 0; i < N; i++) sums_o[i] = mac(words_i[i], a_i[i]);
  end

endmodule
