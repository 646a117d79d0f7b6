"""The operations on HQC's polynomials, and on their encodings as vectors over GF(2^32)."""

from typing import ClassVar

import numpy as np

from pqhw_models.draws import Draws
from pqhw_models.fields import check_binary_polynomial, check_names, check_polynomial
from pqhw_models.hqc.ring import multiply_sparse
from pqhw_models.interface import Link, Values
from pqhw_models.phoenix import fafft, field
from pqhw_models.phoenix.commands import KEPT, WORK, FafftAccelerator, Op
from pqhw_models.phoenix.operation import PhoenixOperation

_LARGEST_ELEMENT = 2**32 - 1


class DenseMul(PhoenixOperation):
    name = "mul"
    products: ClassVar[dict[str, str]] = {"c": "a"}
    """Each output, and the input that `b` multiplies to give it."""

    def is_offered(self) -> bool:
        return bool(self.facts["binary"]) and self.params["conversion"] == "hardware"

    def check(self, inputs: Values) -> None:
        check_names(inputs, *self._operands())
        for name in self._operands():
            check_binary_polynomial(inputs, name, self.facts["n"])

    def reference(self, inputs: Values) -> Values:
        """Multiplies by shifting and adding, so that it shares no constant with the transform."""
        n = self.facts["n"]
        given = {name: int.from_bytes(bytes.fromhex(v), "little") for name, v in inputs.items()}
        support = [i for i, bit in enumerate(f"{given['b']:b}"[::-1]) if bit == "1"]
        return {
            output: self._hex(multiply_sparse(given[name], support, n))
            for output, name in self.products.items()
        }

    def random_inputs(self, draws: Draws) -> Values:
        n = self.facts["n"]
        return {
            name: self._hex(int.from_bytes(draws.octets(n // 8 + 1)) % (1 << n))
            for name in self._operands()
        }

    def edge_inputs(self, draws: Draws) -> dict[str, Values]:
        n = self.facts["n"]
        return {
            "all ones": dict.fromkeys(self._operands(), self._hex((1 << n) - 1)),
            "x^(n-1) squared": dict.fromkeys(self._operands(), self._hex(1 << n - 1)),
            "b is zero": self.random_inputs(draws) | {"b": self._hex(0)},
        }

    def drive(self, link: Link, inputs: Values) -> Values:
        core = FafftAccelerator(link, self.facts["n"])
        core.load_transformed(KEPT, bytes.fromhex(inputs["b"]))
        outputs = {}
        for output, name in self.products.items():
            core.load_transformed(WORK, bytes.fromhex(inputs[name]))
            core.multiply()
            outputs[output] = core.store_product().hex()
        return outputs

    def _operands(self) -> tuple[str, ...]:
        return *self.products.values(), "b"

    def _hex(self, polynomial: int) -> str:
        return polynomial.to_bytes((self.facts["n"] + 7) // 8, "little").hex()


class PairMul(DenseMul):
    """Two products with one `b`, which is transformed once and stays inside."""

    name = "mul-pair"
    products = {"c1": "a1", "c2": "a2"}

    def edge_inputs(self, draws: Draws) -> dict[str, Values]:
        """Has none, because the edge cases of `mul` test the same circuits."""
        return {}


class ElementsMul(PhoenixOperation):
    """Three transforms and a pointwise product: the part that the published PHOENIX computes."""

    name = "mul-elements"

    def is_offered(self) -> bool:
        return bool(self.facts["binary"]) and self.params["conversion"] == "host"

    def check(self, inputs: Values) -> None:
        check_names(inputs, "a", "b")
        for name in "ab":
            check_polynomial(inputs, name, self._size(), 0, _LARGEST_ELEMENT)

    def reference(self, inputs: Values) -> Values:
        a, b = (fafft.forward(np.array(inputs[name], np.uint64)) for name in "ab")
        return {"c": fafft.inverse(field.multiply(a, b)).tolist()}

    def random_inputs(self, draws: Draws) -> Values:
        return {name: draws.integers(self._size(), 0, _LARGEST_ELEMENT) for name in "ab"}

    def edge_inputs(self, draws: Draws) -> dict[str, Values]:
        size = self._size()
        return {
            "all ones": {name: [_LARGEST_ELEMENT] * size for name in "ab"},
            "only the last bit": {name: [0] * (size - 1) + [1 << 31] for name in "ab"},
            "b is zero": self.random_inputs(draws) | {"b": [0] * size},
        }

    def drive(self, link: Link, inputs: Values) -> Values:
        core = FafftAccelerator(link, self.facts["n"])
        for slot, name in ((WORK, "a"), (KEPT, "b")):
            core.load(slot, inputs[name])
            core.run(Op.FORWARD, slot)
        core.multiply()
        return {"c": core.store(WORK)}

    def _size(self) -> int:
        return fafft.points(self.facts["n"])
