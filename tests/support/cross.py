"""Signatures to test a CROSS verifier with, the model or the core."""

from dataclasses import dataclass
from itertools import accumulate

from pqhw_models.cross import scheme
from pqhw_models.cross.parameters import CROSS_SETS, Parameters, packed_bytes
from pqhw_models.cross.symmetric import pack, unpack
from pqhw_models.draws import Draws
from pqhw_models.kem.operation import flip_bit

PARAMETERS = {par.name: par for par in CROSS_SETS}


@dataclass(frozen=True)
class Signed:
    par: Parameters
    sk: bytes
    coins: bytes
    pk: bytes
    msg: bytes
    sig: bytes

    def claim(self, **changes):
        """The inputs of a verification."""
        return {"pk": self.pk, "msg": self.msg, "sig": self.sig} | changes


def signed(name, message_bytes=59, seed=""):
    par, draws = PARAMETERS[name], Draws(name + seed)
    sk, coins = draws.octets(par.digest_bytes), draws.octets(3 * par.seed_bytes)
    msg = draws.octets(message_bytes)
    return Signed(par, sk, coins, scheme.keygen(par, sk), msg, scheme.sign(par, sk, msg, coins))


def forgeries(good):
    """Claims that must be refused, by what is wrong with each."""
    par, sig, pk = good.par, good.sig, good.pk
    sizes = par.signature_fields
    starts = dict(zip(sizes, accumulate(sizes.values(), initial=0), strict=False))
    y_end = starts["responses"] + packed_bytes(par.n, par.p)
    bits = {field: 8 * start for field, start in starts.items()} | {
        "v": 8 * y_end,
        "the padding of y": 8 * y_end - 1,
        "the end of the last v": -1,
        "the end of the path, which is usually filler": 8 * starts["proof"] - 1,
        "the end of the proof, which is usually filler": 8 * starts["cmt1"] - 1,
    }
    claims = {f"a bit of {name}": good.claim(sig=flip_bit(sig, bit)) for name, bit in bits.items()}
    return claims | {
        "a bit of the message": good.claim(msg=flip_bit(good.msg, 9)),
        "a longer message": good.claim(msg=good.msg + b"\0"),
        "a bit of the key's seed": good.claim(pk=flip_bit(pk, 0)),
        "a bit of s": good.claim(pk=flip_bit(pk, 8 * par.digest_bytes)),
        "the padding of s": good.claim(pk=flip_bit(pk, -1)),
        "y out of range": good.claim(sig=with_element(sig, starts["responses"], 0, par.p)),
        "v out of range": good.claim(sig=with_element(sig, y_end, 0, par.z)),
        "no signature": good.claim(sig=b""),
        "a byte short": good.claim(sig=sig[:-1]),
        "a word short": good.claim(sig=sig[:-8]),
        "a byte long": good.claim(sig=sig + b"\0"),
        "twice as long": good.claim(sig=2 * sig),
    }


def with_element(data, start, index, modulus):
    """An element of the vector at byte `start` becomes `modulus`, which is zero out of range."""
    width, number = modulus.bit_length(), int.from_bytes(data, "little")
    shift = 8 * start + index * width
    number = number & ~((1 << width) - 1 << shift) | modulus << shift
    return number.to_bytes(len(data), "little")


def second_zero_in_the_key(name):
    """A claim that is good but for the range of s: no hash covers the key, so only that tells."""
    for attempt in range(1000):
        good = signed(name, seed=str(attempt))
        par = good.par
        s = unpack([good.pk[par.digest_bytes :]], par.p, par.n - par.k)
        if (s == 0).any():
            s[s == 0] = par.p
            return good.claim(pk=good.pk[: par.digest_bytes] + pack(s, par.p)[0])
    raise AssertionError("no key has a zero in its syndrome")
