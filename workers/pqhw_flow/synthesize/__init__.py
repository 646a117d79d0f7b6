"""Yosys: the netlist and its area."""
