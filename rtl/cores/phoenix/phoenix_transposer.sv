// Transposes 32 x 32 bit matrices that arrive a row in every cycle, and leave 31 cycles later.
//
// Stage k exchanges bit k of a bit's column with bit k of its time: the columns that have the bit
// wait 2^k cycles before a switch, and the others after it. That holds 31 rows in shift registers,
// where a square of flip-flops would need a multiplexer for each of its 1,024 bits.
module phoenix_transposer (
    input  logic        clk_i,
    input  logic [ 4:0] phase_i,  // the number of row_i, which counts up in every cycle
    input  logic [31:0] row_i,
    output logic [31:0] row_o
);

  // The longest wait comes first, so that no stage changes the phase of a later one.
  for (genvar k = 4; k >= 0; k--) begin : gen_stage
    localparam int unsigned Run = 2 ** k;

    logic [31:0] taken, given;
    logic [15:0] lower, upper, late_lower, late_upper;

    if (k == 4) begin : gen_first
      assign taken = row_i;
    end else begin : gen_later
      assign taken = gen_stage[k+1].given;
    end

    for (genvar i = 0; i < 16; i += Run) begin : gen_run
      assign {upper[i+:Run], lower[i+:Run]} = taken[2*i+:2*Run];
      assign given[2*i+:Run] = late_lower[i+:Run];
      assign given[2*i+Run+:Run] = phase_i[k] ? lower[i+:Run] : late_upper[i+:Run];
    end

    delay_line #(
        .Width (32),
        .Cycles(Run)
    ) u_wait (
        .clk_i,
        .rst_i (1'b0),
        .data_i({upper, phase_i[k] ? late_upper : lower}),
        .data_o({late_upper, late_lower})
    );
  end

  assign row_o = gen_stage[0].given;

endmodule
