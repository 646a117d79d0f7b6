"""Yosys and ABC on a Liberty file: area, and a clock before layout."""
