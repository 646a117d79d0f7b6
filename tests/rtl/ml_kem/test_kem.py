"""The whole core. `measure` succeeds only if every test call is right, also under stalls."""

import random
from contextlib import closing

import pytest
from kyber_py.ml_kem import ML_KEM_512, ML_KEM_768, ML_KEM_1024

from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.config import resolve
from pqhw_flow.user_calls import UserCalls
from pqhw_models.kem.operation import OPERATIONS, as_values, flip_bit
from pqhw_models.ml_kem.rare_inputs import with_coefficient
from tests.support.flow import execute, measure
from tests.support.vectors import kem_calls, known_cases

full = pytest.mark.full

ORACLES = {"ml-kem-512": ML_KEM_512, "ml-kem-768": ML_KEM_768, "ml-kem-1024": ML_KEM_1024}
ALL_LEVELS = ("ml-kem", "--set", "ml-kem-512", "-p", "levels=all")

# Dang et al., as Antognazza's talk gives them for ml-kem-512.
PUBLISHED_CYCLES = {"keygen": 2200, "encaps": 3300, "decaps": 4400}
PUBLISHED_AREA = 4147


def call(op, **inputs):
    return {"op": op, "inputs": as_values(**inputs)}


def simulate(name="ml-kem-512", **params):
    result = measure(design="ml-kem", set=name, params=params, until="simulate")
    checks = {c.operation: (c.varied, c.independent) for c in result.verification.timing_checks}
    expected = {"encaps": ("the coins", True), "decaps": ("the ciphertext", True)}
    assert checks == {op: check for op, check in expected.items() if op in result.operations}
    return result


def test_the_defaults_take_under_six_tenths_of_the_published_cycles():
    result = simulate()
    for operation, published in PUBLISHED_CYCLES.items():
        assert result.operations[operation].cycles_max <= 0.6 * published


@pytest.mark.parametrize(
    ("names", "arguments"),
    [
        ([*ORACLES], ALL_LEVELS),
        *(pytest.param([name], ("ml-kem", "--set", name), marks=full) for name in ORACLES),
    ],
)
def test_every_vector(names, arguments):
    cases = [(name, case) for name in names for case in known_cases("mlkem", name)]
    random.Random(1).shuffle(cases)
    pairs = [(c | {"set": name}, right) for name, case in cases for c, right in kem_calls(case)]
    answers = execute(*arguments, calls=[each for each, _ in pairs])
    assert [answer["outputs"] for answer in answers] == [right for _, right in pairs]
    for valid, invalid in zip(answers[2::4], answers[3::4], strict=True):
        assert valid["cycles"] == invalid["cycles"]


@pytest.mark.parametrize("count", [4, pytest.param(200, marks=full)])
def test_random_cases_agree_with_kyber_py_under_stalls(count):
    source = random.Random(count)
    document = {"design": "ml-kem", "set": "ml-kem-512", "params": {"levels": "all"}}
    with closing(UserCalls(load_catalog(), document, None, stalls=True)) as core:
        for name, oracle in [*ORACLES.items()] * count:
            d, z, m = (source.randbytes(32) for _ in range(3))
            pk, sk = oracle._keygen_internal(d, z)
            ss, ct = oracle._encaps_internal(pk, m)
            wrong = flip_bit(ct, source.randrange(8 * len(ct)))
            for line, outputs in (
                (call("keygen", coins=d + z), as_values(pk=pk, sk=sk)),
                (call("encaps", pk=pk, coins=m), as_values(ct=ct, ss=ss)),
                (call("decaps", sk=sk, ct=wrong), as_values(ss=oracle.decaps(sk, wrong))),
                (call("decaps", sk=sk, ct=ct), as_values(ss=ss)),
            ):
                assert core.call(line | {"set": name})["outputs"] == outputs


@pytest.mark.parametrize("name", ORACLES)
def test_exec_shows_a_refused_key_as_the_calls_error_and_goes_on(name):
    oracle = ORACLES[name]
    pk, sk = oracle._keygen_internal(bytes(32), bytes(32))
    ss, ct = oracle._encaps_internal(pk, bytes(32))
    calls = [
        call("encaps", pk=with_coefficient(pk, 256 * oracle.k - 1, 3329), coins=bytes(32)),
        call("encaps", pk=pk, coins=bytes(32)),
        call("decaps", sk=flip_bit(sk, -8 * 64), ct=ct),
        call("decaps", sk=flip_bit(sk, 8 * 384 * oracle.k), ct=ct),
        call("decaps", sk=sk, ct=ct),
    ]
    answers = execute(*ALL_LEVELS, calls=[each | {"set": name} for each in calls])
    expected = [{}, as_values(ct=ct, ss=ss), {}, {}, as_values(ss=ss)]
    assert [answer["outputs"] for answer in answers] == expected
    assert ["error" in answer for answer in answers] == [not each for each in expected]
    assert "a coefficient of 3329 or more" in answers[0]["error"]
    assert "hash check" in answers[2]["error"]


@full
@pytest.mark.parametrize(
    ("name", "params"),
    [
        ("ml-kem-768", {}),
        ("ml-kem-1024", {}),
        ("ml-kem-1024", {"butterflies": 2, "keccak_rounds": 4, "levels": "all"}),
        ("ml-kem-768", {"butterflies": 4, "keccak_rounds": 3}),
        ("ml-kem-512", {"butterflies": 2, "keccak_rounds": 2}),
    ],
)
def test_other_shapes_are_right_and_as_steady(name, params):
    assert simulate(name, **params).operations.keys() == set(OPERATIONS)


@full
@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_single_purpose_core_has_only_its_operation(operation):
    assert [*simulate(ops=operation).operations] == [operation]


@full
def test_area_times_cycles_is_under_half_of_the_published():
    result = measure(design="ml-kem", set="ml-kem-512", target="xc7", by_module=False)
    for operation, cycles in PUBLISHED_CYCLES.items():
        assert result.operations[operation].area_cycles <= PUBLISHED_AREA * cycles / 2


@full
def test_the_default_routes_at_80_mhz():
    assert measure(design="ml-kem", set="ml-kem-512", by_module=False).timing.fmax_mhz >= 80


def test_the_scheme_names_this_core_and_parallelism_its_butterflies():
    config = resolve(load_catalog(), {"scheme": "ml-kem", "level": 3, "parallelism": 2})
    assert (config.design, config.set, config.params["butterflies"]) == ("ml-kem", "ml-kem-768", 2)
