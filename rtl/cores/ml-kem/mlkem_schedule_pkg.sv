// The three operations as lists of steps: algorithms 13 to 18 of FIPS 203.
//
// A step only moves bytes. The arithmetic follows by itself, in the order of mlkem_pkg's roles, as
// its inputs arrive. So a step waits only for its own source and sinks, and the seeds for a row of
// the matrix go out while earlier rows are still being multiplied, transformed and encoded.
package mlkem_schedule_pkg;
  import mlkem_pkg::*;
  import mlkem_step_pkg::*;

  localparam int unsigned MaxSteps = 48;

  typedef struct packed {
    step_t [MaxSteps-1:0] steps;
    logic [5:0]           count;
  } schedule_t;

  function automatic schedule_t add(schedule_t earlier, step_t step);
    schedule_t s = earlier;
    s.steps[s.count] = step;
    s.count += 1'b1;
    return s;
  endfunction

  function automatic step_t noise(bits_t eta, address_t from, rank_t first, rank_t i);
    logic [15:0] nonce = 16'(first) + 16'(i);
    return absorb_with(eta == 4'd3 ? Prf3 : Prf2, seed(Store, Nowhere, from), OneByte, nonce);
  endfunction

  function automatic step_t matrix_entry(rank_t i, rank_t j);
    return absorb_with(Xof, seed(Store, Nowhere, Rho), TwoBytes, {8'(i), 8'(j)});
  endfunction

  // verilog_format: off

  function automatic schedule_t keygen(rank_t k);
    int unsigned words = vector_words(k);
    schedule_t s = '0;
    s = add(s, absorb_with(G, seed(Input, Nowhere, '0), OneByte, 16'(k)));
    s = add(s, seed(Input, ToStore, Z));
    s = add(s, move(Digest, ToStore, Rho, 2 * SeedWords));                 // and sigma
    for (rank_t i = 0; i < k; i++) s = add(s, noise(eta1(k), Sigma, '0, i));
    for (rank_t i = 0; i < k; i++) begin
      s = add(s, noise(eta1(k), Sigma, k, i));
      for (rank_t j = 0; j < k; j++) begin
        s = add(s, matrix_entry(i, j));
        if (i == 1 && j == 0) s = add(s, move(Encoder, ToOutput, '0, words));  // s is ready by now
      end
    end
    s = add(s, absorb(H, move(Encoder, ToOutput | ToStore, T, words)));
    s = add(s, absorb_last(H, seed(Store, ToOutput, Rho)));
    s = add(s, seed(Digest, ToOutput, '0));
    s = add(s, end_packet(seed(Store, ToOutput, Z)));
    s = add(s, move(Store, ToOutput, T, words));
    return add(s, end_call(seed(Store, ToOutput, Rho)));
  endfunction

  // From m and H(pk). The ciphertext gathers in the encoder.
  function automatic schedule_t encrypt(schedule_t earlier, rank_t k);
    schedule_t s = earlier;
    s = add(s, absorb_last(G, move(Store, Nowhere, Message, 2 * SeedWords)));
    s = add(s, send_status());
    s = add(s, move(Digest, ToStore, Secret, 2 * SeedWords));              // and r
    for (rank_t i = 0; i < k; i++) s = add(s, noise(eta1(k), Coins, '0, i));
    for (rank_t i = 0; i < k; i++) begin
      for (rank_t j = 0; j < k; j++) s = add(s, matrix_entry(j, i));
      s = add(s, noise(4'd2, Coins, k, i));
    end
    s = add(s, after_all(move(Store, ToOperand, T, vector_words(k))));
    return add(s, noise(4'd2, Coins, k, k));
  endfunction

  function automatic schedule_t encaps(rank_t k);
    schedule_t s = '0;
    s = add(s, absorb(H, move(Input, ToStore | ToKeyCheck, T, vector_words(k))));
    s = add(s, absorb_last(H, seed(Input, ToStore, Rho)));
    s = add(s, seed(Input, ToStore | ToMessage, Message));
    s = add(s, seed(Digest, ToStore, KeyHash));
    s = encrypt(s, k);
    s = add(s, end_packet(move(Encoder, ToOutput, '0, ciphertext_words(k))));
    return add(s, end_call(seed(Store, ToOutput, Secret)));
  endfunction

  function automatic schedule_t decaps(rank_t k);
    int unsigned words = ciphertext_words(k);
    schedule_t s = '0;
    s = add(s, move(Input, ToStore | ToDecoder, ciphertext(k), words));
    s = add(s, move(Input, ToOperand, '0, vector_words(k)));               // s is never stored
    s = add(s, absorb(H, move(Input, ToStore, T, vector_words(k))));
    s = add(s, absorb_last(H, seed(Input, ToStore, Rho)));
    s = add(s, seed(Input, ToStore, KeyHash));
    s = add(s, seed(Input, ToStore, Z));
    s = add(s, seed(Digest, ToCompare, KeyHash));
    s = add(s, seed(Encoder, ToStore | ToMessage, Message));
    s = encrypt(s, k);
    s = add(s, absorb(J, seed(Store, Nowhere, Z)));
    s = add(s, absorb_last(J, move(Store, Nowhere, ciphertext(k), words)));
    s = add(s, move(Encoder, ToCompare, ciphertext(k), words));
    return add(s, end_call(send_secret_or_rejection()));                   // J's digest
  endfunction

  // verilog_format: on

  function automatic schedule_t schedule(op_e op, rank_t k);
    case (op)
      Keygen:  return keygen(k);
      Encaps:  return encaps(k);
      default: return decaps(k);
    endcase
  endfunction

endpackage
