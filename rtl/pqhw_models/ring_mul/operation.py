"""`mul`: its test calls and its bus layout, which `rtl/cores/xnet/README.md` describes."""

import struct
from collections.abc import Iterator

from pqhw_models.draws import Draws
from pqhw_models.fields import check_names, check_polynomial
from pqhw_models.interface import Case, Link, Operation, Values
from pqhw_models.ring_mul.ring import Ring, multiply

_BENCHMARK_CALLS = 3


class RingMul(Operation):
    """Multiplies a polynomial `a` with small coefficients by any polynomial `b`."""

    name = "mul"

    def check(self, inputs: Values) -> None:
        n, q, small = self._sizes()
        check_names(inputs, "a", "b")
        check_polynomial(inputs, "a", n, -small, small)
        check_polynomial(inputs, "b", n, 0, q - 1)

    def reference(self, inputs: Values) -> Values:
        return {"c": multiply(inputs["a"], inputs["b"], self.facts["q"], Ring(self.facts["ring"]))}

    def cases(self, draws: Draws) -> Iterator[Case]:
        n, q, small = self._sizes()

        def a() -> list[int]:
            return draws.integers(n, -small, small)

        def b() -> list[int]:
            return draws.integers(n, 0, q - 1)

        def top(coefficient: int) -> list[int]:
            return [0] * (n - 1) + [coefficient]

        for index in range(1, _BENCHMARK_CALLS + 1):
            yield Case(f"random {index}", {"a": a(), "b": b()}, benchmark=self.name)
        yield Case("largest positive sums", {"a": [small] * n, "b": [q - 1] * n})
        yield Case("largest negative sums", {"a": [-small] * n, "b": [q - 1] * n})
        yield Case("a is zero", {"a": [0] * n, "b": b()})
        # A core may centre b; these two values then have the largest magnitude.
        yield Case("b just below q/2", {"a": [small] * n, "b": [(q - 1) // 2] * n})
        yield Case("b just above q/2", {"a": [small] * n, "b": [(q + 1) // 2] * n})
        yield Case("b is zero", {"a": a(), "b": [0] * n})
        yield Case("a is x^(n-1)", {"a": top(1), "b": b()})
        yield Case("b is x^(n-1)", {"a": a(), "b": top(1)})

    def drive(self, link: Link, inputs: Values) -> Values:
        n = self.facts["n"]
        alpha, beta = self._per_beat("alpha"), self._per_beat("beta")
        a = _in_whole_beats(inputs["a"], alpha)[::-1]
        b = _in_whole_beats(inputs["b"], beta)
        if self.params.get("rotate") != "operand":
            b.reverse()  # Horner's rule starts from the highest degree.
        _send(link, a, "b", alpha, self._user())
        _send(link, b, "H", beta, self._user())
        packet = link.receive(2 * n)
        return {"c": list(reversed(struct.unpack(f"<{n}H", packet)))}

    def _user(self) -> int:
        return 0

    def _sizes(self) -> tuple[int, int, int]:
        return self.facts["n"], self.facts["q"], self.facts["small_max"]

    def _per_beat(self, param: str) -> int:
        """The coefficients in a beat: the parameter's value, or 1 if the design lacks it."""
        return int(str(self.params.get(param, 1)))


class UnifiedRingMul(RingMul):
    """`mul` on a core that serves every set, and reads the set's code from `tuser`."""

    def _user(self) -> int:
        return self.facts["set_code"]


def _in_whole_beats(coefficients: list[int], per_beat: int) -> list[int]:
    """Pads a polynomial with zeros above its highest degree, to fill its last beat."""
    return coefficients + [0] * (-len(coefficients) % per_beat)


def _send(link: Link, words: list[int], code: str, per_beat: int, user: int) -> None:
    """Sends the words as one packet. `code` is the struct format of one word."""
    data = struct.pack(f"<{len(words)}{code}", *words)
    link.send(data, user=user, beat_bytes=per_beat * struct.calcsize(code))
