"""The `hqc` core's test calls, and its checks on a user's."""

import pytest

from pqhw_catalog.sets import SETS
from pqhw_models.draws import Draws
from pqhw_models.hqc import reed_solomon
from pqhw_models.hqc.hashes import hash_h, hash_j
from pqhw_models.hqc.operation import Decaps, Encaps, Keygen
from pqhw_models.interface import InputError
from pqhw_models.kem.operation import as_bytes

HQC_1 = SETS["hqc-1"].facts


@pytest.mark.parametrize("spec", ["5.0", "5.1"])
def test_a_decapsulation_is_rejected_unless_its_name_says_valid(spec):
    decaps = Decaps(HQC_1, {"spec": spec})
    for case in decaps.cases(Draws("calls")):
        decaps.check(case.inputs)
        inputs = as_bytes(case.inputs)
        pk, _, sigma = decaps.hqc.open_secret_key(inputs["sk"])
        rejected = (
            decaps.reference(case.inputs)["ss"] == hash_j(hash_h(pk), sigma, inputs["ct"]).hex()
        )
        assert rejected != case.name.startswith(("random", "ct is valid"))


def test_the_noisy_keys_calls_fail_without_the_outer_decoder(monkeypatch):
    decaps = Decaps(HQC_1, {})
    calls = [case.inputs for case in decaps.cases(Draws("calls")) if "corrections" in case.name]
    right = [decaps.reference(inputs) for inputs in calls]
    monkeypatch.setattr(reed_solomon, "decode", lambda p, word: word[2 * p.t :])
    assert len(calls) == 2
    assert all(decaps.reference(inputs) not in right for inputs in calls)


@pytest.mark.parametrize(
    ("kind", "spec", "inputs", "message"),
    [
        (Keygen, "5.0", {"coins": "00" * 31}, "coins has 31 bytes; it must have 32"),
        (Encaps, "5.0", {"pk": "00" * 2249, "coins": ""}, "pk has 2249 bytes; it must have 2241"),
        (Encaps, "5.0", {"pk": "00" * 2241}, "input coins is missing"),
        (Decaps, "5.1", {"sk": "00" * 2321, "ct": ""}, "sk has 2321 bytes; it must have 32"),
        (Decaps, "5.1", {"sk": "00" * 32, "ct": "0g"}, "ct is not hex"),
    ],
)
def test_bad_input_names_the_field(kind, spec, inputs, message):
    with pytest.raises(InputError, match=message):
        kind(HQC_1, {"spec": spec}).check(inputs)
