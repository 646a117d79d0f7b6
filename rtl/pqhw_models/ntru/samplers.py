"""Ternary polynomials from coins: the standard's way, and two that expand a short seed."""

import hashlib
from abc import ABC, abstractmethod

import numpy as np

from pqhw_models.ntru.parameters import Parameters
from pqhw_models.ntru.polynomials import Poly, centred

SEED_BYTES = 40
KEY_BITS = 30


class Sampler(ABC):
    """Draws polynomials one after another, from one string of bits, lowest first."""

    def __init__(self, p: Parameters, coins: bytes) -> None:
        self.p = p
        self._string = int.from_bytes(self._expand(coins), "little")

    @classmethod
    def coin_bytes(cls, p: Parameters) -> int:
        """The bytes of coins that two polynomials take."""
        return (p.n - 1) * (8 + (8 if p.hrss else KEY_BITS)) // 8

    @abstractmethod
    def fixed_type(self) -> Poly: ...

    def iid(self) -> Poly:
        return _polynomial([self._take(8) for _ in range(self.p.n - 1)])

    def iid_plus(self) -> Poly:
        a = self.iid()
        if a[:-1] @ a[1:] < 0:
            a[::2] *= -1
        return a

    def _expand(self, coins: bytes) -> bytes:
        return coins

    def _take(self, bits: int) -> int:
        value = self._string & (1 << bits) - 1
        self._string >>= bits
        return value

    def _tags(self) -> list[int]:
        half = self.p.weight // 2
        return [1] * half + [2] * half + [0] * (self.p.n - 1 - 2 * half)


class SpecSampler(Sampler):
    def fixed_type(self) -> Poly:
        words = np.array([4 * self._take(KEY_BITS) + tag for tag in self._tags()], np.uint32)
        return _polynomial((np.sort(words.view(np.int32)) & 3).tolist())


class SeededSampler(Sampler):
    @classmethod
    def coin_bytes(cls, p: Parameters) -> int:
        return SEED_BYTES

    def fixed_type(self) -> Poly:
        """Fisher and Yates's shuffle, inside out."""
        trits: list[int] = []
        for i, tag in enumerate(self._tags()):
            j = self._index(i)
            trits.append(tag)
            trits[i], trits[j] = trits[j], trits[i]
        return _polynomial(trits)

    def _expand(self, coins: bytes) -> bytes:
        """Expands the seed to twice what `modulo` takes, and four times `rejection`'s average."""
        return hashlib.shake_256(coins).digest(12 * self.p.n)

    @abstractmethod
    def _index(self, i: int) -> int:
        """Draws an index from 0 to i."""


class ModuloSampler(SeededSampler):
    def _index(self, i: int) -> int:
        return self._take(KEY_BITS) * (i + 1) >> KEY_BITS


class RejectionSampler(SeededSampler):
    def iid(self) -> Poly:
        trits: list[int] = []
        while len(trits) < self.p.n - 1:
            trits += [pair for pair in (self._take(2) for _ in range(4)) if pair != 3]
        return _polynomial(trits[: self.p.n - 1])

    def _index(self, i: int) -> int:
        while (j := self._take(10) % (1 << i.bit_length())) > i:
            pass
        return j


SAMPLERS: dict[str, type[Sampler]] = {
    "spec": SpecSampler,
    "modulo": ModuloSampler,
    "rejection": RejectionSampler,
}


def _polynomial(values: list[int]) -> Poly:
    return centred(np.array([*values, 0]), 3)
