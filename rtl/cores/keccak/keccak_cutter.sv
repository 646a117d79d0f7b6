// Frames a run of 64-bit words as a packet of a given length in bytes.
//
// A length of zero gives one word with no bytes kept.
module keccak_cutter (
    input logic clk_i,
    input logic rst_i,

    input  logic        length_valid_i,
    output logic        length_ready_o,
    input  logic [31:0] length_i,

    output logic       open_o,  // a packet is under way
    input  logic       take_i,  // one of its words leaves
    output logic [7:0] keep_o,
    output logic       last_o
);

  logic [28:0] whole_words_q;
  logic [ 2:0] odd_bytes_q;

  function automatic logic at_most(logic [31:0] bytes, logic [4:0] limit);
    return bytes[31:5] == '0 && bytes[4:0] <= limit;
  endfunction

  assign length_ready_o = !open_o;
  assign keep_o = last_o && !whole_words_q[0] ? ~(8'hff << odd_bytes_q) : 8'hff;

  always_ff @(posedge clk_i) begin
    if (rst_i || (take_i && last_o)) open_o <= 1'b0;
    else if (length_valid_i) open_o <= 1'b1;
  end

  always_ff @(posedge clk_i) begin
    if (!open_o) begin
      {whole_words_q, odd_bytes_q} <= length_i;
      last_o <= at_most(length_i, 8);
    end else if (take_i) begin
      whole_words_q <= whole_words_q - 1'b1;
      last_o <= at_most({whole_words_q, odd_bytes_q}, 16);
    end
  end

endmodule
