// Several registers that always hold the same value, and that synthesis does not merge.
//
// A signal with thousands of loads is slow, since it must both cross the chip and fan out. With a
// copy for each group of neighbouring loads, it does one in each cycle.
module copied_register #(
    parameter int unsigned Width  = 1,
    parameter int unsigned Copies = 2
) (
    input  logic                         clk_i,
    input  logic [ Width-1:0]            data_i,
    output logic [Copies-1:0][Width-1:0] copies_o
);

  // Yosys looks for the attribute on the process, and Vivado on the signal.
  (* keep = "true" *) logic [Copies-1:0][Width-1:0] copies_q;

  (* keep *) always_ff @(posedge clk_i) copies_q <= {Copies{data_i}};

  assign copies_o = copies_q;

endmodule
