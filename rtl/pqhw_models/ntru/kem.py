"""Key generation, encapsulation and decapsulation, in the specification's symbols."""

import hashlib

import numpy as np

from pqhw_models.ntru.packing import pack3, packq, unpack3, unpackq, unpackq_sum_zero
from pqhw_models.ntru.parameters import SECRET_BYTES, Parameters
from pqhw_models.ntru.polynomials import (
    Poly,
    centred,
    hrss_lift,
    inverse_mod_prime,
    inverse_mod_q,
    mod_phi,
    times,
    times_x_minus_1,
)
from pqhw_models.ntru.samplers import Sampler, SpecSampler


def keygen(p: Parameters, coins: bytes, kind: type[Sampler] = SpecSampler) -> tuple[bytes, bytes]:
    """Returns pk and sk."""
    sampler, prf_key = kind(p, coins[:-SECRET_BYTES]), coins[-SECRET_BYTES:]
    f = sampler.iid_plus() if p.hrss else sampler.iid()
    g = 3 * (times_x_minus_1(sampler.iid_plus()) if p.hrss else sampler.fixed_type())
    fp = inverse_mod_prime(f, 3)
    v = inverse_mod_q(times(g, f), p.q)
    h = times(times(v, g), g)
    hinv = mod_phi(times(times(v, f), f), p.q)
    return packq(h, p.log_q), pack3(f) + pack3(fp) + packq(hinv, p.log_q) + prf_key


def encaps(
    p: Parameters, pk: bytes, coins: bytes, kind: type[Sampler] = SpecSampler
) -> tuple[bytes, bytes]:
    """Returns ct and ss."""
    sampler = kind(p, coins)
    r = sampler.iid()
    m = sampler.iid() if p.hrss else sampler.fixed_type()
    return encrypt(p, pk, r, m), _hash(pack3(r) + pack3(m))


def decaps(p: Parameters, sk: bytes, ct: bytes) -> bytes:
    r, m = decrypt(p, sk, ct)
    if faults(p, ct, r, m):
        return _hash(sk[-SECRET_BYTES:] + ct)
    return _hash(pack3(r) + pack3(m))


def encrypt(p: Parameters, pk: bytes, r: Poly, m: Poly) -> bytes:
    h = unpackq_sum_zero(pk, p.n, p.log_q)
    return packq(times(r, h) + _lift(p, m), p.log_q)


def decrypt(p: Parameters, sk: bytes, ct: bytes) -> tuple[Poly, Poly]:
    """Returns r and m."""
    f = unpack3(sk[: p.pack3_bytes], p.n)
    fp = unpack3(sk[p.pack3_bytes : 2 * p.pack3_bytes], p.n)
    hinv = unpackq(sk[2 * p.pack3_bytes : -SECRET_BYTES], p.n, p.log_q)
    c = unpackq_sum_zero(ct, p.n, p.log_q)
    a = centred(times(c, f), p.q)
    m = mod_phi(times(mod_phi(a, 3), fp), 3)
    return mod_phi(times(c - _lift(p, m), hinv), p.q), m


def faults(p: Parameters, ct: bytes, r: Poly, m: Poly) -> set[str]:
    """The conditions that a ciphertext fails."""
    weights = {np.count_nonzero(m == 1), np.count_nonzero(m == -1)}
    failed = {
        "spare bits": ct[-1] >> 8 - p.spare_bits != 0,
        "r": np.abs(r).max() > 1,
        "m": not p.hrss and weights != {p.weight // 2},
    }
    return {name for name, fails in failed.items() if fails}


def _lift(p: Parameters, m: Poly) -> Poly:
    return hrss_lift(m) if p.hrss else m


def _hash(data: bytes) -> bytes:
    return hashlib.sha3_256(data).digest()
