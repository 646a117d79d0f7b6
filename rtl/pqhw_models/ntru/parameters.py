"""A parameter set, and the sizes that follow from it."""

from dataclasses import dataclass

SECRET_BYTES = 32
"""The size of a shared secret, and of the key that hashes a rejected ciphertext."""

_HRSS_N = 701


@dataclass(frozen=True)
class Parameters:
    n: int
    q: int

    @property
    def hrss(self) -> bool:
        return self.n == _HRSS_N

    @property
    def log_q(self) -> int:
        return self.q.bit_length() - 1

    @property
    def weight(self) -> int:
        """The number of nonzero coefficients in a polynomial of fixed type."""
        return self.q // 8 - 2

    @property
    def pack3_bytes(self) -> int:
        return -(-(self.n - 1) // 5)

    @property
    def packq_bytes(self) -> int:
        """The size of a packed polynomial modulo q, and so of a public key or a ciphertext."""
        return -(-(self.n - 1) * self.log_q // 8)

    @property
    def spare_bits(self) -> int:
        return 8 * self.packq_bytes - (self.n - 1) * self.log_q

    @property
    def sk_bytes(self) -> int:
        return 2 * self.pack3_bytes + self.packq_bytes + SECRET_BYTES
