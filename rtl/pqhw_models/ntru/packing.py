"""The two byte formats. Both leave out coefficient n - 1, and unpack it as zero."""

import numpy as np

from pqhw_models.ntru.polynomials import Poly, centred

_POWERS_OF_3 = 3 ** np.arange(5)


def pack3(a: Poly) -> bytes:
    trits = np.pad(a[:-1] % 3, (0, -(len(a) - 1) % 5))
    return bytes((trits.reshape(-1, 5) @ _POWERS_OF_3).tolist())


def unpack3(data: bytes, n: int) -> Poly:
    digits = np.array(list(data))[:, None] // _POWERS_OF_3
    return np.append(centred(digits.ravel()[: n - 1], 3), 0)


def packq(a: Poly, bits: int) -> bytes:
    string = a[:-1, None] >> np.arange(bits) & 1
    return np.packbits(string.ravel(), bitorder="little").tobytes()


def unpackq(data: bytes, n: int, bits: int) -> Poly:
    string = np.unpackbits(np.frombuffer(data, np.uint8), count=(n - 1) * bits, bitorder="little")
    return np.append(string.reshape(-1, bits) @ (1 << np.arange(bits)), 0)


def unpackq_sum_zero(data: bytes, n: int, bits: int) -> Poly:
    """Unpacks h or c. As multiples of x - 1 their coefficients sum to 0, which gives the last."""
    a = unpackq(data, n, bits)
    a[-1] = -a.sum() % (1 << bits)
    return a
