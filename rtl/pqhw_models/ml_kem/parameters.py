"""The parameter sets, from table 2 of FIPS 203."""

from dataclasses import dataclass

SEED_BYTES = 32
POLYNOMIAL_BYTES = 384


@dataclass(frozen=True)
class Parameters:
    k: int
    eta1: int
    eta2: int
    du: int
    dv: int

    @property
    def vector_bytes(self) -> int:
        return POLYNOMIAL_BYTES * self.k

    @property
    def pk_bytes(self) -> int:
        return self.vector_bytes + SEED_BYTES

    @property
    def sk_bytes(self) -> int:
        return self.vector_bytes + self.pk_bytes + 2 * SEED_BYTES

    @property
    def ct_bytes(self) -> int:
        return 32 * (self.du * self.k + self.dv)


BY_LEVEL = {
    1: Parameters(k=2, eta1=3, eta2=2, du=10, dv=4),
    3: Parameters(k=3, eta1=2, eta2=2, du=10, dv=4),
    5: Parameters(k=4, eta1=2, eta2=2, du=11, dv=5),
}
