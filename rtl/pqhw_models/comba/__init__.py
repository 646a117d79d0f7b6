"""The ring products of `ring_mul`, for a core that takes n^2 cycles and two large operands."""
