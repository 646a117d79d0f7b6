// A column of the Reed-Solomon decoder's slots, with the two multipliers that update them.
//
//   cycle 0   read the slot's delta and theta
//   cycle 1   choose the operands of a x + b y
//   cycle 2   multiply
//   cycle 3   write the slot
module hqc_rs_cell
  import hqc_pkg::*;
  import hqc_field_pkg::*;
  import hqc_rs_pkg::*;
#(
    parameter int unsigned Column = 0,
    parameter bit          Spec   = 0
) (
    input logic   clk_i,
    input level_t level_i,

    input turn_t [3:0] turns_i,  // by cycle

    // In cycle 1.
    input  byte_t symbol_i,
    input  byte_t gamma_i,
    input  byte_t discrepancy_i,
    input  logic  swap_i,
    output byte_t delta_o,
    input  byte_t next_delta_i,   // of the slot above

    output byte_t x_o,      // in cycle 2
    output byte_t y_o,
    output byte_t result_o  // in cycle 3
);

  localparam byte_t [255:0] AlphaTo = powers(Spec);

  // By row: alpha^i for the search, and above those alpha^-(i + 1) for the syndromes.
  function automatic byte_t [1:0][15:0] factors();
    byte_t [1:0][15:0] list;
    for (int row = 0; row < 16; row++) begin
      list[0][row] = AlphaTo[Cells*row+Column];
      list[1][row] = AlphaTo[254-Cells*row-Column];
    end
    return list;
  endfunction

  localparam byte_t [1:0][15:0] Factors = factors();

  logic [5:0] slot, top_slot;
  logic is_syndrome_q, is_top_q, is_spent_q, swap_q;
  byte_t theta, factor_q, a_q, b_q, ax, by, new_theta_q;

  assign slot = {turns_i[0].row, 2'(Column)};
  assign top_slot = 6'(2 * t_of(level_i));
  assign ax = times(x_o, a_q, Spec);
  assign by = times(y_o, b_q, Spec);

  always_ff @(posedge clk_i) begin : locate
    factor_q <= Factors[turns_i[0].phase==Syndromes][turns_i[0].row];
    is_syndrome_q <= slot < top_slot;
    is_top_q <= slot == top_slot;
    is_spent_q <= slot == top_slot - 1'b1 - 6'(turns_i[0].pass);
  end

  always_ff @(posedge clk_i) begin : choose
    case (turns_i[1].phase)
      Syndromes: begin
        {a_q, x_o} <= {factor_q, is_syndrome_q && turns_i[1].pass != 0 ? delta_o : 8'h00};
        {b_q, y_o} <= {is_syndrome_q ? symbol_i : byte_t'(is_top_q), 8'h01};
      end
      Locator: begin
        {a_q, x_o} <= {gamma_i, next_delta_i};
        {b_q, y_o} <= {discrepancy_i, is_spent_q ? 8'h00 : theta};
      end
      default: begin
        {a_q, x_o} <= {factor_q, delta_o};
        {b_q, y_o} <= {factor_q, theta};
      end
    endcase
    swap_q <= swap_i;
  end

  always_ff @(posedge clk_i) begin : multiply
    case (turns_i[2].phase)
      Syndromes: {result_o, new_theta_q} <= {ax ^ by, ax ^ by};
      Locator:   {result_o, new_theta_q} <= {ax ^ by, swap_q ? x_o : y_o};
      default:   {result_o, new_theta_q} <= {ax, by};
    endcase
  end

  // The last column's slot above is the first column's, a row on.
  sync_ram #(
      .Width(8),
      .Depth(16)
  ) u_delta (
      .clk_i,
      .write_i(turns_i[3].valid),
      .write_addr_i(turns_i[3].row),
      .write_data_i(result_o),
      .read_addr_i(turns_i[0].row + row_t'(Column == 0 && turns_i[0].phase == Locator)),
      .read_data_o(delta_o)
  );

  sync_ram #(
      .Width(8),
      .Depth(16)
  ) u_theta (
      .clk_i,
      .write_i(turns_i[3].valid),
      .write_addr_i(turns_i[3].row),
      .write_data_i(new_theta_q),
      .read_addr_i(turns_i[0].row),
      .read_data_o(theta)
  );

endmodule
