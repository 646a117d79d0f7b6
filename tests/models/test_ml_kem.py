"""The ML-KEM model, against kyber-py."""

from hypothesis import given, settings
from hypothesis import strategies as st
from kyber_py.ml_kem import ML_KEM_512, ML_KEM_768, ML_KEM_1024

from pqhw_models.draws import Draws
from pqhw_models.kem.operation import flip_bit
from pqhw_models.ml_kem import ring
from pqhw_models.ml_kem.kem import MlKem
from pqhw_models.ml_kem.parameters import BY_LEVEL

ORACLES = {1: ML_KEM_512, 3: ML_KEM_768, 5: ML_KEM_1024}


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
