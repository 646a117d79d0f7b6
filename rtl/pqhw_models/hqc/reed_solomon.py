"""The outer code: a shortened Reed-Solomon code, with its 2t parity bytes first."""

from itertools import zip_longest

from pqhw_models.hqc.field import FIELDS, Field
from pqhw_models.hqc.parameters import Parameters


def generator(p: Parameters) -> list[int]:
    gf, g = FIELDS[p.spec], [1]
    for i in range(1, 2 * p.t + 1):
        g = gf.product(g, [gf.alpha_to(i), 1])
    return g


def encode(p: Parameters, m: bytes) -> bytes:
    gf, g = FIELDS[p.spec], generator(p)
    parity = [0] * (2 * p.t)
    for byte in reversed(m):
        feedback = byte ^ parity[-1]
        shifted = [0, *parity[:-1]]
        parity = [x ^ gf.times(feedback, g[i]) for i, x in enumerate(shifted)]
    return bytes(parity) + m


def decode(p: Parameters, word: bytes) -> bytes:
    """Returns the message if at most t bytes are wrong, and arbitrary k bytes otherwise."""
    gf = FIELDS[p.spec]
    syndromes = [gf.evaluate(word, gf.alpha_to(i + 1)) for i in range(2 * p.t)]
    locator = _berlekamp_massey(gf, syndromes)
    evaluator = gf.product(syndromes, locator)[: 2 * p.t]
    derivative = [x if i % 2 else 0 for i, x in enumerate(locator)][1:]

    def error(j: int) -> int:
        x = gf.alpha_to(-j)
        if gf.evaluate(locator, x):
            return 0
        return gf.over(gf.evaluate(evaluator, x), gf.evaluate(derivative, x))

    return bytes(word[j] ^ error(j) for j in range(2 * p.t, p.n1))


def _berlekamp_massey(gf: Field, syndromes: list[int]) -> list[int]:
    locator, previous, length = [1], [1], 0
    for r in range(len(syndromes)):
        discrepancy = 0
        for coefficient, syndrome in zip(locator, syndromes[r::-1], strict=False):
            discrepancy ^= gf.times(coefficient, syndrome)
        previous = [0, *previous]
        pairs = zip_longest(locator, previous, fillvalue=0)
        updated = [x ^ gf.times(discrepancy, y) for x, y in pairs]
        if discrepancy and 2 * length <= r:
            previous, length = [gf.over(x, discrepancy) for x in locator], r + 1 - length
        locator = updated
    return locator
