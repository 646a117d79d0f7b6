"""The sparse product's test calls and bus layout, which `rtl/cores/hqc-mul/README.md` describes."""

import struct
from collections.abc import Iterable, Iterator

from pqhw_models.draws import Draws
from pqhw_models.fields import check_binary_polynomial, check_names, check_positions
from pqhw_models.hqc.ring import multiply_sparse
from pqhw_models.interface import Case, Link, Operation, Values

_BENCHMARK_CALLS = 3
_WORD_BITS = (32, 64, 128, 256)


class SparseMul(Operation):
    """Multiplies a dense binary polynomial by a sparse one, given as the positions of its ones."""

    name = "mul"

    def check(self, inputs: Values) -> None:
        n, weight = self.facts["n"], self.facts["wr"]
        check_names(inputs, "dense", "support")
        check_binary_polynomial(inputs, "dense", n)
        check_positions(inputs, "support", weight, n)

    def reference(self, inputs: Values) -> Values:
        dense = int.from_bytes(bytes.fromhex(inputs["dense"]), "little")
        return {"product": self._hex(multiply_sparse(dense, inputs["support"], self.facts["n"]))}

    def cases(self, draws: Draws) -> Iterator[Case]:
        n, weight = self.facts["n"], self.facts["wr"]
        ones = (1 << n) - 1

        def dense() -> int:
            return int.from_bytes(draws.octets(self._bytes()), "little") & ones

        def support(chosen: Iterable[int] = ()) -> list[int]:
            """The chosen positions, then distinct random ones."""
            return list(dict.fromkeys([*chosen, *draws.integers(2 * weight, 0, n - 1)]))[:weight]

        def case(
            name: str, polynomial: int, positions: Iterable[int], benchmark: str | None = None
        ) -> Case:
            inputs = {"dense": self._hex(polynomial), "support": list(positions)}
            return Case(name, inputs, benchmark, varies="both operands")

        for index in range(1, _BENCHMARK_CALLS + 1):
            yield case(f"random {index}", dense(), support(), self.name)
        yield case("lowest positions", dense(), range(weight))
        yield case("highest positions", dense(), range(n - weight, n))
        yield case("positions at word boundaries", dense(), support(_boundaries(n)))
        yield case("one position repeated", dense(), [n - 1] * (weight - 1) + [0])
        yield case("dense is all ones", ones, support())
        yield case("dense is zero", 0, support())
        yield case("dense is x^(n-1)", 1 << n - 1, support([0, 1, n - 1]))

    def drive(self, link: Link, inputs: Values) -> Values:
        support = inputs["support"]
        link.send(bytes.fromhex(inputs["dense"]))
        link.send(struct.pack(f"<{len(support)}H", *support), beat_bytes=2)
        return {"product": link.receive(self._bytes()).hex()}

    def _bytes(self) -> int:
        return (self.facts["n"] + 7) // 8

    def _hex(self, polynomial: int) -> str:
        return polynomial.to_bytes(self._bytes(), "little").hex()


def _boundaries(n: int) -> Iterator[int]:
    """Yields rotations that bring either end of the operand to, or next to, the edge of a word."""
    for block in _WORD_BITS:
        for edge in (block, n - block, n % block, n - n % block):
            yield from (edge - 1, edge, edge + 1)
