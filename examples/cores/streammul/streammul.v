// A stand-in for a core of your own, with a valid/ready stream in each direction.
//
// Multiplies polynomials of 256 coefficients modulo 2^13, one term a cycle.
//
//   in    a command word, whose bit 0 chooses x^256 + 1 over x^256 - 1
//         a, with signed coefficients of 4 bits, and then b, each highest degree first
//   out   the product, highest degree first
module streammul (
    input  wire        clk,
    input  wire        rst_n,
    input  wire        in_valid,
    output wire        in_ready,
    input  wire [12:0] in_data,
    output wire        out_valid,
    input  wire        out_ready,
    output reg  [12:0] out_data
);

  // verilog_lint: waive explicit-parameter-storage-type
  localparam [2:0] Command = 0, LoadA = 1, LoadB = 2, Sum = 3, Send = 4;

  // verilog_lint: waive-start unpacked-dimensions-range-ordering
  reg [3:0] a[0:255];
  reg [12:0] b[0:255];
  // verilog_lint: waive-stop unpacked-dimensions-range-ordering

  reg [2:0] state;
  reg [7:0] degree, product_degree;
  reg is_negacyclic;

  wire taken = in_valid && in_ready;
  wire given = out_valid && out_ready;
  wire steps = (taken && state != Command) || state == Sum;
  wire [7:0] b_degree = product_degree - degree;
  wire [12:0] term = {{9{a[degree][3]}}, a[degree]} * b[b_degree];
  wire is_negated = is_negacyclic && degree > product_degree;

  assign in_ready  = state < Sum;
  assign out_valid = state == Send;

  always @(posedge clk) begin
    if (taken && state == Command) is_negacyclic <= in_data[0];
    if (taken && state == LoadA) a[degree] <= in_data[3:0];
    if (taken && state == LoadB) b[degree] <= in_data;
    if (state == Sum) out_data <= is_negated ? out_data - term : out_data + term;
    if (in_ready || given) out_data <= 0;
  end

  always @(posedge clk) begin
    if (steps) degree <= degree - 1'b1;
    if (given) product_degree <= product_degree - 1'b1;
    if (!rst_n) {degree, product_degree} <= {2{8'd255}};

    if ((taken && state == Command) || (steps && degree == 0)) state <= state + 1'b1;
    if (given) state <= product_degree == 0 ? Command : Sum;
    if (!rst_n) state <= Command;
  end

endmodule
