// Rejection sampling, four candidates a cycle. With no rejection it is also the unpacker.
//
//   read     a chunk of four fields; zeros once the budget is spent
//   sift     the good ones move together
//   collect  they join those left over, and leave as the words of a row
//
// It reads the whole budget, and pauses for one cycle between rows, whatever the data. So only the
// moments at which words leave depend on the rejections, and done_o does not.
module cross_sampler
  import cross_set_pkg::*;
  import cross_pkg::*;
#(
    parameter int unsigned PBits = 7,
    parameter int unsigned ZBits = 3
) (
    input logic clk_i,
    input logic rst_i,

    input  logic start_i,  // ignored while busy_o
    input  job_t job_i,
    output logic busy_o,
    output logic done_o,
    output logic fault_o,  // an unpacked element is out of range, or its padding is not zero

    output logic [                   5:0] count_o,
    input  logic                          bits_valid_i,
    input  logic [WordElements*PBits-1:0] bits_i,
    output logic                          take_o,

    output logic                               valid_o,
    output logic [WordElements-1:0][PBits-1:0] word_o,
    output logic [             7:0]            row_o,
    output logic [             7:0]            column_o  // in words
);

  localparam int unsigned MostHeld = 2 * WordElements - 1;

  typedef logic [PBits-1:0] element_t;

  job_t job_q;
  logic spent_q, complete_q, pause_q, reads;

  assign reads  = busy_o && !pause_q && (spent_q || bits_valid_i);
  assign take_o = reads && !spent_q;
  assign done_o = busy_o && spent_q && complete_q;

  logic [WordElements*PBits-1:0] chunk_q;
  logic chunk_valid_q;

  always_ff @(posedge clk_i) begin : read
    if (!pause_q) begin
      chunk_q <= spent_q ? '0 : bits_i;
      chunk_valid_q <= reads;
    end
    if (take_o) begin
      job_q.chunks <= job_q.chunks - 1'b1;
      if (job_q.chunks == 2) count_o <= job_q.last_bits;
      spent_q <= job_q.chunks == 1;
    end
    if (!busy_o) begin
      job_q <= job_i;
      count_o <= 6'(WordElements * (job_i.mod_z ? ZBits : PBits));
      {spent_q, chunk_valid_q} <= '0;
    end
    busy_o <= !rst_i && (busy_o ? !done_o : start_i);
  end

  element_t [WordElements-1:0] fields, sifted, sifted_q;
  logic [WordElements-1:0] is_bad, is_padding;
  logic [2:0] kept, kept_q;
  logic [7:0] chunks_seen_q;

  always_comb begin
    logic [WordElements-1:0] is_kept;
    for (int i = 0; i < WordElements; i++) begin
      fields[i] = job_q.mod_z ? element_t'(chunk_q[ZBits*i+:ZBits]) : chunk_q[PBits*i+:PBits];
      is_kept[i] = job_q.unpacks || 9'(fields[i]) < job_q.bound;
      is_padding[i] = chunks_seen_q > job_q.last_word ||
          (chunks_seen_q == job_q.last_word && 3'(i) >= job_q.tail);
      is_bad[i] = is_padding[i] ? fields[i] != 0 : 9'(fields[i]) >= job_q.bound;
    end
    // From the top down: a kept field goes in at the bottom, and the others move up.
    sifted = {WordElements{fields[WordElements-1]}};
    for (int i = WordElements - 2; i >= 0; i--) begin
      if (is_kept[i]) sifted = {sifted[WordElements-2:0], fields[i]};
    end
    kept = 3'($countones(is_kept));
  end

  always_ff @(posedge clk_i) begin : sift
    if (!pause_q) begin
      sifted_q <= sifted;
      kept_q   <= chunk_valid_q ? kept : '0;
    end
    if (chunk_valid_q) chunks_seen_q <= chunks_seen_q + 1'b1;
    if (!busy_o) {kept_q, chunks_seen_q} <= '0;
    fault_o <= !rst_i && busy_o && job_q.unpacks && chunk_valid_q && is_bad != 0;
  end

  // Up to three are left over, or six after a row's short last word: hence the pause.
  element_t [MostHeld-1:0] held_q, merged;
  logic [2:0] fill_q, total, need;
  logic [7:0] row_q, column_q;
  logic ends_row_q, emits;

  assign total = fill_q + (pause_q ? '0 : kept_q);
  assign need  = ends_row_q ? job_q.tail : 3'(WordElements);
  assign emits = busy_o && !complete_q && total >= need;

  always_comb begin
    for (int i = 0; i < MostHeld; i++) begin
      merged[i] = 3'(i) < fill_q ? held_q[i] : sifted_q[2'(2'(i)-fill_q[1:0])];
    end
  end

  always_ff @(posedge clk_i) begin : collect
    held_q <= merged;
    fill_q <= total;
    if (emits) begin
      for (int i = 1; i <= WordElements; i++) begin
        if (need == 3'(i)) held_q <= merged >> (PBits * i);
      end
      fill_q <= total - need;
      column_q <= ends_row_q ? '0 : column_q + 1'b1;
      ends_row_q <= column_q == job_q.last_word - 1'b1;
      if (ends_row_q) row_q <= row_q + 1'b1;
      complete_q <= ends_row_q && row_q == job_q.last_row;
    end
    pause_q <= emits && ends_row_q && row_q != job_q.last_row;
    if (!busy_o) {fill_q, row_q, column_q, ends_row_q, complete_q} <= '0;

    valid_o <= !rst_i && emits;
    {word_o, row_o, column_o} <= {merged[WordElements-1:0], row_q, column_q};
  end

  logic fits;
  assign fits = 32'(fill_q) + 32'(kept_q) <= MostHeld;

  held_elements_never_overflow :
  assert property (@(posedge clk_i) disable iff (rst_i) !busy_o || complete_q || pause_q || fits);

endmodule
