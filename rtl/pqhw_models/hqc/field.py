"""GF(256). Bit i of a byte is the coefficient of degree i; polynomials have their lowest first."""

from collections.abc import Sequence

from pqhw_models.hqc.parameters import Spec


class Field:
    def __init__(self, modulus: int, alpha: int) -> None:
        self._powers = [1]
        for _ in range(254):
            x = self._powers[-1]
            doubled = x << 1 ^ (modulus if x & 0x80 else 0)
            self._powers.append(doubled ^ (x if alpha & 1 else 0))
        self._logs = {x: i for i, x in enumerate(self._powers)}

    def alpha_to(self, exponent: int) -> int:
        return self._powers[exponent % 255]

    def times(self, a: int, b: int) -> int:
        return self.alpha_to(self._logs[a] + self._logs[b]) if a and b else 0

    def over(self, a: int, b: int) -> int:
        """a / b, or 0 if b is 0."""
        return self.alpha_to(self._logs[a] - self._logs[b]) if a and b else 0

    def evaluate(self, polynomial: Sequence[int], x: int) -> int:
        value = 0
        for coefficient in reversed(polynomial):
            value = self.times(value, x) ^ coefficient
        return value

    def product(self, a: Sequence[int], b: Sequence[int]) -> list[int]:
        result = [0] * (len(a) + len(b) - 1)
        for i, a_i in enumerate(a):
            for j, b_j in enumerate(b):
                result[i + j] ^= self.times(a_i, b_j)
        return result


FIELDS: dict[Spec, Field] = {"5.0": Field(0x11D, alpha=2), "5.1": Field(0x11B, alpha=3)}
