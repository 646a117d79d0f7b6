"""What the tests of the NTRU model and of its core share."""

import numpy as np

from pqhw_catalog.sets import SETS
from pqhw_models.ntru.parameters import Parameters

NTRU = {
    name: Parameters(each.facts["n"], each.facts["q"])
    for name, each in SETS.items()
    if each.scheme == "ntru"
}
HPS, HRSS = NTRU["ntruhps2048509"], NTRU["ntruhrss701"]


def ternary(source, n):
    """Random, with coefficient n - 1 zero."""
    return np.append(source.integers(-1, 2, n - 1), 0)


def joined(values, bits):
    """A port's value, from its fields in two's complement, lowest first."""
    return sum(int(value) % (1 << bits) << bits * i for i, value in enumerate(values))


def fields(word, count, bits):
    """The inverse of `joined`."""
    half = 1 << bits - 1
    return [((word >> bits * i) + half) % (2 * half) - half for i in range(count)]


def words(a, width, bits):
    """Coefficients 0 to n - 2, as a port takes them."""
    return [joined(word, bits) for word in a[:-1].reshape(-1, width)]
