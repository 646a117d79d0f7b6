"""HQC's products on the accelerator. Both operands go in dense, so no address depends on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from pqhw_models.hqc.kem import from_support
from pqhw_models.interface import Link
from pqhw_models.phoenix import fafft
from pqhw_models.phoenix.commands import KEPT, WORK, FafftAccelerator, Op

Transform = Sequence[int]


@dataclass(frozen=True)
class Product:
    """The stored transforms, if any, that the host uses for one product's operands."""

    dense: Transform | None = None
    sparse: Transform | None = None
    sparse_is_inside: bool = False
    """Whether the previous product left the sparse operand in the core."""


class HqcHost:
    """Computes HQC's products on the core.

    `plan` lists the operation's products in order, so the bus traffic never depends on a value.
    """

    def __init__(self, link: Link, n: int, converts: bool, plan: Iterable[Product] = ()) -> None:
        self._core = FafftAccelerator(link, n)
        self._converts = converts
        self._plan = iter(plan)

    def multiply(self, dense: int, support: Sequence[int], n: int) -> int:
        product = next(self._plan)
        if not product.sparse_is_inside:
            self._load(KEPT, from_support(support), product.sparse)
        self._load(WORK, dense, product.dense)
        self._core.multiply()
        if self._converts:
            return fafft.decode(np.array(self._core.store(WORK), np.uint64), n)
        return int.from_bytes(self._core.store_product(), "little")

    def transform(self, polynomial: int) -> Transform:
        self._load(WORK, polynomial, None)
        return self._core.store(WORK)

    def _load(self, slot: int, polynomial: int, transform: Transform | None) -> None:
        core = self._core
        if transform is not None:
            core.load(slot, transform)
        elif self._converts:
            core.load(slot, fafft.encode(polynomial, fafft.points(core.n)).tolist())
            core.run(Op.FORWARD, slot)
        else:
            core.load_transformed(slot, polynomial.to_bytes((core.n + 7) // 8, "little"))
