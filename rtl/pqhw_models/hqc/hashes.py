"""The four hashes and the extendable output. Each appends its domain separator to its input."""

from hashlib import sha3_256, sha3_512, shake_256

from pqhw_models.hqc.parameters import Parameters


def hash_g(pk_hash: bytes, m: bytes, salt: bytes) -> tuple[bytes, bytes]:
    """Returns the shared secret K and the encryption's seed theta."""
    digest = sha3_512(pk_hash + m + salt + b"\x00").digest()
    return digest[:32], digest[32:]


def hash_h(pk: bytes) -> bytes:
    return sha3_256(pk + b"\x01").digest()


def hash_i(seed_pke: bytes) -> tuple[bytes, bytes]:
    """Returns the seeds of the two keys, seed_dk and seed_ek."""
    digest = sha3_512(seed_pke + b"\x02").digest()
    return digest[:32], digest[32:]


def hash_j(pk_hash: bytes, sigma: bytes, ct: bytes) -> bytes:
    return sha3_256(pk_hash + sigma + ct + b"\x03").digest()


class Xof:
    """SHAKE256 as a stream. In 5.0, every read starts at a multiple of 8 bytes."""

    def __init__(self, p: Parameters, seed: bytes, *, is_seed_kem: bool = False) -> None:
        if p.spec == "5.0":
            separator, self._alignment = b"\x01", 8
        else:
            separator, self._alignment = bytes([p.k]) if is_seed_kem else b"", 1
        self._shake = shake_256(seed + separator)
        self._offset = 0

    def read(self, length: int) -> bytes:
        start, end = self._offset, self._offset + length
        self._offset = end + -end % self._alignment
        return self._shake.digest(end)[start:]
