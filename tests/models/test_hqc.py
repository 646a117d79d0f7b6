"""The HQC model, against the vector files and another implementation."""

import hashlib
import importlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pqhw_models.hqc import reed_muller, reed_solomon
from pqhw_models.hqc.kem import Hqc
from pqhw_models.hqc.parameters import parameters
from pqhw_models.hqc.ring import multiply_sparse
from pqhw_models.kem.operation import as_bytes, flip_bit
from tests.support.vectors import vector_cases

N = {1: 17669, 3: 35851, 5: 57637}
EVERY_SET = st.builds(parameters, st.sampled_from([*N.values()]), st.sampled_from(["5.0", "5.1"]))


@pytest.mark.parametrize("level", N)
@pytest.mark.parametrize("spec", ["5.0", "5.1"])
def test_every_vector(spec, level):
    hqc = Hqc(parameters(N[level], spec))
    for text in vector_cases("hqc" if spec == "5.0" else "hqc-v5.1", f"hqc-{level}"):
        case = as_bytes(text)
        assert hqc.keygen(case["keygen_coins"]) == (case["pk"], case["sk"])
        assert hqc.encaps(case["pk"], case["encaps_coins"]) == (case["ct"], case["ss"])
        assert hqc.decaps(case["sk"], case["ct"]) == case["ss"]
        assert hqc.decaps(case["sk"], case["bad_ct"]) == case["bad_ss"]


@pytest.mark.parametrize(("level", "bits"), [(1, 128), (3, 192), (5, 256)])
@settings(max_examples=4)
@given(st.data(), st.binary(min_size=32, max_size=32))
def test_pqcrypto_decapsulates_alike(level, bits, data, seed):
    theirs = importlib.import_module(f"pqcrypto.kem.hqc_{bits}")
    hqc = Hqc(parameters(N[level]))
    pk, sk = hqc.keygen(seed)
    ct, ss = hqc.encaps(pk, hashlib.shake_128(seed).digest(hqc.p.k + 16))
    assert theirs.decaps(sk, ct) == ss
    for bit in (hqc.p.n, data.draw(st.integers(0, 8 * len(ct) - 1))):
        assert theirs.decaps(sk, flip_bit(ct, bit)) == hqc.decaps(sk, flip_bit(ct, bit)) != ss


@given(st.data(), EVERY_SET)
def test_the_outer_code_corrects_up_to_t_bytes(data, p):
    message = data.draw(st.binary(min_size=p.k, max_size=p.k))
    count = data.draw(st.integers(0, p.t))
    word = bytearray(reed_solomon.encode(p, message))
    for place in data.draw(st.permutations(range(p.n1)))[:count]:
        word[place] ^= data.draw(st.integers(1, 255))
    assert reed_solomon.decode(p, bytes(word)) == message


@given(EVERY_SET, st.integers(0, 255), st.randoms(use_true_random=False))
def test_the_inner_code_corrects_under_a_quarter_of_its_bits(p, symbol, source):
    word = reed_muller.encode(p, bytes([symbol]))
    for bit in source.sample(range(p.n2), p.n2 // 4 - 1):
        word = flip_bit(word, bit)
    assert reed_muller.decode(p, word) == bytes([symbol])


def test_every_product_goes_to_the_multiplier_that_is_given():
    weights = []

    def multiply(dense, support, n):
        weights.append(len(support))
        return multiply_sparse(dense, support, n)

    hqc = Hqc(parameters(N[1]), multiply)
    pk, sk = hqc.keygen(bytes(32))
    ct, ss = hqc.encaps(pk, bytes(32))
    assert hqc.decaps(sk, ct) == ss
    assert weights == [66, 75, 75, 66, 75, 75]


def test_an_unknown_set_is_named():
    with pytest.raises(ValueError, match="HQC 4 has no parameter set with n = 17669"):
        parameters(N[1], "4")
