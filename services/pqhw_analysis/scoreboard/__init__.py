"""Our results beside each published FPGA result."""
