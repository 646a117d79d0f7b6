"""The hash functions of section 4.1, and the samplers: algorithms 7 and 8."""

from hashlib import sha3_256, sha3_512, shake_128, shake_256
from itertools import count

from pqhw_models.ml_kem.ring import N, Polynomial, Q

_XOF_BYTES = 3 * 168


def hash_g(data: bytes) -> tuple[bytes, bytes]:
    digest = sha3_512(data).digest()
    return digest[:32], digest[32:]


def hash_h(data: bytes) -> bytes:
    return sha3_256(data).digest()


def hash_j(data: bytes) -> bytes:
    return shake_256(data).digest(32)


def sample_ntt(seed: bytes) -> Polynomial:
    """SampleNTT. hashlib cannot extend a stream, so one that runs out is drawn again, longer."""
    for draws in count(1):
        stream = int.from_bytes(shake_128(seed).digest(draws * _XOF_BYTES), "little")
        candidates = (stream >> bit & 0xFFF for bit in range(0, 8 * draws * _XOF_BYTES, 12))
        accepted = [d for d in candidates if d < Q]
        if len(accepted) >= N:
            break
    return accepted[:N]


def sample_matrix(rho: bytes, k: int) -> list[list[Polynomial]]:
    return [[sample_ntt(rho + bytes([j, i])) for j in range(k)] for i in range(k)]


def sample_noise(eta: int, seed: bytes, nonce: int) -> Polynomial:
    """SamplePolyCBD of the PRF's output."""
    bits = int.from_bytes(shake_256(seed + bytes([nonce])).digest(64 * eta), "little")
    weights = [(bits >> eta * i & 2**eta - 1).bit_count() for i in range(2 * N)]
    return [(x - y) % Q for x, y in zip(weights[::2], weights[1::2], strict=True)]
