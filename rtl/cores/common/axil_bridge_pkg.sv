// The registers of axil_bridge, and AXI's responses. README.md describes them.
package axil_bridge_pkg;

  localparam int unsigned RegStatus = 'h00;
  localparam int unsigned RegCommand = 'h04;
  localparam int unsigned RegLength = 'h08;
  localparam int unsigned RegDataIn = 'h0c;
  localparam int unsigned RegDataOut = 'h10;
  localparam int unsigned RegCommandHigh = 'h14;

  typedef enum logic [1:0] {
    RespOkay   = 2'b00,
    RespSlvErr = 2'b10,
    RespDecErr = 2'b11
  } response_e;

  // For an access that the channel does not serve.
  function automatic response_e refusal(int unsigned address);
    return address % 4 == 0 && address <= RegCommandHigh ? RespSlvErr : RespDecErr;
  endfunction

endpackage
