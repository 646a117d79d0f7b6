// The schedule of all three operations, as a table of steps. cross_pkg says what each step does.
//
// Steps start in order, and a load waits for any hash that is still due at its place. The first
// step of a list is its highest, so the position counts down.
module cross_program
  import cross_pkg::*;
#(
    parameter bit          Flat = 1,
    parameter int unsigned Ops  = 0
) (
    input  call_e       call_i,
    output logic  [7:0] entry_o,

    input  logic  [7:0] position_i,
    output step_t       step_o,
    output logic        ends_body_o  // an OpNext follows
);

  function automatic step_t plain(op_e op);
    plain = '0;
    plain.op = op;
  endfunction

  function automatic step_t move(op_e op, place_e place, target_e target, guard_e guard);
    move = plain(op);
    move.place = place;
    move.target = target;
    move.guard = guard;
  endfunction

  function automatic step_t load(place_e place, target_e target, guard_e guard = Always);
    return move(OpLoad, place, target, guard);
  endfunction

  function automatic step_t receive(place_e place, guard_e guard = Always);
    return move(OpReceive, place, ToHash, guard);
  endfunction

  function automatic step_t seal(domain_e domain, place_e place, guard_e guard = Always,
                                 target_e target = ToHash);
    seal = move(OpSeal, place, target, guard);
    seal.domain = domain;
  endfunction

  function automatic step_t pack(vector_e vector, target_e target, guard_e guard = Always);
    pack = move(OpPack, Nowhere, target, guard);
    pack.vector = vector;
  endfunction

  function automatic step_t enter(phase_e phase);
    enter = plain(OpEnter);
    enter.phase = phase;
  endfunction

  function automatic step_t loop(range_e range);
    loop = plain(OpFor);
    loop.range = range;
  endfunction

  function automatic step_t early(step_t step, guard_e guard = Always);
    early = step;
    early.early = 1'b1;
    early.guard = guard;
  endfunction

  // verilog_format: off
  // verilog_lint: waive-start explicit-parameter-storage-type
  localparam step_t Next = plain(OpNext);
  localparam step_t Close = move(OpClose, Nowhere, ToOutput, Always);
  localparam target_e ToSeeds = Flat ? ToExpand : ToHash;

  function automatic step_t [2:0] draw(phase_e phase, place_e seed, domain_e domain);
    return {enter(phase), load(seed, ToDraw), seal(domain, Nowhere, Always, ToDraw)};
  endfunction

  function automatic step_t [2:0] draw_round(guard_e guard);
    return {
      early(load(AtSeed, ToDraw), guard),
      early(load(AtSalt, ToDraw), guard),
      early(seal(ForRound, Nowhere, Always, ToDraw), guard)
    };
  endfunction

  function automatic step_t [2:0] hash_cmt1(guard_e guard);
    return {
      load(AtSeed, ToHash, guard), load(AtSalt, ToHash, guard), seal(ForCommitment, AtCmt1, guard)
    };
  endfunction

  function automatic step_t [4:0] grow_seeds(guard_e guard);
    return {
      loop(EachParentDown),
        load(AtSeed, ToSeeds, guard), load(AtSalt, ToSeeds, guard),
        seal(ForNode, AtChildSeeds, guard, ToSeeds),
      Next
    };
  endfunction

  function automatic step_t [8:0] hash_dc(guard_e guard, place_e place);
    return {
      loop(EachParentUp), load(AtChildDigests, ToHash, guard), seal(ForHash, AtDigest, guard), Next,
      load(AtAllCmt1, ToHash), seal(ForHash, AtCmt1Hash),
      load(AtRootDigest, ToHash), load(AtCmt1Hash, ToHash), seal(ForHash, place)
    };
  endfunction

  // The path, the proof and the hidden rounds' cmt1, on their way out or in.
  function automatic step_t [8:0] openings(op_e op);
    return {
      loop(EachPathSlot),    move(op, AtSeed,   ToOutput, OrZeros), Next,
      loop(EachProofSlot),   move(op, AtDigest, ToOutput, OrZeros), Next,
      loop(EachHiddenRound), move(op, AtCmt1,   ToOutput, Always),  Next
    };
  endfunction

  localparam ExpandKey = {
    receive(AtSecretKey), load(AtSecretKey, ToHash), seal(ForKeySeeds, AtKeySeeds),
    draw(PhaseMatrices, AtSeedPk, ForMatrices)
  };
  localparam HashMessage = {plain(OpMessage), seal(ForHash, AtMessageHash)};
  localparam HashCmt0 = {
    pack(VectorS, ToHash), pack(VectorV, ToHash), load(AtSalt, ToHash),
    seal(ForCommitment, AtDigest)
  };
  localparam FirstChallenge = {
    load(AtMessageHash, ToHash), load(AtDc, ToHash), load(AtSalt, ToHash), seal(ForHash, AtD1),
    draw(PhaseFirst, AtD1, ForFirst)
  };

  localparam Keygen = {
    ExpandKey,
    draw(PhaseKey, AtSeedE, ForSecret),
    load(AtSeedPk, ToOutput), pack(VectorS, ToOutput), Close,
    load(AtSecretKey, ToOutput), Close,
    plain(OpFinish)
  };

  // No round's vectors are stored: each of the three passes draws them again from the seed.
  localparam Sign = {
    ExpandKey, HashMessage, receive(AtRootSeed), receive(AtSalt),
    grow_seeds(Always),
    draw(PhaseSecret, AtSeedE, ForSecret),

    enter(PhaseCommit),
    early(loop(EachRound)), draw_round(Always), hash_cmt1(Always), HashCmt0, Next,
    hash_dc(Always, AtDc),
    FirstChallenge,

    enter(PhaseRespond),
    early(loop(EachRound)), draw_round(Always), early(plain(OpScale)), pack(VectorY, ToHash), Next,
    load(AtD1, ToHash), seal(ForHash, AtD2),
    draw(PhaseSecond, AtD2, ForSecond),

    enter(PhaseReveal),
    load(AtSalt, ToOutput), load(AtDc, ToOutput), load(AtD2, ToOutput),
    openings(OpLoad),
    early(loop(EachHiddenRound)),
      draw_round(Always), early(plain(OpScale)),
      pack(VectorY, ToOutput), pack(VectorV, ToOutput),
    Next,
    Close, plain(OpFinish)
  };

  // A fault only sets a flag, so a bad signature takes the same steps as a good one.
  localparam Verify = {
    receive(AtSeedPk), enter(PhasePublicKey), plain(OpUnpack),
    draw(PhaseMatrices, AtSeedPk, ForMatrices),
    HashMessage, receive(AtSalt), receive(AtDc), receive(AtD2),
    FirstChallenge,
    draw(PhaseSecond, AtD2, ForSecond),

    enter(PhaseRest),
    openings(OpReceive),

    enter(PhaseCheck),
    early(loop(EachHiddenRound)), early(plain(OpUnpack)), early(plain(OpScale)), HashCmt0, Next,
    grow_seeds(IfOpen),

    enter(PhaseRest),
    loop(EachRound), hash_cmt1(IfOpen), Next,
    hash_dc(IfClosed, Nowhere), load(AtDc, ToCompare),

    enter(PhaseRespond),
    early(loop(EachRound)),
      draw_round(IfOpen), early(plain(OpScale), IfOpen),
      pack(VectorY, ToHash, IfOpen), pack(VectorSavedY, ToHash, IfClosed),
    Next,
    load(AtD1, ToHash), seal(ForHash, Nowhere), load(AtD2, ToCompare),

    enter(PhaseRest),
    move(OpVerdict, Nowhere, ToOutput, Always), plain(OpFinish)
  };
  // verilog_lint: waive-stop explicit-parameter-storage-type
  // verilog_format: on

  localparam int unsigned VerifyEnd = $bits(Verify) / $bits(step_t);
  localparam int unsigned SignEnd = VerifyEnd + $bits(Sign) / $bits(step_t);
  localparam int unsigned KeygenEnd = SignEnd + $bits(Keygen) / $bits(step_t);
  localparam step_t [KeygenEnd-1:0] Steps = {
    offers(Ops, CallKeygen) ? Keygen : '0,
    offers(Ops, CallSign) ? Sign : '0,
    offers(Ops, CallVerify) ? Verify : '0
  };

  // A table for each bit of a step, so that each is one function of the position.
  function automatic logic [$bits(step_t)-1:0][255:0] by_bit();
    for (int b = 0; b < $bits(step_t); b++) begin
      logic [255:0] column = '0;
      for (int i = 0; i < KeygenEnd; i++) column[i] = Steps[i][b];
      by_bit[b] = column;
    end
  endfunction

  function automatic logic [255:0] body_ends();
    body_ends = '0;
    for (int i = 1; i < KeygenEnd; i++) body_ends[i] = Steps[i-1].op == OpNext;
  endfunction

  localparam logic [$bits(step_t)-1:0][255:0] Columns = by_bit();
  localparam logic [255:0] BodyEnds = body_ends();

  assign ends_body_o = BodyEnds[position_i];

  always_comb begin
    for (int b = 0; b < $bits(step_t); b++) step_o[b] = Columns[b][position_i];
    case (call_i)
      CallKeygen: entry_o = 8'(KeygenEnd - 1);
      CallSign: entry_o = 8'(SignEnd - 1);
      default: entry_o = 8'(VerifyEnd - 1);
    endcase
  end

endmodule
