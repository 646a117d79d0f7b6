"""Arithmetic in Z_q[x] / p(x)."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np


class Ring(IntEnum):
    """The modulus p(x), numbered as the cores' `Ring` parameter is."""

    CYCLIC = 0  # x^n - 1
    NEGACYCLIC = 1  # x^n + 1
    PRIME = 2  # x^n - x - 1


_X_TO_THE_N = {Ring.CYCLIC: (1,), Ring.NEGACYCLIC: (-1,), Ring.PRIME: (1, 1)}


def multiply(a: Sequence[int], b: Sequence[int], q: int, ring: Ring) -> list[int]:
    """a * b, with coefficients from 0 to q - 1, lowest degree first."""
    n = len(a)
    product = np.convolve(np.array(a, dtype=np.int64), np.array(b, dtype=np.int64))
    low, high = product[:n].copy(), product[n:]
    # high has degree n - 2, so x^n * high needs no second reduction.
    for degree, coefficient in enumerate(_X_TO_THE_N[ring]):
        low[degree : degree + n - 1] += coefficient * high
    return [int(c) for c in low % q]
