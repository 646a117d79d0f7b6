// Adds the lanes' words to the sum of the earlier passes, and gives out the last pass's sums.
//
//   cycle 0   the step arrives, two cycles ahead of its words; read the earlier sum
//   cycle 1   register it, or zero in the first pass
//   cycle 2   add the lanes' words
//   cycle 3   write the sum back, and give it out in the last pass
module hqc_mul_accumulator
  import hqc_mul_pkg::*;
#(
    parameter int unsigned N     = 17669,
    parameter int unsigned Block = 128,
    parameter int unsigned Lanes = 4
) (
    input logic clk_i,
    input logic rst_i,

    input step_t                        step_i,
    input logic  [Lanes-1:0][Block-1:0] words_i,

    output logic             valid_o,
    output logic [Block-1:0] product_o,
    output logic             last_o,

    output logic busy_o
);

  localparam int unsigned Words = words(N, Block);
  localparam int unsigned TailBits = N % Block;

  typedef logic [$clog2(Words)-1:0] addr_t;

  step_t [3:1] step_q;  // by cycle
  addr_t read_addr_q, write_addr_q;
  logic [Block-1:0] earlier, earlier_q, sum;

  assign valid_o = step_q[3].valid && step_q[3].last_pass;
  assign last_o  = step_q[3].last_word;
  assign busy_o  = step_i.valid || step_q[1].valid || step_q[2].valid || step_q[3].valid;

  always_ff @(posedge clk_i) begin
    step_q <= {step_q[2:1], step_i};
    if (step_i.valid) read_addr_q <= step_i.last_word ? '0 : read_addr_q + 1'b1;
    if (step_q[3].valid) write_addr_q <= step_q[3].last_word ? '0 : write_addr_q + 1'b1;
    if (rst_i) begin
      step_q <= '0;
      read_addr_q <= '0;
      write_addr_q <= '0;
    end
  end

  sync_ram #(
      .Width(Block),
      .Depth(Words)
  ) u_sums (
      .clk_i,
      .write_i(step_q[3].valid),
      .write_addr_i(write_addr_q),
      .write_data_i(product_o),
      .read_addr_i(read_addr_q),
      .read_data_o(earlier)
  );

  always_comb begin
    sum = earlier_q;
    for (int i = 0; i < Lanes; i++) sum ^= words_i[i];
  end

  always_ff @(posedge clk_i) begin
    earlier_q <= step_q[1].first_pass ? '0 : earlier;
    product_o <= sum;
    if (step_q[2].last_word) product_o[Block-1:TailBits] <= '0;
  end

endmodule
