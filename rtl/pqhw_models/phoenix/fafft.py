"""The Frobenius additive FFT of Chen, Cheng, Kuo, Li and Yang (2018), over GF(2^32).

Bit i of an integer is the coefficient of x^i. A vector has 2^l elements, and stands for a
polynomial of 2^(l + 5) bits: its values at beta(l + 16) + span(beta(0) .. beta(l - 1)).
"""

from collections.abc import Iterator

import numpy as np

from pqhw_models.phoenix.field import BETA, Elements, apply, multiply, solve


def _encoding() -> list[int]:
    """The matrix of `encode`. Row j is the product of beta(16 - k) over the set bits k of j."""
    rows = [1]
    for k in range(5):
        rows += multiply(rows, BETA[16 - k]).tolist()
    return rows


ENCODING = _encoding()
DECODING = [solve(ENCODING, 1 << j) for j in range(32)]


def points(n: int) -> int:
    """The number of elements that hold the product of two polynomials of n bits."""
    return (1 << (2 * n - 2).bit_length()) // 32


def encode(polynomial: int, size: int) -> Elements:
    """Converts the basis, and makes an element of each column of 32 rows of `size` bits."""
    for quarter, shifts in _divisions(32 * size):
        polynomial = _add_shifted(polynomial, quarter, shifts)
    octets = np.frombuffer(polynomial.to_bytes(4 * size, "little"), np.uint8)
    rows = np.unpackbits(octets, bitorder="little").reshape(32, size)
    return apply(ENCODING, (rows.T.astype(np.uint64) << np.arange(32, dtype=np.uint64)).sum(1))


def decode(vector: Elements, n: int) -> int:
    """Undoes `encode`, and reduces modulo x^n - 1."""
    rows = apply(DECODING, vector) >> np.arange(32, dtype=np.uint64)[:, None] & 1
    polynomial = int.from_bytes(np.packbits(rows, bitorder="little").tobytes(), "little")
    for quarter, shifts in reversed(list(_divisions(rows.size))):
        polynomial = _add_shifted(polynomial, quarter, shifts)
    return polynomial % (1 << n) ^ polynomial >> n


def forward(vector: Elements) -> Elements:
    vector = vector.copy()
    for lo, hi, w in reversed(list(_layers(vector))):
        lo ^= multiply(w, hi)
        hi ^= lo
    return vector


def inverse(vector: Elements) -> Elements:
    vector = vector.copy()
    for lo, hi, w in _layers(vector):
        hi ^= lo
        lo ^= multiply(w, hi)
    return vector


def _layers(vector: Elements) -> Iterator[tuple[Elements, Elements, Elements]]:
    """Yields, from layer 0 up, views of each block's halves, and the block's twiddle."""
    layers = len(vector).bit_length() - 1
    for i in range(layers):
        blocks = vector.reshape(-1, 2, 1 << i)
        w = apply(BETA, 2 * np.arange(len(blocks)) + (1 << layers + 16 - i))
        yield blocks[:, 0], blocks[:, 1], w[:, None]


def _divisions(bits: int) -> Iterator[tuple[int, list[int]]]:
    """Yields the steps of the basis conversion, each as a mask and a list of shifts.

    The conversion divides every block of 2^(i + 1) bits by s_i, the sum of x^(2^j) over the j whose
    set bits are all set in i. The bits of one quarter of a block do not affect each other, so one
    step handles that quarter of every block. The shifts are those of the lower terms of s_i.
    """
    for i in range(bits.bit_length() - 2, 0, -1):
        quarters = (1 << (1 << i - 1)) - 1
        for level in range(i + 1, bits.bit_length() - 1):
            quarters |= quarters << (1 << level)
        shifts = [(1 << i) - (1 << j) for j in range(i) if j & i == j]
        yield quarters << (3 << i - 1), shifts
        yield quarters << (2 << i - 1), shifts


def _add_shifted(polynomial: int, mask: int, shifts: list[int]) -> int:
    part = polynomial & mask
    for shift in shifts:
        polynomial ^= part >> shift
    return polynomial
