"""The accelerator's commands as packets, which `rtl/cores/phoenix/README.md` describes."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from pqhw_models.interface import Link
from pqhw_models.ml_kem.ring import N, Polynomial, Vector
from pqhw_models.phoenix.fafft import points

_RINGS = (N, 17669, 35851, 57637)
"""The degree of each ring, in the order of their codes in a command."""

WORK = 0
"""The slot that holds the first operand of every product and sum."""
KEPT = 1
"""The first slot of the operand that stays in the core between products."""
SUM = 5
"""The slot of a running sum. It comes after those of ML-KEM's longest kept vector."""


class Op(IntEnum):
    LOAD = 1
    STORE = 2
    FORWARD = 3
    INVERSE = 4
    MULTIPLY = 5
    ADD = 6
    LOAD_BITS = 7
    STORE_BITS = 8
    ENCODE = 9
    DECODE = 10
    WIPE = 11


def command(op: int, n: int, target: int, source: int = 0) -> int:
    return op | _RINGS.index(n) << 4 | target << 6 | source << 9


@dataclass(frozen=True)
class Accelerator:
    """Sends commands to the core for the ring of degree `n`."""

    link: Link
    n: int

    def run(self, op: Op, target: int, source: int = 0, data: bytes = b"") -> None:
        self.link.send(data, user=command(op, self.n, target, source))


class NttAccelerator(Accelerator):
    def load(self, slot: int, polynomial: Polynomial) -> None:
        self.run(Op.LOAD, slot, data=struct.pack(f"<{N}H", *polynomial))

    def store(self, slot: int) -> Polynomial:
        self.run(Op.STORE, slot)
        return list(struct.unpack(f"<{N}H", self.link.receive(2 * N)))

    def load_transformed(self, slot: int, polynomial: Polynomial) -> None:
        self.load(slot, polynomial)
        self.run(Op.FORWARD, slot)

    def keep(self, vector: Vector) -> None:
        """Loads and transforms a vector, which then stays in the slots from KEPT on."""
        for slot, polynomial in enumerate(vector, KEPT):
            self.load_transformed(slot, polynomial)

    def dot(self, row_hat: Vector) -> None:
        """Leaves the product of a transformed row and the kept vector in slot SUM."""
        for slot, polynomial in enumerate(row_hat, KEPT):
            self.load(WORK, polynomial)
            if slot == KEPT:
                self.run(Op.MULTIPLY, SUM, slot)
            else:
                self.run(Op.MULTIPLY, WORK, slot)
                self.run(Op.ADD, SUM, SUM)

    def add(self, polynomial: Polynomial) -> None:
        """Adds a polynomial to slot SUM."""
        self.load(WORK, polynomial)
        self.run(Op.ADD, SUM, SUM)


class FafftAccelerator(Accelerator):
    def load(self, slot: int, elements: Sequence[int]) -> None:
        self.run(Op.LOAD, slot, data=struct.pack(f"<{len(elements)}I", *elements))

    def store(self, slot: int) -> list[int]:
        self.run(Op.STORE, slot)
        size = points(self.n)
        return list(struct.unpack(f"<{size}I", self.link.receive(4 * size)))

    def load_transformed(self, slot: int, polynomial: bytes) -> None:
        """Loads and transforms bits. Like `store_product`, it needs conversion=hardware."""
        self.run(Op.LOAD_BITS, slot, data=polynomial)
        self.run(Op.ENCODE, slot)
        self.run(Op.FORWARD, slot)

    def multiply(self) -> None:
        """Multiplies slot WORK by slot KEPT, and transforms the product back in slot WORK."""
        self.run(Op.MULTIPLY, WORK, KEPT)
        self.run(Op.INVERSE, WORK)

    def store_product(self) -> bytes:
        self.run(Op.DECODE, WORK)
        self.run(Op.STORE_BITS, WORK)
        return self.link.receive((self.n + 7) // 8)
