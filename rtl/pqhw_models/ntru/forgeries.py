"""Ciphertexts that each fail exactly one of the conditions of decapsulation."""

from collections.abc import Iterator

import numpy as np

from pqhw_models.draws import Draws
from pqhw_models.kem.operation import flip_bit
from pqhw_models.ntru.kem import encrypt
from pqhw_models.ntru.parameters import Parameters
from pqhw_models.ntru.samplers import SpecSampler


def forgeries(p: Parameters, pk: bytes, draws: Draws) -> Iterator[tuple[str, str, bytes]]:
    """Yields the name of the failed condition, a description, and the ciphertext."""
    sampler = SpecSampler(p, draws.octets(SpecSampler.coin_bytes(p)))
    r = sampler.iid()
    m = sampler.iid() if p.hrss else sampler.fixed_type()

    for degree, value in ((0, 2), (p.n - 2, -2)):
        wide = r.copy()
        wide[degree] = value
        yield "r", f"r has {value} at degree {degree}", encrypt(p, pk, wide, m)

    if not p.hrss:
        # The two counts stay equal: otherwise c is no multiple of x - 1, and r is wrong too.
        light = m.copy()
        light[[np.argmax(m), np.argmin(m)]] = 0
        yield "m", "m is too light", encrypt(p, pk, r, light)
        heavy = m.copy()
        heavy[np.flatnonzero(m == 0)[:2]] = 1, -1
        yield "m", "m is too heavy", encrypt(p, pk, r, heavy)

    if p.spare_bits:
        ct = encrypt(p, pk, r, m)
        yield "spare bits", "the lowest spare bit is set", flip_bit(ct, -p.spare_bits)
        yield "spare bits", "the highest spare bit is set", flip_bit(ct, -1)
