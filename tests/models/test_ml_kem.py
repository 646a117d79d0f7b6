"""The ML-KEM model, against the known-answer digests and kyber-py."""

from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kyber_py.ml_kem import ML_KEM_512, ML_KEM_768, ML_KEM_1024

from pqhw_models.draws import Draws
from pqhw_models.kem.operation import flip_bit
from pqhw_models.ml_kem import ring
from pqhw_models.ml_kem.kem import MlKem
from pqhw_models.ml_kem.parameters import BY_LEVEL
from tests.support.kat import NistDrbg, record

ORACLES = {1: ML_KEM_512, 3: ML_KEM_768, 5: ML_KEM_1024}

# By level and number of cases: tests/KATs of open-quantum-safe/liboqs, commit 8979276a.
DIGESTS = {
    (1, 1): "c70041a761e01cd6426fa60e9fd6a4412c2be817386c8d0f3334898082512782",
    (3, 1): "5352539586b6c3df58be6158a6250aeff402bd73060b0a3de68850ac074c17c3",
    (5, 1): "f580d851e5fb27e6876e5e203fa18be4cdbfd49e05d48fec3d3992c8f43a13e6",
    (1, 100): "74b470e797cbdbd589a31d387d36c72aad5033446ab5159bf4014c24652b1173",
    (3, 100): "e5d6911117c708d8342702db222f66bef5ac5b0314fb8bc36eb22a536c9b34fb",
    (5, 100): "81d1ae0468f62154885b6f2a293c0eb48f9339645357a88bbbc186c57ab0ace0",
}


@pytest.mark.parametrize(
    ("level", "cases"),
    [pytest.param(*key, marks=pytest.mark.full if key[1] > 1 else ()) for key in DIGESTS],
)
def test_the_response_file_has_the_published_digest(level, cases):
    kem, seeds, records = MlKem(BY_LEVEL[level]), NistDrbg(), []
    for count in range(cases):
        seed = seeds.draw(48)
        source = NistDrbg(seed)
        pk, sk = kem.keygen(source.draw(64))
        ct, ss = kem.encaps(pk, source.draw(32))
        assert kem.decaps(sk, ct) == ss
        records.append(record(count=count, seed=seed, pk=pk, sk=sk, ct=ct, ss=ss))
    assert sha256("\n".join(records).encode()).hexdigest() == DIGESTS[level, cases]


@settings(max_examples=9)
@given(st.sampled_from(list(ORACLES)), st.binary(min_size=96, max_size=96), st.integers(0, 6143))
def test_the_kem_is_kyber_py_s(level, coins, bit):
    kem, oracle = MlKem(BY_LEVEL[level]), ORACLES[level]
    pk, sk = kem.keygen(coins[:64])
    assert (pk, sk) == oracle._keygen_internal(coins[:32], coins[32:64])
    ct, ss = kem.encaps(pk, coins[64:])
    assert (ss, ct) == oracle._encaps_internal(pk, coins[64:])
    assert (len(pk), len(sk), len(ct)) == (kem.p.pk_bytes, kem.p.sk_bytes, kem.p.ct_bytes)
    assert ss != kem.decaps(sk, flip_bit(ct, bit)) == oracle.decaps(sk, flip_bit(ct, bit))


@settings(max_examples=8)
@given(st.text(max_size=4))
def test_the_transforms_are_kyber_py_s(seed):
    draws = Draws(seed)
    a, b = (draws.integers(ring.N, 0, ring.Q - 1) for _ in range(2))
    a_hat, b_hat = (ML_KEM_512.R(list(f), is_ntt=True) for f in (a, b))
    assert ring.multiply_ntts(a, b) == (a_hat * b_hat).coeffs
    assert ring.ntt(a) == ML_KEM_512.R(list(a)).to_ntt().coeffs
    assert ring.inverse_ntt(a) == a_hat.from_ntt().coeffs


def test_the_input_checks_tell_good_keys_from_bad():
    kem = MlKem(BY_LEVEL[1])
    pk, sk = kem.keygen(bytes(64))
    assert kem.passes_modulus_check(pk)
    assert kem.passes_hash_check(sk)
    assert not kem.passes_modulus_check(ring.Q.to_bytes(2, "little") + pk[2:])
    assert not kem.passes_hash_check(flip_bit(sk, 8 * kem.p.vector_bytes))
