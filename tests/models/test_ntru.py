"""The NTRU model, against the vector files and the algebra."""

import hashlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pqhw_catalog.sets import SETS
from pqhw_models.draws import Draws
from pqhw_models.interface import InputError
from pqhw_models.ntru import kem
from pqhw_models.ntru.forgeries import forgeries
from pqhw_models.ntru.packing import pack3, packq, unpack3, unpackq
from pqhw_models.ntru.parameters import Parameters
from pqhw_models.ntru.polynomials import (
    hrss_lift,
    inverse_mod_prime,
    inverse_mod_q,
    mod_phi,
    times,
)
from pqhw_models.ntru.samplers import SAMPLERS, SEED_BYTES, SpecSampler
from pqhw_models.registry import MODELS
from tests.support.ntru import HPS, HRSS, NTRU, ternary
from tests.support.vectors import kem_calls, vector_cases

SEEDED = ("modulo", "rejection")
SOURCES = st.integers(0, 2**32).map(np.random.default_rng)


def operations(name, **params):
    return {each.name: each for each in MODELS["ntru"].offered(SETS[name].facts, params)}


@pytest.mark.parametrize("name", NTRU)
def test_it_gives_the_vectors_rejections_included(name):
    offered = operations(name)
    for case in vector_cases("ntru", name):
        for call, outputs in kem_calls(case):
            assert offered[call["op"]].reference(call["inputs"]) == outputs


@pytest.mark.parametrize("name", NTRU)
def test_each_forgery_fails_one_condition_alone(name):
    p, draws, seen = NTRU[name], Draws(name), set()
    pk, sk = kem.keygen(p, draws.octets(SpecSampler.coin_bytes(p) + 32))
    for condition, _, ct in forgeries(p, pk, draws):
        assert kem.faults(p, ct, *kem.decrypt(p, sk, ct)) == {condition}
        assert kem.decaps(p, sk, ct) == hashlib.sha3_256(sk[-32:] + ct).digest()
        seen.add(condition)
    absent = {"ntruhrss701": {"m"}, "ntruhps4096821": {"spare bits"}}.get(name, set())
    assert seen == {"r", "m", "spare bits"} - absent


@given(SOURCES, st.sampled_from([5, 29, 53]))
def test_inverses_invert(source, n):
    a, one = ternary(source, n), [1] + [0] * (n - 1)
    a[0] = 1
    assert mod_phi(times(a, inverse_mod_prime(a, 3)), 3).tolist() == one
    assert mod_phi(times(a, inverse_mod_q(a, 8192)), 8192).tolist() == one


@given(SOURCES, st.sampled_from([29, 37, 701]))
def test_a_lift_is_a_multiple_of_x_minus_1_that_reduces_to_m(source, n):
    m = ternary(source, n)
    assert hrss_lift(m).sum() == 0
    assert np.array_equal(mod_phi(hrss_lift(m), 3), m)


@given(SOURCES, st.sampled_from(list(NTRU.values())))
def test_packings_are_undone(source, p):
    small, large = ternary(source, p.n), np.append(source.integers(0, p.q, p.n - 1), 0)
    assert np.array_equal(unpack3(pack3(small), p.n), small)
    assert np.array_equal(unpackq(packq(large, p.log_q), p.n, p.log_q), large)
    assert (len(pack3(small)), len(packq(large, p.log_q))) == (p.pack3_bytes, p.packq_bytes)


@pytest.mark.parametrize("sampler", SEEDED)
@pytest.mark.parametrize("p", [HPS, HRSS])
def test_the_standard_decapsulation_opens_what_a_seeded_sampler_made(p, sampler):
    draws, kind = Draws(sampler), SAMPLERS[sampler]
    pk, sk = kem.keygen(p, draws.octets(SEED_BYTES + 32), kind)
    ct, ss = kem.encaps(p, pk, draws.octets(SEED_BYTES), kind)
    assert kem.decaps(p, sk, ct) == ss


def drawn(sampler, p, count):
    draws, kind = Draws(sampler), SAMPLERS[sampler]
    return [kind(p, draws.octets(kind.coin_bytes(p))) for _ in range(count)]


def assert_fits(counts, expected, freedom):
    """Pearson's statistic is within four standard deviations of its mean."""
    assert ((counts - expected) ** 2 / expected).sum() < freedom + 4 * (2 * freedom) ** 0.5


@pytest.mark.parametrize(("sampler", "odds"), [("modulo", [86, 85, 85]), ("rejection", [1, 1, 1])])
def test_independent_trits_have_their_distribution(sampler, odds):
    trits = np.array([each.iid()[:-1] % 3 for each in drawn(sampler, HPS, 100)])
    pairs = np.bincount(trits.reshape(-1, 2) @ [3, 1])
    chances = np.outer(odds, odds).ravel() / sum(odds) ** 2
    assert_fits(pairs, pairs.sum() * chances, freedom=8)


@pytest.mark.parametrize("sampler", SEEDED)
def test_a_shuffle_has_the_fixed_type_and_favours_no_place(sampler):
    trits = np.array([each.fixed_type()[:-1] % 3 for each in drawn(sampler, HPS, 100)])
    assert {tuple(np.bincount(row)) for row in trits} == {(254, 127, 127)}
    by_place = np.array([np.bincount(column, minlength=3) for column in trits.T])
    assert_fits(by_place, np.array([50, 25, 25]), freedom=2 * 508)


@pytest.mark.parametrize("sampler", SEEDED)
def test_a_short_shuffle_makes_every_arrangement_as_often(sampler):
    tiny = Parameters(n=6, q=32)  # a 1 and a -1, in five places
    rows = [each.fixed_type() for each in drawn(sampler, tiny, 4000)]
    _, counts = np.unique(rows, axis=0, return_counts=True)
    assert len(counts) == 20
    assert_fits(counts, 200, freedom=19)


@pytest.mark.parametrize(("sampler", "size"), [("spec", 2413), ("modulo", 40)])
def test_coins_of_the_wrong_length_are_refused(sampler, size):
    encaps = operations("ntruhps2048509", sampler=sampler)["encaps"]
    with pytest.raises(InputError, match=f"coins has 32 bytes; it must have {size}"):
        encaps.check({"pk": "00" * 699, "coins": "00" * 32})
