// The standard's samplers, on coins from the input: bytes modulo 3, and a sort for the fixed type.
module ntru_spec_sampler
  import wipe_pkg::*;
  import ntru_pkg::*;
#(
    parameter int unsigned N      = 509,
    parameter int unsigned Weight = 254   // 0 leaves out the fixed type
) (
    input logic  clk_i,
    input logic  rst_i,
    input wipe_t wipe_i,

    input  step_t  step_i,
    input  logic   start_i,
    output logic   can_issue_next_o,
    input  logic   word_i,
    input  index_t index_i,

    input  logic  [31:0] bits_i,  // in cycle 1
    output quad_t        quad_o,  // in cycle 2

    output logic busy_o
);

  quad_t fixed;
  logic has_bits_q, sorting_q;

  logic unused_inputs;
  assign unused_inputs = ^{wipe_i, step_i, start_i, index_i};

  if (Weight > 0) begin : gen_fixed_type
    logic clear_q, sorter_clear_q, has_trit;
    trit_t  trit;
    index_t sorted_q;

    ntru_sorter #(
        .N(N),
        .Weight(Weight)
    ) u_sorter (
        .clk_i,
        .clear_i(sorter_clear_q),
        .wipe_i,
        .valid_i(has_bits_q && step_i.draws_fixed),
        .key_i  (bits_i[SortKeyBits-1:0]),
        .valid_o(has_trit),
        .trit_o (trit)
    );

    ntru_fixed_memory #(
        .N(N)
    ) u_memory (
        .clk_i,
        .wipe_i,
        .write_i(has_trit),
        .write_index_i(sorted_q),
        .trit_i(trit),
        .quad_index_i(index_i),
        .quad_o(fixed)
    );

    always_ff @(posedge clk_i) begin
      clear_q <= start_i && step_i.draws_fixed;
      sorter_clear_q <= (start_i && step_i.draws_fixed) || rst_i;
      if (has_trit) sorted_q <= sorted_q + 1'b1;
      if (has_trit && sorted_q == index_t'(N - 2)) sorting_q <= 1'b0;
      if (clear_q) {sorting_q, sorted_q} <= {1'b1, index_t'(0)};
      if (rst_i) {sorting_q, sorted_q, clear_q} <= '0;
    end
  end else begin : gen_no_fixed_type
    assign fixed = '0;
    assign sorting_q = 1'b0;
  end

  always_ff @(posedge clk_i) begin
    has_bits_q <= word_i && !rst_i;
    for (int i = 0; i < 4; i++) begin
      quad_o[i] <= step_i.from_fixed ? fixed[i] : trit_of(16'(bits_i[8*i+:8]));
    end
  end

  assign can_issue_next_o = !(step_i.from_fixed && sorting_q);
  assign busy_o = sorting_q || (has_bits_q && step_i.from_coins);

endmodule
