"""Verilator: checks the RTL against its model, and counts cycles."""
