// A stand-in for a core of your own: plain Verilog, with an interface that knows nothing of pqhw.
//
// Multiplies in Z_Q[x]/(x^N - 1), Q a power of two and a ternary, one term a cycle.
module mymul #(
    parameter integer N = 509,
    parameter integer Width = 11
) (
    input  wire                 clk,
    input  wire                 rst,
    input  wire                 write_a,
    input  wire                 write_b,
    input  wire [$clog2(N)-1:0] address,
    input  wire [    Width-1:0] data_in,
    output reg  [    Width-1:0] data_out,
    input  wire                 start,
    output reg                  done
);

  localparam integer Bits = $clog2(N);
  localparam integer Top = N - 1;

  // verilog_lint: waive-start unpacked-dimensions-range-ordering
  reg [1:0] a[0:N-1];
  reg [Width-1:0] b[0:N-1];
  reg [Width-1:0] c[0:N-1];
  // verilog_lint: waive-stop unpacked-dimensions-range-ordering

  reg running, adding, is_last_term;
  reg [Bits-1:0] a_degree, b_degree, c_degree, summed_degree;
  reg [1:0] a_term;
  reg [Width-1:0] b_term, sum;

  wire column_ends = a_degree == Top[Bits-1:0];
  wire [Width-1:0] next_sum = !a_term[0] ? sum : a_term[1] ? sum - b_term : sum + b_term;

  always @(posedge clk) begin
    if (write_a) a[address] <= data_in[1:0];
    if (write_b) b[address] <= data_in;
    if (adding && is_last_term) c[summed_degree] <= next_sum;
    a_term   <= a[a_degree];
    b_term   <= b[b_degree];
    data_out <= c[address];
  end

  // a's degree rises and b's falls, so that their sum stays c's, modulo N.
  always @(posedge clk) begin
    a_degree <= column_ends ? 0 : a_degree + 1'b1;
    if (column_ends) {b_degree, c_degree} <= {2{c_degree + 1'b1}};
    else b_degree <= b_degree == 0 ? Top[Bits-1:0] : b_degree - 1'b1;
    if (!running) {a_degree, b_degree, c_degree} <= 0;

    if (column_ends && c_degree == Top[Bits-1:0]) running <= 1'b0;
    if (start) running <= 1'b1;
    if (rst) running <= 1'b0;
  end

  always @(posedge clk) begin
    adding <= running && !rst;
    is_last_term <= column_ends;
    summed_degree <= c_degree;
    sum <= adding && !is_last_term ? next_sum : 0;
    done <= adding && !running;
  end

endmodule
