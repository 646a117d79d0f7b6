"""Arithmetic modulo x^n - 1 and Phi = (x^n - 1) / (x - 1). Ternary coefficients are -1, 0 and 1."""

import numpy as np
from numpy.typing import NDArray

Poly = NDArray[np.int64]
"""n coefficients, lowest degree first."""


def times(a: Poly, b: Poly) -> Poly:
    """Multiplies modulo x^n - 1, without reducing the coefficients."""
    product: Poly = np.append(np.convolve(a, b), 0)
    return product[: len(a)] + product[len(a) :]


def times_x_minus_1(a: Poly) -> Poly:
    return np.roll(a, 1) - a


def centred(a: Poly, modulus: int) -> Poly:
    return (a + modulus // 2) % modulus - modulus // 2


def mod_phi(a: Poly, modulus: int) -> Poly:
    """Reduces modulo Phi and `modulus`: the specification's S2, S3 and Sq, centred."""
    return centred(a - a[-1], modulus)


def inverse_mod_prime(a: Poly, p: int) -> Poly:
    """Inverts modulo (p, Phi), which is a field; 0 gives 0.

    With r = 1 + p + ... + p^(n-2), a^r is a constant, which is its own inverse for p = 2 or 3. So
    1/a is a^r a^(r-1), and a^(r-1) takes a few products by Itoh and Tsujii's method.
    """
    n = len(a)

    def frobenius(b: Poly, k: int) -> Poly:
        """b^(p^k)."""
        power = np.empty_like(b)
        power[np.arange(n) * pow(p, k, n) % n] = b
        return power

    b, k = a, 1  # b is a^(1 + p + ... + p^(k-1))
    for bit in f"{n - 2:b}"[1:]:
        b, k = times(b, frobenius(b, k)) % p, 2 * k
        if bit == "1":
            b, k = times(a, frobenius(b, 1)) % p, k + 1
    b = frobenius(b, 1)
    return mod_phi(mod_phi(times(a, b), p)[0] * b, p)


def inverse_mod_q(a: Poly, q: int) -> Poly:
    """Inverts modulo (q, Phi), by Newton's method from the inverse modulo 2."""
    b = inverse_mod_prime(a % 2, 2)
    for _ in range(4):
        b = (2 * b - times(b, times(a, b) % q)) % q
    return mod_phi(b, q)


def hrss_lift(m: Poly) -> Poly:
    """(x - 1) S3(m / (x - 1)). Adding c Phi makes m a multiple of x - 1."""
    c = -int(m.sum()) * pow(len(m), -1, 3)
    return times_x_minus_1(centred(-np.cumsum(m + c), 3))
