"""The CROSS core. `measure` succeeds only if every test call is right, also under stalls."""

import json

import pytest

from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.sweep import expand
from pqhw_models.cross import scheme
from pqhw_models.kem.operation import as_values, flip_bit
from tests.support.cross import PARAMETERS, forgeries, second_zero_in_the_key, signed
from tests.support.flow import execute, measure, pqhw
from tests.support.vectors import known_cases

# Antognazza's talk: eSlice, MHz, and the microseconds of keygen, sign and verify.
PUBLISHED = {
    "cross-rsdp-1-fast": (13087, 119, 35, 764, 584),
    "cross-rsdp-1-balanced": (15889, 113, 37, 1444, 1016),
    "cross-rsdp-1-small": (27462, 115, 36, 2858, 1960),
    "cross-rsdp-3-fast": (22885, 110, 82, 1905, 1455),
    "cross-rsdp-3-balanced": (28283, 108, 84, 3230, 2067),
    "cross-rsdp-3-small": (34120, 105, 86, 4984, 3037),
    "cross-rsdp-5-fast": (33591, 105, 153, 3762, 2843),
    "cross-rsdp-5-balanced": (44720, 101, 160, 6297, 3744),
    "cross-rsdp-5-small": (61796, 101, 160, 10153, 5564),
    "cross-rsdpg-1-fast": (15452, 100, 10, 601, 477),
    "cross-rsdpg-1-balanced": (17396, 103, 10, 1216, 886),
    "cross-rsdpg-1-small": (23005, 102, 10, 2433, 1762),
    "cross-rsdpg-3-fast": (18377, 96, 22, 1260, 1033),
    "cross-rsdpg-3-balanced": (23795, 102, 21, 1604, 1201),
    "cross-rsdpg-3-small": (35344, 99, 21, 3103, 2214),
    "cross-rsdpg-5-fast": (27749, 99, 35, 2223, 1860),
    "cross-rsdpg-5-balanced": (34512, 96, 37, 2960, 2222),
    "cross-rsdpg-5-small": (47332, 98, 36, 5133, 3613),
}
OPERATIONS = ("keygen", "sign", "verify")
FLAT, BINARY = "cross-rsdp-1-fast", "cross-rsdpg-1-balanced"  # Each problem and each tree form.
HEADLINE = ("cross-rsdp-1-fast", "cross-rsdpg-1-fast")


def sets(*everyday, among=PUBLISHED):
    return [pytest.param(s, marks=() if s in everyday else pytest.mark.full) for s in among]


def call(op, **inputs):
    return {"op": op, "inputs": as_values(**inputs)}


def published_cycles(name):
    _, mhz, *microseconds = PUBLISHED[name]
    return {op: mhz * time for op, time in zip(OPERATIONS, microseconds, strict=True)}


@pytest.mark.parametrize("name", sets(FLAT, BINARY))
def test_no_operation_takes_more_cycles_than_published(name):
    result = measure(design="cross", set=name, until="simulate")
    for op, cycles in published_cycles(name).items():
        assert result.operations[op].cycles_max <= cycles
    checks = result.verification.timing_checks
    assert {check.operation: check.independent for check in checks} == {
        "keygen": True,
        "sign": True,
    }


@pytest.mark.parametrize("name", sets(BINARY))
def test_the_known_answers(name):
    calls, expected = [], []
    for case in known_cases("cross", name):
        data = {field: bytes.fromhex(text) for field, text in case.items() if isinstance(text, str)}
        pk, sk, msg, sig = (data[field] for field in ("pk", "sk", "msg", "sig"))
        calls += [
            call("keygen", coins=data["keygen_coins"]),
            call("sign", sk=sk, msg=msg, coins=data["sign_coins"]),
            call("verify", pk=pk, msg=msg, sig=flip_bit(sig, case["bad_sig_bit"])),
            call("verify", pk=pk, msg=msg, sig=sig),
        ]
        expected += [as_values(pk=pk, sk=sk), as_values(sig=sig), {"valid": False}, {"valid": True}]
    assert [each["outputs"] for each in execute("cross", "--set", name, calls=calls)] == expected


@pytest.mark.parametrize("name", sets(BINARY, among=(FLAT, BINARY, "cross-rsdp-3-small")))
def test_every_kind_of_forgery_is_refused_and_the_next_call_works(name):
    good = signed(name)
    claims = forgeries(good) | {"s": second_zero_in_the_key(name), "good": good.claim()}
    answers = execute("cross", "--set", name, calls=[call("verify", **c) for c in claims.values()])
    verdicts = {why: each["outputs"]["valid"] for why, each in zip(claims, answers, strict=True)}
    assert verdicts == {why: why == "good" for why in claims}


@pytest.mark.parametrize("name", sets(among=(FLAT, "cross-rsdpg-3-fast")))
def test_messages_that_end_around_a_word_or_a_block(name):
    calls, expected = [], []
    for length in (0, 1, 5, 6, 7, 8, 133, 134, 135, 165, 166, 167, 168, 5000):
        good = signed(name, length)
        calls += [call("sign", sk=good.sk, msg=good.msg, coins=good.coins)]
        calls += [call("verify", **good.claim())]
        expected += [as_values(sig=good.sig), {"valid": True}]
    assert [each["outputs"] for each in execute("cross", "--set", name, calls=calls)] == expected


@pytest.mark.parametrize("name", sets(among=(FLAT, BINARY)))
def test_signing_takes_the_same_time_with_any_secret_key(name):
    good = signed(name)
    keys = [bytes([byte]) * len(good.sk) for byte in range(0, 256, 15)]
    calls = [call("sign", sk=sk, msg=good.msg, coins=good.coins) for sk in keys]
    answers = execute("cross", "--set", name, calls=calls)
    expected = [as_values(sig=scheme.sign(good.par, sk, good.msg, good.coins)) for sk in keys]
    assert [each["outputs"] for each in answers] == expected
    assert len({each["cycles"] for each in answers}) == 1


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "params"),
    [
        ("cross-rsdpg-1-fast", {"lanes": 8}),
        ("cross-rsdpg-1-fast", {"lanes": 16, "keccak_rounds": 2}),
        ("cross-rsdpg-1-balanced", {"keccak_rounds": 3}),
        ("cross-rsdp-1-fast", {"lanes": 32, "keccak_rounds": 4}),
        ("cross-rsdp-3-fast", {"lanes": 128}),
    ],
)
def test_other_lanes_and_rounds(name, params):
    result = measure(design="cross", set=name, params=params, until="simulate")
    assert all(check.independent for check in result.verification.timing_checks)


@pytest.mark.full
@pytest.mark.parametrize("op", OPERATIONS)
def test_a_core_with_one_operation(op):
    result = measure(design="cross", set=BINARY, params={"ops": op}, until="simulate")
    assert list(result.operations) == [op]


@pytest.mark.full
@pytest.mark.parametrize("name", HEADLINE)
def test_area_times_cycles_is_under_half_of_the_published(name):
    result = measure(design="cross", set=name, target="xc7", by_module=False)
    area = PUBLISHED[name][0]
    assert result.area.total <= area
    for op, cycles in published_cycles(name).items():
        assert result.operations[op].area_cycles <= area * cycles / 2


@pytest.mark.full
@pytest.mark.long
@pytest.mark.parametrize("name", HEADLINE)
def test_it_routes_at_80_mhz(name):
    assert measure(design="cross", set=name, by_module=False).timing.fmax_mhz >= 80


def test_a_sweep_of_one_level_has_its_six_sets():
    configs = expand(load_catalog(), {"scheme": "cross", "level": 1}, limit=100).configs
    expected = [("cross", name) for name, par in PARAMETERS.items() if par.level == 1]
    assert [(config.design, config.set) for config in configs] == expected


def test_exec_refuses_a_key_of_the_wrong_length():
    line = json.dumps(call("verify", pk=bytes(76), msg=b"", sig=b""))
    done = pqhw("exec", "cross", "--set", FLAT, stdin=line)
    assert done.returncode == 2
    assert "line 1: pk has 76 bytes; it must have 77" in done.stderr
