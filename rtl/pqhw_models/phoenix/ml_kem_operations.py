"""The operations on ML-KEM's polynomials."""

from collections.abc import Callable
from typing import ClassVar

from pqhw_models.draws import Draws
from pqhw_models.fields import check_names, check_polynomial
from pqhw_models.interface import InputError, Link, Values
from pqhw_models.ml_kem.kem import Products
from pqhw_models.ml_kem.parameters import BY_LEVEL
from pqhw_models.ml_kem.ring import N, Polynomial, Q, inverse_ntt, multiply_ntts, ntt
from pqhw_models.phoenix.commands import KEPT, SUM, WORK, NttAccelerator, Op
from pqhw_models.phoenix.operation import PhoenixOperation


class _MlKemOperation(PhoenixOperation):
    polynomials: ClassVar[tuple[str, ...]]
    vectors: ClassVar[tuple[str, ...]] = ()

    def is_offered(self) -> bool:
        return not self.facts["binary"]

    def check(self, inputs: Values) -> None:
        check_names(inputs, *self.vectors, *self.polynomials)
        for name in self.polynomials:
            check_polynomial(inputs, name, N, 0, Q - 1)
        for name in self.vectors:
            if not isinstance(inputs[name], list) or len(inputs[name]) != self._rank():
                raise InputError(f"{name} must be an array of {self._rank()} polynomials")
            for place, polynomial in enumerate(inputs[name]):
                check_polynomial({f"{name}[{place}]": polynomial}, f"{name}[{place}]", N, 0, Q - 1)

    def random_inputs(self, draws: Draws) -> Values:
        return self._inputs(lambda: draws.integers(N, 0, Q - 1))

    def edge_inputs(self, draws: Draws) -> dict[str, Values]:
        extremes = (0, 1, Q // 2, Q // 2 + 1, Q - 1)
        return {
            "all zero": self._inputs(lambda: [0] * N),
            "all q - 1": self._inputs(lambda: [Q - 1] * N),
            "x^255": self._inputs(lambda: [0] * (N - 1) + [1]),
            "extremes": self._inputs(lambda: [extremes[i] for i in draws.integers(N, 0, 4)]),
        }

    def _inputs(self, make: Callable[[], Polynomial]) -> Values:
        vectors = {name: [make() for _ in range(self._rank())] for name in self.vectors}
        return vectors | {name: make() for name in self.polynomials}

    def _rank(self) -> int:
        return BY_LEVEL[self.facts["level"]].k


class Ntt(_MlKemOperation):
    name = "ntt"
    polynomials = ("a",)

    def reference(self, inputs: Values) -> Values:
        return {"c": ntt(inputs["a"])}

    def drive(self, link: Link, inputs: Values) -> Values:
        core = NttAccelerator(link, N)
        core.load_transformed(WORK, inputs["a"])
        return {"c": core.store(WORK)}


class InverseNtt(_MlKemOperation):
    name = "intt"
    polynomials = ("a",)

    def reference(self, inputs: Values) -> Values:
        return {"c": inverse_ntt(inputs["a"])}

    def drive(self, link: Link, inputs: Values) -> Values:
        core = NttAccelerator(link, N)
        core.load(WORK, inputs["a"])
        core.run(Op.INVERSE, WORK)
        return {"c": core.store(WORK)}


class PointwiseMul(_MlKemOperation):
    name = "pwm"
    polynomials = ("a", "b")

    def reference(self, inputs: Values) -> Values:
        return {"c": multiply_ntts(inputs["a"], inputs["b"])}

    def drive(self, link: Link, inputs: Values) -> Values:
        core = NttAccelerator(link, N)
        core.load(WORK, inputs["a"])
        core.load(KEPT, inputs["b"])
        core.run(Op.MULTIPLY, WORK, KEPT)
        return {"c": core.store(WORK)}


class NttMul(_MlKemOperation):
    name = "mul"
    polynomials = ("a", "b")

    def reference(self, inputs: Values) -> Values:
        return {"c": inverse_ntt(multiply_ntts(ntt(inputs["a"]), ntt(inputs["b"])))}

    def drive(self, link: Link, inputs: Values) -> Values:
        core = NttAccelerator(link, N)
        core.load_transformed(WORK, inputs["a"])
        core.load_transformed(KEPT, inputs["b"])
        core.run(Op.MULTIPLY, WORK, KEPT)
        core.run(Op.INVERSE, WORK)
        return {"c": core.store(WORK)}


class Dot(_MlKemOperation):
    """A transformed vector `a` times a vector `b`, plus an error: one row of an encryption."""

    name = "dot"
    vectors = ("a", "b")
    polynomials = ("e",)

    def reference(self, inputs: Values) -> Values:
        return {"c": Products().of_rows([inputs["a"]], inputs["b"], [inputs["e"]])[0]}

    def drive(self, link: Link, inputs: Values) -> Values:
        core = NttAccelerator(link, N)
        core.keep(inputs["b"])
        core.dot(inputs["a"])
        core.run(Op.INVERSE, SUM)
        core.add(inputs["e"])
        return {"c": core.store(SUM)}
