// Gathers the positions for the next pass, one for each lane, while the present pass runs.
//
// Bit 0 of dense * x^p is bit N - p of dense, so that is where a lane starts to read. The last
// group may be short, and leaves its other lanes inactive.
module hqc_mul_support #(
    parameter  int unsigned N          = 17669,
    parameter  int unsigned Lanes      = 4,
    localparam int unsigned IndexWidth = $clog2(N + 1)
) (
    input logic clk_i,
    input logic rst_i,

    input logic                  load_i,      // only while not full_o
    input logic [IndexWidth-1:0] position_i,
    input logic                  last_i,

    output logic                             full_o,
    input  logic                             take_i,
    output logic [Lanes-1:0][IndexWidth-1:0] starts_o,
    output logic [Lanes-1:0]                 active_o,
    output logic                             last_o
);

  logic [Lanes-1:0] active_d;

  assign active_d = active_o << 1 | Lanes'(1);

  always_ff @(posedge clk_i) begin
    if (load_i) begin
      starts_o[0] <= IndexWidth'(N) - position_i;
      for (int i = 1; i < Lanes; i++) starts_o[i] <= starts_o[i-1];
      last_o <= last_i;
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i || take_i) begin
      active_o <= '0;
      full_o   <= 1'b0;
    end else if (load_i) begin
      active_o <= active_d;
      full_o   <= last_i || active_d[Lanes-1];
    end
  end

endmodule
