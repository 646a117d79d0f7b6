// The shape of the seed tree and the Merkle tree, with no register and no table in memory.
//
// Nodes are numbered level by level with no gaps. A binary tree is a perfect subtree for each one
// bit of t, the largest leftmost, so every level has its inner nodes first and then its leaves.
// Both numberings are therefore the item plus an offset that changes at a few thresholds.
module cross_tree
  import cross_set_pkg::*;
  import cross_pkg::*;
#(
    parameter int unsigned Set = 0
) (
    input index_t item_i,

    output index_t leaf_o,         // the node of round item_i
    output index_t parent_o,       // inner node number item_i, counting inner nodes only
    output index_t first_child_o,  // its children
    output index_t child_limit_o
);

  localparam rounds_t Rounds = rounds_of(Set);
  localparam int unsigned T = Rounds.t;
  localparam int unsigned Depth = $clog2(T);

  function automatic int unsigned leaves_above(int unsigned level);
    int unsigned leaves = 0, root_level = 0;
    for (int height = Depth; height >= 0; height--) begin
      if (T[height]) begin
        if (T % (1 << height) != 0) root_level++;  // The last subtree is its sibling's equal.
        if (root_level + height < level) leaves += 1 << height;
      end
    end
    return leaves;
  endfunction

  function automatic int unsigned parents_above(int unsigned level);
    int unsigned parents = 0;
    for (int unsigned i = 1; i <= level; i++) parents = 2 * parents + 1 - leaves_above(i);
    return parents;
  endfunction

  function automatic index_t [Depth+1:0] by_level(bit leaves);
    for (int i = 0; i <= Depth + 1; i++) begin
      by_level[i] = index_t'(leaves ? leaves_above(i) : parents_above(i));
    end
  endfunction

  function automatic index_t group_start(int unsigned group);
    return index_t'(FlatInnerNodes + group * (T / 4) + (group <= T % 4 ? group : T % 4));
  endfunction

  if (is_flat(Set)) begin : gen_flat
    assign leaf_o   = item_i + index_t'(FlatInnerNodes);
    assign parent_o = item_i;

    always_comb begin
      first_child_o = 1;
      child_limit_o = group_start(0);
      for (int group = 0; group < 4; group++) begin
        if (item_i[2:0] == 3'(group + 1)) begin
          first_child_o = group_start(group);
          child_limit_o = group_start(group + 1);
        end
      end
    end
  end else begin : gen_binary
    localparam index_t [Depth+1:0] Leaves = by_level(1);
    localparam index_t [Depth+1:0] Parents = by_level(0);

    index_t leaf_offset, parent_offset;

    always_comb begin
      leaf_offset = index_t'(2 * T - 1) - (index_t'(T) - Leaves[Depth]);
      for (int level = Depth - 1; level > 0; level--) begin
        if (Leaves[level+1] != Leaves[level] && item_i >= index_t'(T) - Leaves[level+1]) begin
          leaf_offset = Parents[level+1] + Leaves[level] - (index_t'(T) - Leaves[level+1]);
        end
      end
      parent_offset = '0;
      for (int level = 1; level < Depth; level++) begin
        if (Leaves[level] != Leaves[level-1] && item_i >= Parents[level]) begin
          parent_offset = Leaves[level];
        end
      end
    end

    assign leaf_o = item_i + leaf_offset;
    assign parent_o = item_i + parent_offset;
    assign first_child_o = (item_i << 1) + 1'b1;
    assign child_limit_o = (item_i << 1) + index_t'(3);
  end

endmodule
