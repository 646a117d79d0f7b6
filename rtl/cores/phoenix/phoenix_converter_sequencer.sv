// The converter's schedule: the stages of phoenix_converter_pkg, each a step in every cycle.
//
//   Clear       the words from the operand's end to the middle of the slot
//   Divide      chains of pairs, in which each word of a block's upper half is added to the next
//               one of the lower half. A chain starts with a look ahead at its last pair, whose top
//               bits wrap round into the upper half
//   InWord      every word
//   Transpose   every word of the slot, and 32 steps more while the last ones come out
//   Fold        a word from bit n up, then the word that it is added to
//
// No division changes the degree. So Divide and InWord stop at the highest word that an operand or
// a product can have, which depends on n alone.
module phoenix_converter_sequencer
  import phoenix_pkg::*;
  import phoenix_converter_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic  start_i,
    input  logic  decode_i,
    input  ring_e ring_i,
    input  logic  drained_i,  // every step so far has been written
    output logic  busy_o,

    output job_e       job_o,
    output logic [2:0] shift_o, // Divide moves bits by 2^shift_o; 5 is a whole word or more

    output index_t index_o,
    output index_t stride_o,
    output logic   writes_o,
    output beat_t  beat_o
);

  localparam stage_t [31:0] Stages = stages();
  localparam logic [4:0] LastStage = 5'd30;

  typedef logic [$bits(index_t):0] count_t;

  typedef enum logic [2:0] {
    Idle,
    Fetch,
    Prepare,
    Run,
    Drain
  } state_e;

  state_e state_q;
  logic [4:0] number_q;
  stage_t fetched, stage_q;
  count_t operand_end, limit_q, chain_start_q, covered;
  index_t stride, links, stride_q, links_q, link_q, word;
  logic divides, ahead_q, first_q, finished, running;

  assign operand_end = count_t'(last_bits_index(ring_i));
  assign job_o = stage_q.job;
  assign divides = job_o == JobDivide;

  always_comb begin
    fetched = '0;
    for (int i = 0; i <= LastStage; i++) if (number_q == 5'(i)) fetched = Stages[i];
    if (decode_i && fetched.job == JobClear) fetched.job = JobFold;
  end

  // The bit of a word's number that tells a block's halves apart, and those that count in a chain.
  always_comb begin
    for (int i = 0; i < $bits(index_t); i++) begin
      stride[i] = divides && stage_q.high == 5'(i + 5);
      links[i]  = divides && stage_q.high > 5'(i + 5) && 5'(stage_q.low) <= 5'(i + 5);
    end
  end

  assign covered  = {1'b0, links_q | stride_q};
  assign finished = (chain_start_q | count_t'(stride_q)) > limit_q;
  assign running  = state_q == Run && !finished;
  assign busy_o   = state_q != Idle;

  always_comb begin
    word = index_t'(chain_start_q) | link_q;
    if (job_o == JobFold && ahead_q) word = index_t'(chain_start_q + operand_end);
  end

  assign index_o  = job_o == JobTranspose ? word : place_of_bits(word, ring_i);
  assign stride_o = place_of_bits(stride_q, ring_i);
  assign writes_o = running && !ahead_q && (job_o != JobTranspose || chain_start_q >= 32);
  assign beat_o   = '{first: first_q, adds: !ahead_q && !first_q, phase: chain_start_q[4:0]};

  always_ff @(posedge clk_i) begin
    case (state_q)
      Idle: begin
        number_q <= decode_i ? LastStage : '0;
        first_q  <= 1'b0;  // Left high by a reset, it would keep a word going round the datapath.
        if (start_i) state_q <= Fetch;
      end
      Fetch: begin
        stage_q <= fetched;
        state_q <= Prepare;
      end
      Prepare: begin
        shift_o <= stage_q.low > 5 ? 3'd5 : stage_q.low[2:0];
        stride_q <= stride;
        links_q <= links;
        link_q <= links;
        ahead_q <= job_o inside {JobDivide, JobFold};
        first_q <= 1'b0;
        chain_start_q <= job_o == JobClear ? operand_end + 1'b1 : '0;
        case (job_o)
          JobClear: limit_q <= count_t'(last_index(ring_i)) >> 1;
          JobTranspose: limit_q <= count_t'(last_index(ring_i)) + count_t'(32);
          JobFold: limit_q <= operand_end;
          default: limit_q <= operand_end << decode_i;
        endcase
        state_q <= Run;
      end
      Run: begin
        ahead_q <= 1'b0;
        first_q <= ahead_q && divides;
        if (ahead_q || link_q != links_q) begin
          link_q <= ((link_q | ~links_q) + 1'b1) & links_q;
        end else begin
          chain_start_q <= ((chain_start_q | covered) + 1'b1) & ~covered;
          ahead_q <= job_o inside {JobDivide, JobFold};
        end
        if (finished) state_q <= Drain;
      end
      default: begin
        if (drained_i) begin
          number_q <= decode_i ? number_q - 1'b1 : number_q + 1'b1;
          state_q  <= number_q == (decode_i ? '0 : LastStage) ? Idle : Fetch;
        end
      end
    endcase
    if (rst_i) state_q <= Idle;
  end

endmodule
