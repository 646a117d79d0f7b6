"""Z_q[x] / (x^256 + 1) and its NTT: algorithms 9 to 12."""

from collections.abc import Sequence
from functools import reduce

N = 256
Q = 3329

Polynomial = list[int]
Vector = Sequence[Polynomial]


def _bit_rev7(i: int) -> int:
    return int(f"{i:07b}"[::-1], 2)


ZETAS = [pow(17, _bit_rev7(i), Q) for i in range(128)]
GAMMAS = [pow(17, 2 * _bit_rev7(i) + 1, Q) for i in range(128)]


def add(f: Polynomial, g: Polynomial) -> Polynomial:
    return [(a + b) % Q for a, b in zip(f, g, strict=True)]


def subtract(f: Polynomial, g: Polynomial) -> Polynomial:
    return [(a - b) % Q for a, b in zip(f, g, strict=True)]


def ntt(polynomial: Polynomial) -> Polynomial:
    f, zetas = list(polynomial), iter(ZETAS[1:])
    for length in (128, 64, 32, 16, 8, 4, 2):
        for start in range(0, N, 2 * length):
            zeta = next(zetas)
            for j in range(start, start + length):
                t = zeta * f[j + length]
                f[j], f[j + length] = (f[j] + t) % Q, (f[j] - t) % Q
    return f


def inverse_ntt(transformed: Polynomial) -> Polynomial:
    f, zetas = list(transformed), reversed(ZETAS)
    for length in (2, 4, 8, 16, 32, 64, 128):
        for start in range(0, N, 2 * length):
            zeta = next(zetas)
            for j in range(start, start + length):
                t = f[j]
                f[j], f[j + length] = (t + f[j + length]) % Q, zeta * (f[j + length] - t) % Q
    return [coefficient * 3303 % Q for coefficient in f]


def multiply_ntts(f: Polynomial, g: Polynomial) -> Polynomial:
    h = []
    for i, gamma in enumerate(GAMMAS):
        (a0, a1), (b0, b1) = f[2 * i : 2 * i + 2], g[2 * i : 2 * i + 2]
        h += [(a0 * b0 + a1 * b1 * gamma) % Q, (a0 * b1 + a1 * b0) % Q]
    return h


def dot_ntts(f: Vector, g: Vector) -> Polynomial:
    return reduce(add, (multiply_ntts(a, b) for a, b in zip(f, g, strict=True)))
