"""Polynomials as bytes: algorithms 5 and 6, and the compression of section 4.2.1."""

from pqhw_models.ml_kem.ring import N, Polynomial, Q, Vector


def byte_encode(d: int, vector: Vector) -> bytes:
    return b"".join(
        sum(a << d * i for i, a in enumerate(f)).to_bytes(32 * d, "little") for f in vector
    )


def byte_decode(d: int, data: bytes) -> list[Polynomial]:
    """Reads polynomials with `d` bits a coefficient. Twelve-bit values are taken modulo q."""
    packed = (int.from_bytes(data[i : i + 32 * d], "little") for i in range(0, len(data), 32 * d))
    return [[(bits >> d * i) % 2**d % Q for i in range(N)] for bits in packed]


def compress(d: int, vector: Vector) -> list[Polynomial]:
    return [[((x << d) + Q // 2) // Q % 2**d for x in f] for f in vector]


def decompress(d: int, vector: Vector) -> list[Polynomial]:
    return [[(Q * y + 2 ** (d - 1)) >> d for y in f] for f in vector]
