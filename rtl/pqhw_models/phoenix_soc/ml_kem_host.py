"""ML-KEM's transforms and products on the accelerator. The vector stays inside for all the rows."""

from collections.abc import Sequence

from pqhw_models.interface import Link
from pqhw_models.ml_kem.kem import Products
from pqhw_models.ml_kem.ring import N, Vector
from pqhw_models.phoenix.commands import KEPT, SUM, WORK, NttAccelerator, Op


class AcceleratedProducts(Products):
    def __init__(self, link: Link) -> None:
        self._core = NttAccelerator(link, N)

    def of_key(self, a_hat: Sequence[Vector], s: Vector, e: Vector) -> tuple[Vector, Vector]:
        core, t_hat = self._core, []
        core.keep(s)
        for row, error in zip(a_hat, e, strict=True):
            core.dot(row)
            core.load_transformed(WORK, error)
            core.run(Op.ADD, SUM, SUM)
            t_hat.append(core.store(SUM))
        return [core.store(KEPT + i) for i in range(len(s))], t_hat

    def of_rows(self, rows_hat: Sequence[Vector], y: Vector, e: Vector = ()) -> Vector:
        core, sums = self._core, []
        core.keep(y)
        for i, row in enumerate(rows_hat):
            core.dot(row)
            core.run(Op.INVERSE, SUM)
            if e:
                core.add(e[i])
            sums.append(core.store(SUM))
        return sums
