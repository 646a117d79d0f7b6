// The passes between a binary polynomial and the FAFFT's vector of field elements.
//
// The basis conversion divides only by two-term polynomials. For K = 16, 8, 4, 2, 1, and each h
// from 16 down that has the bit K set, it divides every aligned block of 2^(h + 1) bits by
// x^(2^h) + x^(2^(h - K)), leaving the quotient in the block's upper half.
package phoenix_converter_pkg;

  typedef enum logic [2:0] {
    JobClear,      // pads an operand with zeros
    JobDivide,     // one division with h >= 5, on pairs of words; or the multiplication back
    JobInWord,     // all the divisions with h < 5
    JobTranspose,  // encodes or decodes, 32 words at a time
    JobFold        // reduces a product modulo x^n - 1
  } job_e;

  typedef struct packed {
    job_e job;
    logic [4:0] high;  // h
    logic [3:0] low;  // h - K
  } stage_t;

  // What the datapath needs to know of a step.
  typedef struct packed {
    logic first;  // JobDivide: the pair holds the lowest bits of the block's halves
    logic adds;  // the word takes in bits of the step before
    logic [4:0] phase;  // JobTranspose: the word's place among its 32
  } beat_t;

  // Encoding runs these in order. Decoding runs them backwards, and folds instead of clearing.
  function automatic stage_t [31:0] stages();
    stage_t [31:0] list = '0;
    int count = 1;
    list[0].job = JobClear;
    for (int k = 16; k > 0; k /= 2) begin
      for (int h = 16; h >= 4; h--) begin
        if ((h & k) != 0) begin
          list[count] = '{job: h == 4 ? JobInWord : JobDivide, high: 5'(h), low: 4'(h - k)};
          count++;
        end
      end
    end
    list[count].job = JobTranspose;
    return list;
  endfunction

  function automatic logic [31:0] divide_in_word(logic [31:0] word);
    logic [31:0] bits = word;
    for (int k = 4; k > 0; k /= 2) begin
      for (int h = 4; h > 0; h--) begin
        for (int t = 31; t >= 0; t--) begin
          if ((h & k) != 0 && t[h]) bits[t-(1<<h)+(1<<h-k)] ^= bits[t];
        end
      end
    end
    return bits;
  endfunction

  function automatic phoenix_field_pkg::matrix_t in_word_conversion();
    phoenix_field_pkg::matrix_t rows;
    for (int j = 0; j < 32; j++) rows[j] = divide_in_word(32'd1 << j);
    return rows;
  endfunction

endpackage
