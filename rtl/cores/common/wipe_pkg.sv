// What wipe_timer tells the memories of a core.
package wipe_pkg;

  localparam int unsigned WipeAddressBits = 16;

  typedef struct packed {
    logic                       active;
    logic [WipeAddressBits-1:0] address;  // counts up from 0; a memory takes the bits it needs
  } wipe_t;

endpackage
