// Turns quads into the bytes of pack3, five trits each, two cycles later.
//
// Every quad but the first of five completes a byte. A quad of zeros after a polynomial's last
// therefore completes its last byte, if one has been begun.
module ntru_pack3
  import ntru_pkg::*;
(
    input logic clk_i,
    input logic rst_i,
    input logic start_i,

    input logic  push_i,
    input quad_t quad_i,

    output logic       valid_o,
    output logic [7:0] byte_o
);

  quad_t older_q;
  trit_t [4:0] five_q;
  logic [2:0] needed_q;  // trits of the next quad that complete a byte, or 0 if none is begun

  function automatic logic [7:0] base_three(trit_t [4:0] trits);
    logic [7:0] value = '0;
    for (int i = 0; i < 5; i++) begin
      value += trits[i][1] ? 8'(2 * 3 ** i) : trits[i][0] ? 8'(3 ** i) : '0;
    end
    return value;
  endfunction

  always_ff @(posedge clk_i) begin
    if (push_i) begin
      older_q  <= quad_i;
      needed_q <= needed_q == 3'd4 ? '0 : needed_q + 1'b1;
    end
    if (start_i) {needed_q, older_q} <= '0;

    case (needed_q)
      3'd1: five_q <= {quad_i[0], older_q};
      3'd2: five_q <= {quad_i[1:0], older_q[3:1]};
      3'd3: five_q <= {quad_i[2:0], older_q[3:2]};
      default: five_q <= {quad_i, older_q[3]};
    endcase
    byte_o <= base_three(five_q);
  end

  delay_line #(
      .Cycles(2)
  ) u_valid_delay (
      .clk_i,
      .rst_i,
      .data_i(push_i && needed_q != '0),
      .data_o(valid_o)
  );

endmodule
