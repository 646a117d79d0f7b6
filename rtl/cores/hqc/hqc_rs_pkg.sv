// What the units of the Reed-Solomon decoder share. hqc_rs_decoder describes the passes.
package hqc_rs_pkg;

  localparam int unsigned Cells = 4;

  typedef enum logic [1:0] {
    Syndromes,
    Locator,
    Search
  } phase_e;

  typedef logic [3:0] row_t;

  // One cycle of a pass: cell c works on slot Cells * row + c.
  typedef struct packed {
    logic       valid;
    phase_e     phase;
    logic [6:0] pass;   // within the phase
    row_t       row;
    logic       ends;   // the pass
  } turn_t;

endpackage
