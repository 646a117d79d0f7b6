"""Turns the VHDL of a circuit into Verilog, with GHDL."""
