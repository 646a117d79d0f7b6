"""The KEM, and the public-key encryption under it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pqhw_models.hqc import reed_muller, reed_solomon
from pqhw_models.hqc.hashes import Xof, hash_g, hash_h, hash_i, hash_j
from pqhw_models.hqc.parameters import SALT_BYTES, SEED_BYTES, Parameters
from pqhw_models.hqc.ring import multiply_sparse
from pqhw_models.hqc.sampling import sample_by_rejection, sample_by_shifting, sample_dense

Multiply = Callable[[int, Sequence[int], int], int]
"""A function from a dense vector, a sparse vector's support and n to the product modulo x^n - 1.

Bit i of an integer is the coefficient of x^i; `dense` and the product have no bit from n up."""


def from_support(support: Sequence[int]) -> int:
    return sum(1 << position for position in support)


@dataclass(frozen=True)
class Hqc:
    p: Parameters
    multiply: Multiply = multiply_sparse

    def keygen(self, seed_kem: bytes) -> tuple[bytes, bytes]:
        """Returns pk and sk."""
        pk, seed_dk, sigma = self._derive_keys(seed_kem)
        return pk, pk + seed_dk + sigma + seed_kem if self.p.spec == "5.0" else seed_kem

    def encaps(self, pk: bytes, coins: bytes) -> tuple[bytes, bytes]:
        """Returns ct and ss. `coins` is m followed by the salt."""
        m, salt = coins[: self.p.k], coins[self.p.k :]
        key, theta = hash_g(hash_h(pk), m, salt)
        return self.encrypt(pk, m, theta) + salt, key

    def decaps(self, sk: bytes, ct: bytes) -> bytes:
        pk, seed_dk, sigma = self.open_secret_key(sk)
        m = self.decrypt(seed_dk, ct)
        again, key = self.encaps(pk, m + ct[-SALT_BYTES:])
        return key if again == ct else hash_j(hash_h(pk), sigma, ct)

    def open_secret_key(self, sk: bytes) -> tuple[bytes, bytes, bytes]:
        """Returns the parts of a secret key: pk, seed_dk and sigma."""
        if self.p.spec == "5.1":
            return self._derive_keys(sk)
        pk, rest = sk[: self.p.pk_bytes], sk[self.p.pk_bytes :]
        return pk, rest[:SEED_BYTES], rest[SEED_BYTES:-SEED_BYTES]

    def encrypt(self, pk: bytes, m: bytes, theta: bytes) -> bytes:
        """Returns u followed by v."""
        p = self.p
        h, s = sample_dense(p, Xof(p, pk[:SEED_BYTES])), self._vector(pk[SEED_BYTES:])
        xof = Xof(p, theta)
        r2, e, r1 = (sample_by_shifting(p, xof) for _ in range(3))
        codeword = self._vector(reed_muller.encode(p, reed_solomon.encode(p, m)))
        u = from_support(r1) ^ self.multiply(h, r2, p.n)
        v = codeword ^ self.multiply(s, r2, p.n) ^ from_support(e)
        return self._bytes(u) + self._bytes(v)[: p.codeword_bytes]

    def decrypt(self, seed_dk: bytes, ct: bytes) -> bytes:
        p = self.p
        u, v = self._vector(ct[: p.vector_bytes]), self._vector(ct[p.vector_bytes : -SALT_BYTES])
        y = sample_by_rejection(p, Xof(p, seed_dk))
        noisy = self._bytes(v ^ self.multiply(u, y, p.n))[: p.codeword_bytes]
        return reed_solomon.decode(p, reed_muller.decode(p, noisy))

    def _derive_keys(self, seed_kem: bytes) -> tuple[bytes, bytes, bytes]:
        p = self.p
        xof = Xof(p, seed_kem, is_seed_kem=True)
        seed_pke, sigma = xof.read(SEED_BYTES), xof.read(p.k)
        seed_dk, seed_ek = hash_i(seed_pke)
        xof = Xof(p, seed_dk)
        y, x = sample_by_rejection(p, xof), sample_by_rejection(p, xof)
        h = sample_dense(p, Xof(p, seed_ek))
        s = from_support(x) ^ self.multiply(h, y, p.n)
        return seed_ek + self._bytes(s), seed_dk, sigma

    def _vector(self, data: bytes) -> int:
        """Reads a vector of n bits, ignoring the spare bits of the last byte."""
        return int.from_bytes(data, "little") % (1 << self.p.n)

    def _bytes(self, vector: int) -> bytes:
        return vector.to_bytes(self.p.vector_bytes, "little")
