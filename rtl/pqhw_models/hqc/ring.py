"""Arithmetic in GF(2)[x] / (x^n - 1). Bit i of an integer is the coefficient of x^i."""

from collections.abc import Iterable


def multiply_sparse(dense: int, support: Iterable[int], n: int) -> int:
    """Multiplies `dense` by the sum of x^p over `support`. A position given twice cancels."""
    product = 0
    for position in support:
        product ^= dense << position
    low, high = product & ((1 << n) - 1), product >> n
    return low ^ high
