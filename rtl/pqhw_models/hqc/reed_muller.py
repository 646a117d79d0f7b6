"""The inner code: RM(1,7), a byte in 128 bits, written n2/128 times."""

import numpy as np
from numpy.typing import NDArray

from pqhw_models.hqc.parameters import Parameters

_INDICES = np.arange(128, dtype=np.uint8)
_PARITIES = np.bitwise_count(_INDICES[:, None] & _INDICES) & 1
_HADAMARD = 1 - 2 * _PARITIES.astype(np.int64)


def encode(p: Parameters, symbols: bytes) -> bytes:
    b = np.frombuffer(symbols, np.uint8)
    words = (b >> 7)[:, None] ^ _PARITIES[b & 127]
    return np.packbits(np.tile(words[:, _places(p)], p.n2 // 128), bitorder="little").tobytes()


def decode(p: Parameters, data: bytes) -> bytes:
    copies = p.n2 // 128
    bits = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
    counts = bits.reshape(-1, copies, 128).sum(axis=1, dtype=np.int64)[:, _places(p)]
    transforms = counts @ _HADAMARD
    transforms[:, 0] -= 64 * copies
    peaks = np.abs(transforms).argmax(axis=1).tolist()  # The lowest, on a tie.
    return bytes(a + 128 if t[a] > 0 else a for t, a in zip(transforms, peaks, strict=True))


def _places(p: Parameters) -> NDArray[np.uint8]:
    """Where each bit of a word is stored: 5.1 reverses the bits of every byte."""
    return _INDICES if p.spec == "5.0" else _INDICES ^ np.uint8(7)
