"""The parameter sets of both revisions, under the specification's symbols."""

from dataclasses import dataclass
from typing import Literal

Spec = Literal["5.0", "5.1"]

SEED_BYTES = 32
SALT_BYTES = 16
SECRET_BYTES = 32


@dataclass(frozen=True)
class Parameters:
    spec: Spec
    n: int
    """The length of a vector."""
    n1: int
    """The bytes of a Reed-Solomon word."""
    n2: int
    """The bits of a repeated Reed-Muller word."""
    k: int
    """The bytes of a message."""
    w: int
    """The weight of x and y."""
    wr: int
    """The weight of r1, r2 and e."""

    @property
    def t(self) -> int:
        """The wrong bytes that the Reed-Solomon code corrects."""
        return (self.n1 - self.k) // 2

    @property
    def vector_bytes(self) -> int:
        return (self.n + 7) // 8

    @property
    def codeword_bytes(self) -> int:
        return self.n1 * self.n2 // 8

    @property
    def pk_bytes(self) -> int:
        return SEED_BYTES + self.vector_bytes

    @property
    def sk_bytes(self) -> int:
        return self.pk_bytes + 2 * SEED_BYTES + self.k if self.spec == "5.0" else SEED_BYTES

    @property
    def ct_bytes(self) -> int:
        return self.vector_bytes + self.codeword_bytes + SALT_BYTES


_SETS = (
    Parameters("5.0", n=17669, n1=46, n2=384, k=16, w=66, wr=75),
    Parameters("5.0", n=35851, n1=56, n2=640, k=24, w=100, wr=114),
    Parameters("5.0", n=57637, n1=90, n2=640, k=32, w=131, wr=149),
    Parameters("5.1", n=17669, n1=46, n2=384, k=16, w=67, wr=76),
    Parameters("5.1", n=35851, n1=56, n2=640, k=24, w=101, wr=114),
    Parameters("5.1", n=57637, n1=90, n2=640, k=32, w=132, wr=150),
)


def parameters(n: int, spec: str = "5.0") -> Parameters:
    """The parameters of the set whose vectors have `n` bits, in the revision `spec`."""
    for each in _SETS:
        if (each.n, each.spec) == (n, spec):
            return each
    raise ValueError(f"HQC {spec} has no parameter set with n = {n}")
