"""The two KEMs behind one interface, in software alone or with the accelerator."""

import struct
from collections.abc import Mapping
from typing import Protocol

from pqhw_models.hqc import parameters as hqc
from pqhw_models.hqc.hashes import Xof
from pqhw_models.hqc.kem import Hqc, from_support
from pqhw_models.hqc.sampling import sample_by_rejection, sample_dense
from pqhw_models.interface import InputError, Link
from pqhw_models.ml_kem import parameters as ml_kem
from pqhw_models.ml_kem.kem import MlKem
from pqhw_models.phoenix import fafft
from pqhw_models.phoenix_soc.hqc_host import HqcHost, Product, Transform
from pqhw_models.phoenix_soc.ml_kem_host import AcceleratedProducts


class Kem(Protocol):
    def keygen(self, coins: bytes, /) -> tuple[bytes, bytes]: ...
    def encaps(self, pk: bytes, coins: bytes, /) -> tuple[bytes, bytes]: ...
    def decaps(self, sk: bytes, ct: bytes, /) -> bytes: ...


class MlKemScheme:
    def __init__(self, level: int) -> None:
        p = ml_kem.BY_LEVEL[level]
        self.software = MlKem(p)
        self.sizes = {"pk": p.pk_bytes, "sk": p.sk_bytes, "ct": p.ct_bytes}
        self.coins = {"keygen": 2 * ml_kem.SEED_BYTES, "encaps": ml_kem.SEED_BYTES}

    def check_keys(self, given: Mapping[str, bytes]) -> None:
        if "pk" in given and not self.software.passes_modulus_check(given["pk"]):
            raise InputError("pk has a coefficient from 3329 up, which FIPS 203 refuses")
        if "sk" in given and not self.software.passes_hash_check(given["sk"]):
            raise InputError("sk does not hold the hash of its public key, so FIPS 203 refuses it")

    def accelerated(self, link: Link, operation: str, key_hat: bytes) -> Kem:
        return MlKem(self.software.p, AcceleratedProducts(link))


class HqcScheme:
    """HQC on the host. A transformed key holds the transforms of h and s, and if secret, of y."""

    def __init__(self, n: int, host_converts: bool) -> None:
        self._p = p = hqc.parameters(n)
        self._host_converts = host_converts
        self._points = fafft.points(n)
        self._layout = struct.Struct(f"<{self._points}I")
        self.software = Hqc(p)
        self.sizes = {"pk": p.pk_bytes, "sk": p.sk_bytes, "ct": p.ct_bytes}
        self.sizes |= {"pk_hat": 2 * self._layout.size, "sk_hat": 3 * self._layout.size}
        self.coins = {"keygen": hqc.SEED_BYTES, "encaps": p.k + hqc.SALT_BYTES}

    def check_keys(self, given: Mapping[str, bytes]) -> None:
        """Refuses nothing: in HQC, any bytes of the right length are a key."""

    def accelerated(self, link: Link, operation: str, key_hat: bytes) -> Kem:
        stored: list[Transform | None] = [*self._layout.iter_unpack(key_hat), None, None, None]
        h, s, y = stored[:3]
        encrypt = [Product(dense=h), Product(dense=s, sparse_is_inside=True)]
        plans = {"keygen": [Product()], "encaps": encrypt, "decaps": [Product(sparse=y), *encrypt]}
        host = HqcHost(link, self._p.n, self._host_converts, plans[operation])
        return Hqc(self._p, host.multiply)

    def transform_key(self, name: str, key: bytes, link: Link | None = None) -> bytes:
        """Transforms a `pk` or an `sk`, on the core or, without a link, in software."""
        host = link and HqcHost(link, self._p.n, self._host_converts)
        transform = host.transform if host else self._transform
        return b"".join(self._layout.pack(*transform(f)) for f in self._polynomials(name, key))

    def _transform(self, polynomial: int) -> Transform:
        return [*map(int, fafft.forward(fafft.encode(polynomial, self._points)))]

    def _polynomials(self, name: str, key: bytes) -> list[int]:
        p = self._p
        if name == "sk":
            pk, seed_dk, _ = self.software.open_secret_key(key)
            y = from_support(sample_by_rejection(p, Xof(p, seed_dk)))
            return [*self._polynomials("pk", pk), y]
        s = int.from_bytes(key[hqc.SEED_BYTES :], "little") % (1 << p.n)
        return [sample_dense(p, Xof(p, key[: hqc.SEED_BYTES])), s]
