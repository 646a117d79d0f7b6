"""Test inputs that random calls would seldom or never produce."""

from hashlib import shake_128
from itertools import product

from pqhw_models.draws import Draws
from pqhw_models.ml_kem.parameters import SEED_BYTES, Parameters
from pqhw_models.ml_kem.ring import N, Q
from pqhw_models.ml_kem.sampling import hash_g

_THREE_BLOCKS = 3 * 168


def with_coefficient(key: bytes, place: int, value: int) -> bytes:
    bits = int.from_bytes(key, "little") & ~(0xFFF << 12 * place) | value << 12 * place
    return bits.to_bytes(len(key), "little")


def unreduced(key: bytes, count: int) -> bytes:
    """Adds q to each of a key's first `count` coefficients that then still fits in 12 bits."""
    for place, value in enumerate(_fields(key)[:count]):
        if value + Q <= 0xFFF:
            key = with_coefficient(key, place, value + Q)
    return key


def coins_with_a_long_draw(p: Parameters, draws: Draws) -> bytes:
    """Finds coins for which a matrix entry needs a fourth SHAKE128 block, as one in 120 does."""
    while True:
        coins = draws.octets(2 * SEED_BYTES)
        rho, _ = hash_g(coins[:SEED_BYTES] + bytes([p.k]))
        for indices in product(range(p.k), repeat=2):
            candidates = _fields(shake_128(rho + bytes(indices)).digest(_THREE_BLOCKS))
            if sum(candidate < Q for candidate in candidates) < N:
                return coins


def _fields(data: bytes) -> list[int]:
    bits = int.from_bytes(data, "little")
    return [bits >> start & 0xFFF for start in range(0, 8 * len(data) - 11, 12)]
