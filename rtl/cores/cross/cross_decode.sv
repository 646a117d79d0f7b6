// Works out a step's operands, in four stages that move together.
//
//   listed    a hidden round's number, or a slot's node, is looked up
//   placed    the round, or the count of inner nodes, becomes a node number
//   located   the place becomes a span of the store; the node's flags and the round's c are read
//   command   a step whose guard fails becomes empty, or moves zeros
module cross_decode
  import cross_set_pkg::*;
  import cross_pkg::*;
#(
    parameter int unsigned Set = 0
) (
    input logic clk_i,
    input logic rst_i,

    input logic   advance_i,
    input step_t  step_i,
    input index_t index_i,

    // Each answer comes one advance after its question.
    input  index_t hidden_round_i,   // these two are entry index_i of their lists
    input  index_t selected_node_i,
    output index_t round_o,
    output index_t node_o,
    input  logic   is_open_i,
    input  index_t selected_nodes_i,

    output command_t command_o
);

  localparam rounds_t Rounds = rounds_of(Set);
  localparam int unsigned T = Rounds.t;
  localparam int unsigned Nodes = inner_nodes(Set, T) + T;
  localparam int unsigned Seeds = NamedCells;
  localparam int unsigned Digests = Seeds + Nodes;
  localparam int unsigned Cmt1 = Digests + 2 * Nodes;
  localparam int unsigned HashDomain = 32768;

  step_t listed_q, placed_q;
  index_t index_q, item, leaf, parent, first_child, child_limit, first_child_q, child_limit_q;
  command_t located_q;
  guard_e   guard_q;
  logic is_filler_q, is_filler_qq, passes;
  span_t span;
  logic [15:0] domain;

  assign item = listed_q.range == EachHiddenRound ? hidden_round_i : index_q;

  cross_tree #(
      .Set(Set)
  ) u_tree (
      .item_i(item),
      .leaf_o(leaf),
      .parent_o(parent),
      .first_child_o(first_child),
      .child_limit_o(child_limit)
  );

  // A span is `base + from` up to `base + to + size`. A digest takes two cells.
  always_comb begin
    cell_t base, from, to, size;
    {base, from, to} = '0;
    size = 2;
    case (placed_q.place)
      AtKeySeeds: {base, size} = {cell_t'(2), cell_t'(4)};
      AtSeedE: base = 2;
      AtSeedPk: base = 4;
      AtMessageHash: base = 6;
      AtSalt: base = 8;
      AtDc: base = 10;
      AtD1: base = 12;
      AtD2: base = 14;
      AtCmt1Hash: base = 16;
      AtRootSeed, AtSeed: {base, size} = {cell_t'(Seeds), cell_t'(1)};
      AtRootDigest, AtDigest: base = cell_t'(Digests);
      AtChildSeeds: {base, size} = {cell_t'(Seeds), cell_t'(0)};
      AtChildDigests: {base, size} = {cell_t'(Digests), cell_t'(0)};
      AtAllCmt1: {base, size} = {cell_t'(Cmt1), cell_t'(2 * T)};
      AtCmt1: base = cell_t'(Cmt1);
      default: ;
    endcase
    case (placed_q.place)
      AtCmt1: {from, to} = {2{cell_t'(round_o) << 1}};
      AtSeed: {from, to} = {2{cell_t'(node_o)}};
      AtDigest: {from, to} = {2{cell_t'(node_o) << 1}};
      AtChildSeeds: {from, to} = {cell_t'(first_child_q), cell_t'(child_limit_q)};
      AtChildDigests: {from, to} = {cell_t'(first_child_q) << 1, cell_t'(child_limit_q) << 1};
      default: ;
    endcase
    span = '{first: base + from, limit: base + size + to};
  end

  always_comb begin
    case (placed_q.domain)
      ForCommitment: domain = 16'(HashDomain + 2 * T - 1) + 16'(round_o);
      ForNode: domain = 16'(node_o);
      ForRound: domain = 16'(2 * T - 1) + 16'(round_o);
      ForFirst: domain = 16'(3 * T - 1);
      ForSecond: domain = 16'(3 * T);
      ForKeySeeds: domain = 16'(3 * T + 1);
      ForMatrices: domain = 16'(3 * T + 2);
      ForSecret: domain = 16'(3 * T + 3);
      default: domain = 16'(HashDomain);
    endcase
  end

  always_comb begin
    case (guard_q)
      IfOpen:   passes = is_open_i;
      IfClosed: passes = !is_open_i;
      default:  passes = 1'b1;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      listed_q <= step_i;
      index_q <= index_i;

      placed_q <= listed_q;
      round_o <= item;
      first_child_q <= first_child;
      child_limit_q <= child_limit;
      case (listed_q.range)
        EachRound, EachHiddenRound: node_o <= leaf;
        EachParentDown, EachParentUp: node_o <= parent;
        default: node_o <= selected_node_i;
      endcase
      is_filler_q <= !is_flat(Set) && index_q >= selected_nodes_i;

      located_q <= '{
          op: placed_q.op,
          target: placed_q.target,
          vector: placed_q.vector,
          phase: placed_q.phase,
          has_place: placed_q.place != Nowhere,
          span: span,
          domain: domain
      };
      guard_q <= placed_q.guard;
      is_filler_qq <= is_filler_q;

      command_o <= located_q;
      if (!passes) command_o.op <= OpNone;
      if (guard_q == OrZeros && is_filler_qq) begin
        if (located_q.op == OpLoad) command_o.op <= OpZeros;
        if (located_q.op == OpReceive) command_o.op <= OpExpectZeros;
      end
    end
    if (rst_i) begin
      listed_q.op  <= OpNone;
      placed_q.op  <= OpNone;
      located_q.op <= OpNone;
      command_o.op <= OpNone;
    end
  end

  logic unused_loop_fields;
  assign unused_loop_fields = ^{placed_q.early, placed_q.range};

endmodule
