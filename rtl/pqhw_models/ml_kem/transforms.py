"""`ntt`, `intt` and `pwm` of FIPS 203, with one packet for each polynomial."""

import struct
from collections.abc import Iterator, Mapping
from typing import ClassVar

from pqhw_models.draws import Draws
from pqhw_models.fields import check_names, check_polynomial
from pqhw_models.interface import Case, Link, Operation, Values
from pqhw_models.ml_kem.ring import N, Q, inverse_ntt, multiply_ntts, ntt

_BENCHMARK_CALLS = 3
_PACKET = struct.Struct(f"<{N}H")
_EXTREMES = (0, 1, Q // 2, Q // 2 + 1, Q - 1)


class _Transform(Operation):
    user: ClassVar[int]
    operands: ClassVar[tuple[str, ...]]

    def check(self, inputs: Values) -> None:
        check_names(inputs, *self.operands)
        for name in self.operands:
            check_polynomial(inputs, name, N, 0, Q - 1)

    def cases(self, draws: Draws) -> Iterator[Case]:
        varies = "the operands"
        for index in range(1, _BENCHMARK_CALLS + 1):
            inputs = {name: draws.integers(N, 0, Q - 1) for name in self.operands}
            yield Case(f"random {index}", inputs, self.name, varies=varies)
        edges = {"all zero": [0] * N, "all q - 1": [Q - 1] * N, "x^255": [0] * (N - 1) + [1]}
        for title, polynomial in edges.items():
            yield Case(title, dict.fromkeys(self.operands, polynomial), varies=varies)
        extremes = {
            name: [_EXTREMES[choice] for choice in draws.integers(N, 0, len(_EXTREMES) - 1)]
            for name in self.operands
        }
        yield Case("extremes", extremes, varies=varies)

    def drive(self, link: Link, inputs: Values) -> Values:
        for name in self.operands:
            link.send(_PACKET.pack(*inputs[name]), user=self.user)
        return {"c": list(_PACKET.unpack(link.receive(_PACKET.size)))}

    def input_sizes(self) -> Mapping[str, int | None]:
        return dict.fromkeys(self.operands, _PACKET.size)


class Ntt(_Transform):
    name, user, operands = "ntt", 0, ("a",)

    def reference(self, inputs: Values) -> Values:
        return {"c": ntt(inputs["a"])}


class InverseNtt(_Transform):
    name, user, operands = "intt", 1, ("a",)

    def reference(self, inputs: Values) -> Values:
        return {"c": inverse_ntt(inputs["a"])}


class PointwiseMul(_Transform):
    name, user, operands = "pwm", 2, ("a", "b")

    def reference(self, inputs: Values) -> Values:
        return {"c": multiply_ntts(inputs["a"], inputs["b"])}
