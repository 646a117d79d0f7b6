// Multiplies modulo q and x^N - 1 in linear time, with everything lowest degree first.
//
//   load_i      (N - 1) / 4 times   the next operand shifts in; its coefficient N - 1 is zero
//   begin_i                         that operand takes over, and the product may be cleared
//   terms_i     words and a tail    product += operand * terms * 4^digit_i
//   unload_i    words and a tail    product_o holds each a cycle later
//   wipe_i                          the loaded operand takes over, and the product is cleared
//
// x-net works from the highest degree down. Putting 1/x for x is an automorphism of the ring, so it
// works as well from the lowest up: operand j then lies in lane N - 1 - j, and after N terms,
// product k in lane N - 2 - k.
//
// A tail is a whole step, so a pass turns the product Beta - 1 lanes too far. The taps allow for
// the last pass. Each earlier one has its operand turned back for the passes that are to follow.
module ntru_xnet
  import ntru_pkg::*;
#(
    parameter int unsigned N           = 509,
    parameter int unsigned LogQ        = 11,
    parameter int unsigned Beta        = 1,
    parameter int unsigned OperandBits = 3,
    parameter bit          MultiPass   = 1     // an operand loads while the one before is in use
) (
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    input logic                        load_i,
    input logic [3:0][OperandBits-1:0] operand_i,

    input  logic       begin_i,
    input  logic       accumulate_i,
    input  logic [2:0] digit_i,       // also the number of passes that follow
    output logic       ready_o,

    input beat_t                      beat_i,
    input logic  [Beta-1:0][LogQ-1:0] terms_i,

    input  logic                      begin_unload_i,
    input  logic                      unload_i,
    output logic [Beta-1:0][LogQ-1:0] product_o,
    output logic [LogQ-1:0]           top_o,           // product N - 1, after begin_unload_i

    output logic busy_o
);

  // The lanes fill much of a chip. So each command passes two registers on its way to them: one
  // here, and a copy for each group of lanes.
  localparam int unsigned GroupLanes = 32;
  localparam int unsigned Groups = (N + GroupLanes - 1) / GroupLanes;

  typedef logic [OperandBits-1:0] operand_t;

  operand_t loaded_q[N], shifted[N], operand[N];
  logic [LogQ-1:0] acc[N];
  logic [Beta-1:0][LogQ-1:0] terms_q;
  logic [3:0][OperandBits-1:0] operand_q;
  logic has_terms_q, steps_q, clears_q;
  logic [2:1] unloads_q;  // by cycle
  logic [Groups-1:0] load_q;

  always_comb begin
    shifted[0] = '0;
    for (int i = 1; i < 5; i++) shifted[i] = operand_q[4-i];
    for (int i = 5; i < N; i++) shifted[i] = loaded_q[i-4];
  end

  copied_register #(
      .Copies(Groups)
  ) u_load (
      .clk_i,
      .data_i  (load_i),
      .copies_o(load_q)
  );

  always_ff @(posedge clk_i) begin
    operand_q <= operand_i;
    for (int i = 0; i < N; i++) if (load_q[i/GroupLanes]) loaded_q[i] <= shifted[i];
  end

  if (MultiPass) begin : gen_second_operand
    operand_t turned[N];
    logic [4:0] turns_q;
    logic [Groups-1:0] swap_q;
    logic swaps_q;
    logic [2:1] turn_q;  // by cycle

    copied_register #(
        .Copies(Groups)
    ) u_swap (
        .clk_i,
        .data_i  (swaps_q),
        .copies_o(swap_q)
    );

    always_comb begin
      for (int i = 0; i < N; i++) turned[i] = operand[(i+1)%N];
    end

    assign ready_o = Beta == 1 || turns_q == '0;

    always_ff @(posedge clk_i) begin
      if (begin_i) turns_q <= 5'(digit_i) * 5'(Beta - 1);
      else if (!ready_o) turns_q <= turns_q - 1'b1;
      swaps_q <= begin_i || wipe_i;
      turn_q  <= {turn_q[1], !ready_o};

      for (int i = 0; i < N; i++) begin
        if (swap_q[i/GroupLanes]) operand[i] <= loaded_q[i];
        else if (turn_q[2]) operand[i] <= turned[i];
      end
    end
  end else begin : gen_one_operand
    assign operand = loaded_q;
    assign ready_o = 1'b1;
  end

  always_ff @(posedge clk_i) begin
    for (int j = 0; j < Beta; j++) terms_q[j] <= |beat_i ? terms_i[j] << {digit_i, 1'b0} : '0;
    has_terms_q <= !rst_i && |beat_i;
    busy_o <= !rst_i && has_terms_q;
    unloads_q <= {unloads_q[1], unload_i};
    steps_q <= (!rst_i && |beat_i) || unload_i;
    clears_q <= (begin_i && !accumulate_i) || wipe_i;
    if (begin_unload_i || wipe_i) top_o <= acc[(N-2+Beta)%N];
  end

  ntru_xnet_lanes #(
      .N(N),
      .LogQ(LogQ),
      .GroupLanes(GroupLanes),
      .Beta(Beta),
      .OperandBits(OperandBits),
      .HasMinusTwo(MultiPass)
  ) u_lanes (
      .clk_i,
      .clear_i(clears_q),
      .step_i(steps_q),
      .operand_i(operand),
      .terms_i(terms_q),
      .acc_o(acc)
  );

  // The lanes step two cycles after unload_i. Until they have, the next word lies a step back.
  for (genvar j = 0; j < Beta; j++) begin : gen_tap
    assign product_o[j] = unloads_q[2] ? acc[(N-3-j)%N] : acc[(N-3+Beta-j)%N];
  end

endmodule
