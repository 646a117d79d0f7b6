// GF(2^32) modulo x^32 + x^22 + x^2 + x + 1, its Cantor basis, and the FAFFT's encoding.
package phoenix_field_pkg;

  typedef logic [31:0] element_t;

  // A linear map over GF(2): row j is the image of bit j.
  typedef element_t [31:0] matrix_t;

  function automatic logic [30:0] carryless(logic [15:0] a, logic [15:0] b);
    logic [30:0] product = '0;
    for (int i = 0; i < 16; i++) product ^= {15'b0, a & {16{b[i]}}} << i;
    return product;
  endfunction

  // The degree falls from 62 to 52, 42, 32 and then below 32.
  function automatic element_t reduce(logic [62:0] product);
    logic [62:0] value = product;
    logic [62:0] high;
    for (int round = 0; round < 4; round++) begin
      high  = value >> 32;
      value = 63'(value[31:0]) ^ high ^ (high << 1) ^ (high << 2) ^ (high << 22);
    end
    return value[31:0];
  endfunction

  function automatic element_t apply(matrix_t matrix, element_t value);
    element_t image = '0;
    for (int j = 0; j < 32; j++) image ^= matrix[j] & {32{value[j]}};
    return image;
  endfunction

  // The functions below compute constants only.

  function automatic element_t multiply(element_t a, element_t b);
    logic [62:0] product = '0;
    for (int i = 0; i < 32; i++) if (b[i]) product ^= 63'(a) << i;
    return reduce(product);
  endfunction

  // beta(i - 1) = beta(i)^2 + beta(i), down to beta(0) = 1, so the last one fixes them all.
  function automatic matrix_t cantor_basis();
    matrix_t beta;
    beta[31] = 32'h92fb_c6be;
    for (int i = 31; i > 0; i--) beta[i-1] = multiply(beta[i], beta[i]) ^ beta[i];
    return beta;
  endfunction

  localparam matrix_t Beta = cantor_basis();

  // Row j is the product of beta(16 - k) over the set bits k of j.
  function automatic matrix_t encoding();
    matrix_t rows;
    rows[0] = 32'd1;
    for (int k = 0; k < 5; k++) begin
      for (int j = 0; j < 1 << k; j++) rows[(1<<k)+j] = multiply(rows[j], Beta[16-k]);
    end
    return rows;
  endfunction

  // Gauss-Jordan elimination.
  function automatic matrix_t inverted(matrix_t matrix);
    logic [31:0][63:0] rows;
    matrix_t inverse;
    for (int j = 0; j < 32; j++) rows[j] = {32'd1 << j, matrix[j]};
    for (int pivot = 0; pivot < 32; pivot++) begin
      for (int j = pivot + 1; j < 32; j++) if (!rows[pivot][pivot]) rows[pivot] ^= rows[j];
      for (int j = 0; j < 32; j++) if (j != pivot && rows[j][pivot]) rows[j] ^= rows[pivot];
    end
    for (int j = 0; j < 32; j++) inverse[j] = rows[j][63:32];
    return inverse;
  endfunction

endpackage
