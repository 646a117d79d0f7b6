"""Test inputs for branches that random calls seldom reach."""

from collections.abc import Iterator

from pqhw_models.draws import Draws
from pqhw_models.hqc import reed_muller, reed_solomon
from pqhw_models.hqc.hashes import Xof, hash_g, hash_h, hash_i
from pqhw_models.hqc.kem import Hqc
from pqhw_models.hqc.parameters import SALT_BYTES, SEED_BYTES, Parameters
from pqhw_models.hqc.sampling import sample_by_rejection
from pqhw_models.kem.operation import flip_bit


def seed_with_dropped_candidates(p: Parameters, draws: Draws) -> bytes:
    """Finds a seed for which y's first w candidates include one over the limit, and a repeat."""
    while True:
        seed_kem = draws.octets(SEED_BYTES)
        seed_dk, _ = hash_i(Xof(p, seed_kem, is_seed_kem=True).read(SEED_BYTES))
        data = Xof(p, seed_dk).read(3 * p.w)
        triples = (data[i : i + 3] for i in range(0, len(data), 3))
        values = [int.from_bytes(each, "big" if p.spec == "5.0" else "little") for each in triples]
        in_range = [value % p.n for value in values if value < 2**24 - 2**24 % p.n]
        if len(set(in_range)) < len(in_range) < p.w:
            return seed_kem


def coins_with_a_repeat(p: Parameters, pk: bytes, draws: Draws) -> bytes:
    """Finds coins for which two of r2's candidate positions are equal."""
    while True:
        m, salt = draws.octets(p.k), draws.octets(SALT_BYTES)
        xof = Xof(p, hash_g(hash_h(pk), m, salt)[1])
        data = xof.read(4 * p.wr)
        words = (int.from_bytes(data[4 * i : 4 * i + 4], "little") for i in range(p.wr))
        if len({i + (a * (p.n - i) >> 32) for i, a in enumerate(words)}) < p.wr:
            return m + salt


def with_wrong_symbols(p: Parameters, ct: bytes, count: int) -> bytes:
    """Inverts the last `count` Reed-Muller words of v, so that each decodes to a wrong byte."""
    end = len(ct) - SALT_BYTES
    start = end - count * p.n2 // 8
    return ct[:start] + bytes(byte ^ 0xFF for byte in ct[start:end]) + ct[end:]


def noisy_key(p: Parameters, sk: bytes, draws: Draws) -> tuple[bytes, bytes, bytes]:
    """Makes a 5.0 key with extra ones in x, and two valid ciphertexts for it.

    The first decrypts with fewer than t wrong symbols, and the second with exactly t. Only such
    calls test every correction of the Reed-Solomon decoder: a proper key leaves it almost no
    errors, and a changed ciphertext is rejected whatever the decoder returns.
    """
    while next(_ciphertexts(p, sk, draws))[0] < p.t:
        for position in draws.integers(p.w // 16, 0, p.n - 1):
            sk = flip_bit(sk, 8 * SEED_BYTES + position)
    fewer = next(ct for errors, ct in _ciphertexts(p, sk, draws) if 0 < errors < p.t)
    most = next(ct for errors, ct in _ciphertexts(p, sk, draws) if errors == p.t)
    return sk, fewer, most


def _ciphertexts(p: Parameters, sk: bytes, draws: Draws) -> Iterator[tuple[int, bytes]]:
    """Yields valid ciphertexts, each after the count of wrong symbols left by the inner decoder."""
    hqc = Hqc(p)
    pk, seed_dk, _ = hqc.open_secret_key(sk)
    y = sample_by_rejection(p, Xof(p, seed_dk))
    while True:
        coins = draws.octets(p.k + SALT_BYTES)
        ct, _ = hqc.encaps(pk, coins)
        u = int.from_bytes(ct[: p.vector_bytes], "little")
        v = int.from_bytes(ct[p.vector_bytes : -SALT_BYTES], "little")
        noisy = (v ^ hqc.multiply(u, y, p.n)).to_bytes(p.vector_bytes, "little")
        received = reed_muller.decode(p, noisy[: p.codeword_bytes])
        sent = reed_solomon.encode(p, coins[: p.k])
        yield sum(a != b for a, b in zip(received, sent, strict=True)), ct
