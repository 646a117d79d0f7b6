"""`mul` and `mul-large`: their test calls and the bus layout of `rtl/cores/comba/README.md`.

A call can take over a million cycles, so there are few, and each operation has one benchmark.
"""

import struct
from collections.abc import Iterator

from pqhw_models.draws import Draws
from pqhw_models.fields import check_names, check_polynomial
from pqhw_models.interface import Case, Link, Values
from pqhw_models.ring_mul.operation import RingMul


class SmallMul(RingMul):
    """`RingMul` with fewer test calls. The core takes one coefficient a beat."""

    def cases(self, draws: Draws) -> Iterator[Case]:
        n, q, small = self.facts["n"], self.facts["q"], self.facts["small_max"]
        a, b = draws.integers(n, -small, small), draws.integers(n, 0, q - 1)
        yield Case("random", {"a": a, "b": b}, benchmark=self.name)
        yield Case("largest positive sums", {"a": [small] * n, "b": [q - 1] * n})
        yield Case("largest negative sums", {"a": [-small] * n, "b": [q - 1] * n})
        yield Case("b is zero", {"a": a, "b": [0] * n})
        yield Case("a is x^(n-1)", {"a": _top_monomial(n), "b": b})


class LargeMul(RingMul):
    name = "mul-large"

    def check(self, inputs: Values) -> None:
        check_names(inputs, "a", "b")
        for name in ("a", "b"):
            check_polynomial(inputs, name, self.facts["n"], 0, self.facts["q"] - 1)

    def cases(self, draws: Draws) -> Iterator[Case]:
        n, q = self.facts["n"], self.facts["q"]
        a, b = draws.integers(n, 0, q - 1), draws.integers(n, 0, q - 1)
        yield Case("random", {"a": a, "b": b}, benchmark=self.name)
        yield Case("largest sums", {"a": [q - 1] * n, "b": [q - 1] * n})
        yield Case("b is x^(n-1)", {"a": a, "b": _top_monomial(n)})

    def drive(self, link: Link, inputs: Values) -> Values:
        n = self.facts["n"]
        words = struct.Struct(f"<{n}H")
        for name in ("a", "b"):
            link.send(words.pack(*reversed(inputs[name])), user=1)
        return {"c": list(reversed(words.unpack(link.receive(words.size))))}


def _top_monomial(n: int) -> list[int]:
    return [0] * (n - 1) + [1]
