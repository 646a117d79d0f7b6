// Joins a pipeline that cannot stall to a valid/ready stream that can.
//
// The producer reserves a slot when it starts a word, and pushes the word whenever it is done. So
// ready_i reaches only a pointer here, never the pipeline's enables.
//
// A word pushed in one cycle is offered in the next. If the push comes L cycles after the
// reservation, a Depth of L + 2 sustains a word a cycle.
module credit_fifo #(
    parameter int unsigned Width = 8,
    parameter int unsigned Depth = 16  // a power of two, at least 2
) (
    input logic clk_i,
    input logic rst_i,

    output logic can_reserve_o,
    input  logic reserve_i,      // only while can_reserve_o

    input logic             push_i,  // once for each reservation
    input logic [Width-1:0] data_i,

    output logic             valid_o,
    input  logic             ready_i,
    output logic [Width-1:0] data_o
);

  localparam int unsigned AddrWidth = $clog2(Depth);

  // The extra bit tells a full buffer from an empty one.
  typedef logic [AddrWidth:0] pointer_t;

  logic [Width-1:0] slots_q[Depth];
  pointer_t reserve_q, write_q, read_q;

  assign can_reserve_o = reserve_q != (read_q ^ pointer_t'(Depth));
  assign valid_o = write_q != read_q;
  assign data_o = slots_q[read_q[AddrWidth-1:0]];

  always_ff @(posedge clk_i) begin
    if (push_i) slots_q[write_q[AddrWidth-1:0]] <= data_i;
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      reserve_q <= '0;
      write_q   <= '0;
      read_q    <= '0;
    end else begin
      if (reserve_i) reserve_q <= reserve_q + 1'b1;
      if (push_i) write_q <= write_q + 1'b1;
      if (valid_o && ready_i) read_q <= read_q + 1'b1;
    end
  end

endmodule
