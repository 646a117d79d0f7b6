"""The product of a small polynomial and a large one, in the lattice schemes' rings."""
