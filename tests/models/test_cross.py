"""The CROSS model against the vector files, and the properties that the core rests on."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pqhw_catalog.sets import SETS
from pqhw_models.cross import scheme
from pqhw_models.cross.operation import Keygen, Sign, Verify
from pqhw_models.cross.symmetric import fixed_weight, pack, sample, unpack
from pqhw_models.cross.trees import tree_of
from pqhw_models.interface import InputError
from pqhw_models.kem.operation import flip_bit
from tests.support.cross import PARAMETERS, forgeries, second_zero_in_the_key, signed
from tests.support.vectors import vector_cases

SAMPLE = ("cross-rsdp-1-fast", "cross-rsdpg-1-balanced")


@pytest.mark.parametrize("name", PARAMETERS)
def test_the_vector_files(name):
    par = PARAMETERS[name]
    for case in vector_cases("cross", name):
        sk, pk, msg, coins, sig = (
            bytes.fromhex(case[field]) for field in ("sk", "pk", "msg", "sign_coins", "sig")
        )
        assert scheme.keygen(par, sk) == pk
        assert scheme.sign(par, sk, msg, coins) == sig
        assert scheme.verify(par, pk, msg, sig)
        assert not scheme.verify(par, pk, msg, flip_bit(sig, case["bad_sig_bit"]))


@pytest.mark.parametrize("name", SAMPLE)
def test_only_the_good_signature_verifies(name):
    good = signed(name)
    claims = forgeries(good) | {"good": good.claim(), "s": second_zero_in_the_key(name)}
    assert [why for why, claim in claims.items() if scheme.verify(good.par, **claim)] == ["good"]


@pytest.mark.parametrize("name", [name for name, par in PARAMETERS.items() if not par.flat])
def test_no_challenge_selects_more_nodes_than_there_are_slots(name):
    """So a verifier never reads past the path. most[h] is for h hidden rounds below a node."""
    par = PARAMETERS[name]
    tree, hidden = tree_of(par), par.t - par.w
    by_size = {1: [1, 0]}
    for parent in reversed(list(tree.children)):
        if len(tree.covers[parent]) not in by_size:
            left, right = (by_size[len(tree.covers[node])] for node in tree.children[parent])
            most = [0] * (len(left) + len(right) - 1)
            for i, j in np.ndindex(len(left), len(right)):
                most[i + j] = max(most[i + j], left[i] + right[j])
            by_size[len(tree.covers[parent])] = [1, *most[1 : hidden + 1]]
    assert by_size[par.t][hidden] <= par.slots


@given(st.sampled_from([7, 127, 509]), st.lists(st.integers(0, 1000), min_size=1))
def test_unpacking_undoes_packing(modulus, values):
    vectors = np.array([values]) % modulus
    assert (unpack(pack(vectors, modulus), modulus, len(values)) == vectors).all()


@given(st.binary(max_size=40), st.integers(2, 60), st.data())
def test_the_second_challenge_has_its_weight(budget, t, data):
    w = data.draw(st.integers(0, t))
    assert sum(fixed_weight(budget, t, w)) == w


def test_a_sampler_skips_bad_fields_and_goes_on_with_zeros():
    budget = (0o17372).to_bytes(2, "little")
    assert sample([budget], 7, 5).tolist() == [[2, 3, 1, 0, 0]]


@pytest.mark.parametrize(
    ("kind", "inputs", "message"),
    [
        (Keygen, {"coins": "00"}, "coins has 1 bytes; it must have 32"),
        (Sign, {"sk": "00" * 32, "msg": "", "coins": ""}, "coins has 0 bytes; it must have 48"),
        (Sign, {"sk": "00" * 32, "coins": "00" * 48}, "input msg is missing"),
        (Verify, {"pk": "00" * 76, "msg": "", "sig": ""}, "pk has 76 bytes; it must have 77"),
        (Verify, {"pk": "00" * 77, "msg": "", "sig": "xy"}, "sig is not hex"),
    ],
)
def test_bad_inputs_are_named(kind, inputs, message):
    with pytest.raises(InputError, match=message):
        kind(SETS["cross-rsdp-1-fast"].facts, {}).check(inputs)
