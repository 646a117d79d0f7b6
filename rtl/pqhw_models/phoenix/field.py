"""GF(2^32) modulo x^32 + x^22 + x^2 + x + 1, on arrays, and its Cantor basis."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Elements = NDArray[np.uint64]


def multiply(a: ArrayLike, b: ArrayLike) -> Elements:
    a, b = np.asarray(a, np.uint64), np.asarray(b, np.uint64)
    product: Elements = np.zeros(np.broadcast_shapes(a.shape, b.shape), np.uint64)
    for i in range(32):
        product ^= a * (b & 1 << i)
    while (high := product >> 32).any():
        product ^= high << 32 ^ high << 22 ^ high << 2 ^ high << 1 ^ high
    return product


def apply(rows: Sequence[int], values: ArrayLike) -> Elements:
    """The linear map over GF(2) that takes bit j to rows[j]."""
    values = np.asarray(values, np.uint64)
    images = np.zeros_like(values)
    for j, row in enumerate(rows):
        images ^= (values >> j & 1) * np.uint64(row)
    return images


def solve(rows: Sequence[int], image: int) -> int:
    """Finds a value that `apply` maps to `image`, using no row that depends on earlier rows."""
    basis: list[tuple[int, int]] = []

    def reduced(target: int, value: int) -> tuple[int, int]:
        for row, source in basis:
            if target ^ row < target:
                target, value = target ^ row, value ^ source
        return target, value

    for j, row in enumerate(rows):
        basis.append(reduced(row, 1 << j))
    return reduced(image, 0)[1]


def _cantor_basis() -> list[int]:
    """Solves beta(i)^2 + beta(i) = beta(i - 1) for each i, taking the root with bit 0 clear."""
    square_plus_self = [int(multiply(1 << j, 1 << j)) ^ 1 << j for j in range(32)]
    basis = [1]
    while len(basis) < 32:
        basis.append(solve(square_plus_self, basis[-1]))
    return basis


BETA = _cantor_basis()
