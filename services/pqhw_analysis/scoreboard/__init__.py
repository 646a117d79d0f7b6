"""Compares each published FPGA result with our closest and our best configuration."""
