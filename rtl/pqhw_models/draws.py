"""Seeded test inputs that are the same on every machine and in every version of Python."""

import hashlib


class Draws:
    """A sequence of pseudorandom values, expanded from a text with SHAKE256."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._count = 0

    def octets(self, length: int) -> bytes:
        """The next `length` pseudorandom bytes."""
        self._count += 1
        return hashlib.shake_256(f"{self._seed}/{self._count}".encode()).digest(length)

    def integers(self, length: int, low: int, high: int) -> list[int]:
        """The next `length` integers, each from `low` to `high`, both included."""
        data = self.octets(8 * length)
        words = (int.from_bytes(data[i : i + 8], "little") for i in range(0, len(data), 8))
        return [low + word % (high - low + 1) for word in words]
