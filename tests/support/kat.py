"""What it takes to write NIST's known-answer files again, and so to match their digests."""

import hashlib

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

ENTROPY = bytes(range(48))
"""What NIST's generator seeds the source of the cases' seeds with."""


class NistDrbg:
    """CTR_DRBG of SP 800-90A on AES-256, with no derivation function."""

    def __init__(self, seed=ENTROPY):
        self._key, self._counter = bytes(32), 0
        self._update(seed)

    def draw(self, length):
        """One call of `randombytes`. Two short calls differ from one long one."""
        data = self._blocks(length)
        self._update(bytes(48))
        return data

    def _blocks(self, length):
        first = ((self._counter + 1) % 2**128).to_bytes(16)
        self._counter += -(-length // 16)
        return Cipher(algorithms.AES(self._key), modes.CTR(first)).encryptor().update(bytes(length))

    def _update(self, data):
        state = bytes(a ^ b for a, b in zip(self._blocks(48), data, strict=True))
        self._key, self._counter = state[:32], int.from_bytes(state[32:])


class ShakeSource:
    """The random source of HQC 5.0's known answers."""

    def __init__(self, seed):
        self._shake, self._drawn = hashlib.shake_256(seed + b"\x00"), 0

    def draw(self, length):
        self._drawn += length
        return self._shake.digest(self._drawn)[-length:]


def record(**fields):
    """One case of a response file. A file puts an empty line between its cases."""
    return "".join(
        f"{name} = {value.hex().upper() if isinstance(value, bytes) else value}\n"
        for name, value in fields.items()
    )
