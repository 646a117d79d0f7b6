// Reads N words that stand still, Gamma a beat, from the highest index down and then zeros.
//
//   restart_i   goes back to the first beat
//   next_i      beat_o holds the next beat from the following cycle on
//
// The words are cut into three rows. A row is copied whole into a shift register, which is emptied
// before the next is copied. So a bit of that register chooses among four sources, which is one
// six-input LUT for three bits of the words, and no path crosses an N-way multiplexer.
module xnet_scanner #(
    parameter int unsigned N     = 256,
    parameter int unsigned Width = 12,
    parameter int unsigned Gamma = 1
) (
    input logic clk_i,
    input logic restart_i,
    input logic next_i,

    input logic [Width-1:0] words_i[N],

    output logic [Gamma-1:0][Width-1:0] beat_o  // in the order of words_i
);

  localparam int unsigned Rows = 3;
  localparam int unsigned RowBeats = (N + Rows * Gamma - 1) / (Rows * Gamma);
  localparam int unsigned RowWords = RowBeats * Gamma;

  typedef logic [Width-1:0] word_t;
  typedef logic [$clog2(RowBeats+1)-1:0] column_t;
  typedef logic [1:0] source_t;  // a row, or Shift

  localparam source_t Shift = source_t'(Rows);

  column_t column_q;
  source_t source_q, next_row_q;
  word_t buffer_d[RowWords], buffer_q[RowWords];  // in the order of leaving

  always_ff @(posedge clk_i) begin
    if (restart_i) begin
      column_q   <= '0;
      source_q   <= 2'd0;
      next_row_q <= 2'd1;
    end else if (next_i && column_q == column_t'(RowBeats - 1)) begin
      column_q   <= '0;
      source_q   <= next_row_q;
      next_row_q <= next_row_q + 1'b1;
    end else if (next_i) begin
      column_q <= column_q + 1'b1;
      source_q <= Shift;
    end
  end

  function automatic word_t in_row(int unsigned row, int unsigned i);
    int unsigned place = row * RowWords + i;
    return place < N ? words_i[N-1-place] : '0;
  endfunction

  always_comb begin
    for (int unsigned i = 0; i < RowWords; i++) begin
      case (source_q)
        2'd0: buffer_d[i] = in_row(0, i);
        2'd1: buffer_d[i] = in_row(1, i);
        2'd2: buffer_d[i] = in_row(2, i);
        default: buffer_d[i] = i + Gamma < RowWords ? buffer_q[i+Gamma] : '0;
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    if (next_i) buffer_q <= buffer_d;
  end

  for (genvar j = 0; j < Gamma; j++) begin : gen_beat
    assign beat_o[Gamma-1-j] = buffer_q[j];
  end

endmodule
