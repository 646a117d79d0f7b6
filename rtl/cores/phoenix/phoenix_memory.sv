// The slots, in two halves of Butterflies banks each. A row is one word from each bank of a half.
//
//   cycle 0   read_i and write_i name a pair of words each
//   cycle 1   the banks see the addresses; the data to write is due
//   cycle 2   the rows that hold the pair read
//   cycle 3   its two words
//
// A row's half is the parity of its number, inverted in every slot but 0. So two rows whose numbers
// differ in one bit never meet in a bank, and neither do a row of slot 0 and its like in another.
module phoenix_memory
  import phoenix_pkg::*;
#(
    parameter int unsigned Butterflies = 2,
    parameter int unsigned Modes = 0
) (
    input logic clk_i,

    input  pair_t                   read_i,
    output word_t [Butterflies-1:0] lo_row_o,
    output word_t [Butterflies-1:0] hi_row_o,
    output word_t                   lo_word_o,
    output word_t                   hi_word_o,

    input write_t                   write_i,
    input logic                     every_bank_i,  // with write_i: the lo word goes to all banks
    input word_t  [Butterflies-1:0] lo_row_i,
    input word_t  [Butterflies-1:0] hi_row_i,
    input word_t                    lo_word_i,
    input word_t                    hi_word_i
);

  localparam int unsigned Banks = 2 * Butterflies;
  localparam int unsigned BankWidth = $clog2(Banks);
  localparam int unsigned AddrWidth = address_width(Modes);

  typedef logic [BankWidth-1:0] bank_t;  // the top bit is the half

  typedef struct packed {
    bank_t bank;
    logic [AddrWidth-BankWidth-1:0] line;
  } place_t;

  // A slot's number fills the address from the top down, so the larger rings just have fewer slots.
  function automatic place_t locate(slot_t slot, index_t index);
    logic [AddrWidth-1:0] address;
    place_t place;
    address = AddrWidth'(index) | {slot[0], slot[1], slot[2], {AddrWidth - 3{1'b0}}};
    place.line = address[AddrWidth-1:BankWidth];
    place.bank = address[BankWidth-1:0];
    place.bank[BankWidth-1] = ^(index >> BankWidth - 1) ^ (slot != '0);
    return place;
  endfunction

  function automatic logic in_half(bank_t bank, bank_t other);
    return bank[BankWidth-1] == other[BankWidth-1];
  endfunction

  pair_t  read_q;
  write_t write_q;
  logic   every_bank_q;
  place_t read_lo, read_hi, write_lo, write_hi;
  bank_t lo_bank_q, hi_bank_q;
  word_t [Banks-1:0] words;

  assign read_lo  = locate(read_q.lo_slot, read_q.index);
  assign read_hi  = locate(read_q.hi_slot, read_q.index ^ read_q.stride);
  assign write_lo = locate(write_q.pair.lo_slot, write_q.pair.index);
  assign write_hi = locate(write_q.pair.hi_slot, write_q.pair.index ^ write_q.pair.stride);

  for (genvar i = 0; i < Banks; i++) begin : gen_bank
    localparam bank_t Bank = bank_t'(i);

    logic holds_lo, takes_lo, takes_hi;
    word_t from_rows, from_words;

    assign holds_lo   = write_q.rows ? in_half(Bank, write_lo.bank) : Bank == write_lo.bank;
    assign takes_lo   = holds_lo || every_bank_q;
    assign takes_hi   = write_q.rows ? in_half(Bank, write_hi.bank) : Bank == write_hi.bank;
    assign from_rows  = takes_lo ? lo_row_i[i%Butterflies] : hi_row_i[i%Butterflies];
    assign from_words = takes_lo ? lo_word_i : hi_word_i;

    phoenix_bank #(
        .Depth(2 ** (AddrWidth - BankWidth)),
        .Modes(Modes)
    ) u_bank (
        .clk_i,
        .write_i(write_q.lo && takes_lo || write_q.hi && takes_hi),
        .write_addr_i(in_half(Bank, write_lo.bank) ? write_lo.line : write_hi.line),
        .write_data_i(write_q.rows ? from_rows : from_words),
        .read_addr_i(in_half(Bank, read_lo.bank) ? read_lo.line : read_hi.line),
        .read_data_o(words[i])
    );
  end

  assign {hi_row_o, lo_row_o} = lo_bank_q[BankWidth-1] ?
      {words[Butterflies-1:0], words[Banks-1:Butterflies]} : words;

  always_ff @(posedge clk_i) begin
    read_q <= read_i;
    write_q <= write_i;
    every_bank_q <= every_bank_i;

    lo_bank_q <= read_lo.bank;
    hi_bank_q <= read_hi.bank;

    lo_word_o <= words[lo_bank_q];
    hi_word_o <= words[hi_bank_q];
  end

endmodule
