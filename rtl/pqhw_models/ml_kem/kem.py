"""K-PKE and the KEM: algorithms 13 to 18, with the input checks of sections 7.2 and 7.3."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pqhw_models.ml_kem.coding import byte_decode, byte_encode, compress, decompress
from pqhw_models.ml_kem.parameters import SEED_BYTES, Parameters
from pqhw_models.ml_kem.ring import Vector, add, dot_ntts, inverse_ntt, ntt, subtract
from pqhw_models.ml_kem.sampling import hash_g, hash_h, hash_j, sample_matrix, sample_noise


class Products:
    """Every transform and product of the scheme. A subclass may have an accelerator do them."""

    def of_key(self, a_hat: Sequence[Vector], s: Vector, e: Vector) -> tuple[Vector, Vector]:
        """Returns NTT(s), and a_hat NTT(s) + NTT(e)."""
        s_hat = [ntt(f) for f in s]
        return s_hat, [add(dot_ntts(row, s_hat), ntt(f)) for row, f in zip(a_hat, e, strict=True)]

    def of_rows(self, rows_hat: Sequence[Vector], y: Vector, e: Vector = ()) -> Vector:
        """The inverse NTT of rows_hat NTT(y), plus e if that is given."""
        y_hat = [ntt(f) for f in y]
        sums = [inverse_ntt(dot_ntts(row, y_hat)) for row in rows_hat]
        return [add(f, error) for f, error in zip(sums, e, strict=True)] if e else sums


@dataclass(frozen=True)
class MlKem:
    p: Parameters
    products: Products = field(default_factory=Products)

    def keygen(self, coins: bytes) -> tuple[bytes, bytes]:
        """Returns pk and sk. `coins` is d followed by z."""
        p, d, z = self.p, coins[:SEED_BYTES], coins[SEED_BYTES:]
        rho, sigma = hash_g(d + bytes([p.k]))
        noise = [sample_noise(p.eta1, sigma, nonce) for nonce in range(2 * p.k)]
        s_hat, t_hat = self.products.of_key(sample_matrix(rho, p.k), noise[: p.k], noise[p.k :])
        pk = byte_encode(12, t_hat) + rho
        return pk, byte_encode(12, s_hat) + pk + hash_h(pk) + z

    def encaps(self, pk: bytes, coins: bytes) -> tuple[bytes, bytes]:
        """Returns ct and ss. `coins` is m."""
        key, r = hash_g(coins + hash_h(pk))
        return self.encrypt(pk, coins, r), key

    def decaps(self, sk: bytes, ct: bytes) -> bytes:
        dk_pke, pk, h, z = self._open_secret_key(sk)
        m = self.decrypt(dk_pke, ct)
        key, r = hash_g(m + h)
        return key if self.encrypt(pk, m, r) == ct else hash_j(z + ct)

    def passes_modulus_check(self, pk: bytes) -> bool:
        return pk.startswith(byte_encode(12, byte_decode(12, pk[:-SEED_BYTES])))

    def passes_hash_check(self, sk: bytes) -> bool:
        _, pk, h, _ = self._open_secret_key(sk)
        return hash_h(pk) == h

    def encrypt(self, pk: bytes, m: bytes, r: bytes) -> bytes:
        p = self.p
        t_hat, a_hat = byte_decode(12, pk[:-SEED_BYTES]), sample_matrix(pk[-SEED_BYTES:], p.k)
        y = [sample_noise(p.eta1, r, nonce) for nonce in range(p.k)]
        e = [sample_noise(p.eta2, r, nonce) for nonce in range(p.k, 2 * p.k + 1)]
        *u, v = self.products.of_rows([*zip(*a_hat, strict=True), t_hat], y, e)
        (mu,) = decompress(1, byte_decode(1, m))
        c1 = byte_encode(p.du, compress(p.du, u))
        return c1 + byte_encode(p.dv, compress(p.dv, [add(v, mu)]))

    def decrypt(self, dk_pke: bytes, ct: bytes) -> bytes:
        p = self.p
        u = decompress(p.du, byte_decode(p.du, ct[: -32 * p.dv]))
        (v,) = decompress(p.dv, byte_decode(p.dv, ct[-32 * p.dv :]))
        (product,) = self.products.of_rows([byte_decode(12, dk_pke)], u)
        return byte_encode(1, compress(1, [subtract(v, product)]))

    def _open_secret_key(self, sk: bytes) -> tuple[bytes, bytes, bytes, bytes]:
        keys, h, z = sk[: -2 * SEED_BYTES], sk[-2 * SEED_BYTES : -SEED_BYTES], sk[-SEED_BYTES:]
        return keys[: self.p.vector_bytes], keys[self.p.vector_bytes :], h, z
