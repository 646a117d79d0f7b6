// Makes distinct positions of candidates, by comparing each with all that were chosen before it.
//
//   Take      a candidate
//   Compare   it with every chosen position at once
//   Decide    a repeat is dropped, or with replace_i becomes its own index i
//   Offer     the position, which is then chosen
//
// Indices count down to 0. With replace_i, a repeat takes no longer than any other candidate.
module hqc_distinct
  import hqc_pkg::*;
#(
    parameter int unsigned MaxWeight = 75,
    parameter int unsigned Bits      = 15   // of a position that can be set
) (
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    input logic    start_i,
    input weight_t weight_i,
    input logic    replace_i,

    input  logic      valid_i,
    output logic      ready_o,
    input  position_t candidate_i,

    output logic      valid_o,
    input  logic      ready_i,
    output position_t position_o,
    output logic      last_o,

    output logic busy_o
);

  typedef enum logic [2:0] {
    Idle,
    Take,
    Compare,
    Decide,
    Offer
  } phase_e;

  // Comparing three bits is one LUT6. Without a register there, synthesis takes twice as many.
  localparam int unsigned Triples = (Bits + 2) / 3;

  typedef logic [Triples-1:0][2:0] triples_t;

  phase_e phase_q;
  weight_t index_q;
  triples_t position;
  triples_t [MaxWeight-2:0] chosen_q;
  logic [MaxWeight-2:0][Triples-1:0] equal_q;
  logic [MaxWeight-2:0] filled_q;
  logic repeats;

  assign position = triples_t'(position_o[Bits-1:0]);
  assign ready_o  = phase_q == Take;
  assign valid_o  = phase_q == Offer;
  assign busy_o   = phase_q != Idle;

  always_comb begin
    repeats = 1'b0;
    for (int i = 0; i < MaxWeight - 1; i++) repeats |= filled_q[i] && &equal_q[i];
  end

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < MaxWeight - 1; i++) begin
      for (int j = 0; j < Triples; j++) equal_q[i][j] <= chosen_q[i][j] == position[j];
    end
    last_o <= index_q == 0;
    if ((valid_o && ready_i) || wipe_i) chosen_q <= {chosen_q[MaxWeight-3:0], position};

    case (phase_q)
      Take: begin
        position_o <= candidate_i;
        if (valid_i) phase_q <= Compare;
      end
      Compare: phase_q <= Decide;
      Decide: begin
        if (repeats) position_o <= position_t'(index_q);
        phase_q <= repeats && !replace_i ? Take : Offer;
      end
      Offer: begin
        if (ready_i) begin
          filled_q <= {filled_q[MaxWeight-3:0], 1'b1};
          index_q  <= index_q - 1'b1;
          phase_q  <= last_o ? Idle : Take;
        end
      end
      default: ;
    endcase

    if (start_i) begin
      filled_q <= '0;
      index_q  <= weight_i - 1'b1;
      phase_q  <= Take;
    end
    if (rst_i) phase_q <= Idle;
    if (wipe_i) {position_o, index_q, filled_q} <= '0;
  end

endmodule
