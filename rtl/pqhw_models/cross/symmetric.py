"""The sponge, packing and the samplers. Vectors are the rows of an array, one for each round."""

import hashlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pqhw_models.cross.parameters import Parameters

Vectors = NDArray[np.int64]

_HASH_DOMAIN = 32768


def xof(par: Parameters, data: bytes, domain: int, length: int) -> bytes:
    shake = hashlib.shake_128 if par.level == 1 else hashlib.shake_256
    return shake(data + domain.to_bytes(2, "little")).digest(length)


def digest(par: Parameters, data: bytes, domain: int = 0) -> bytes:
    return xof(par, data, _HASH_DOMAIN + domain, par.digest_bytes)


def split(data: bytes, size: int) -> list[bytes]:
    return [data[start : start + size] for start in range(0, len(data), size)]


def pack(vectors: Vectors, modulus: int) -> list[bytes]:
    bits = vectors.astype(np.uint16)[..., None] >> np.arange(modulus.bit_length(), dtype=np.uint16)
    rows = np.packbits(bits.reshape(len(vectors), -1) & 1, axis=1, bitorder="little")
    return [row.tobytes() for row in rows]


def unpack(strings: Sequence[bytes], modulus: int, count: int) -> Vectors:
    """The first `count` fields of each string, in or out of range. Zeros follow its end."""
    width = modulus.bit_length()
    data = np.frombuffer(b"".join(strings), np.uint8).reshape(len(strings), -1)
    bits = np.unpackbits(data, axis=1, count=count * width, bitorder="little")
    return bits.reshape(len(strings), count, width) @ (1 << np.arange(width, dtype=np.int64))


def is_canonical(strings: Sequence[bytes], vectors: Vectors, modulus: int) -> bool:
    """Whether every element is in range and every padding bit is zero."""
    return bool((vectors < modulus).all()) and pack(vectors, modulus) == list(strings)


def sample(budgets: Sequence[bytes], modulus: int, count: int) -> Vectors:
    """Takes from each byte string the first `count` fields that are below `modulus`."""
    fields = -(-8 * len(budgets[0]) // modulus.bit_length())
    candidates = unpack(budgets, modulus, fields + count)
    return np.array([row[row < modulus][:count] for row in candidates])


def fixed_weight(budget: bytes, t: int, w: int) -> list[bool]:
    """A Fisher-Yates shuffle of w ones and t - w zeros."""
    b, bits = [i < w for i in range(t)], int.from_bytes(budget, "little")
    for i in range(t):
        width, x = max(1, (t - 1 - i).bit_length()), t
        while x >= t - i:
            x, bits = bits % (1 << width), bits >> width
        b[i], b[i + x] = b[i + x], b[i]
    return b
