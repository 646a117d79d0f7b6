"""The NTRU core. `measure` succeeds only if every test call is right, also under stalls."""

import json

import pytest

from pqhw_models.draws import Draws
from pqhw_models.kem.operation import as_bytes, as_values
from pqhw_models.ntru import kem
from tests.support.flow import execute, measure, pqhw
from tests.support.ntru import HPS, NTRU
from tests.support.vectors import kem_calls, known_cases

FULL = pytest.mark.full

# Antognazza's talk: the cycles and eSlices of encapsulation, and the cycles of decapsulation.
TALK = {
    "ntruhps2048509": (4360, 6647, 4655),
    "ntruhps2048677": (5920, 7968, 6160),
    "ntruhps4096821": (7160, 9318, 7490),
    "ntruhrss701": (2880, 9007, 7595),
}
# The eSlices times the cycles of Dang et al.'s decapsulation. The first is our own goal.
DECAPS_AREA_CYCLES = {
    "ntruhps2048509": 80e6,
    "ntruhps2048677": 106e6,
    "ntruhps4096821": 166e6,
    "ntruhrss701": 141e6,
}
ONE_OF_EACH_KIND_DAILY = [
    pytest.param(name, marks=() if name in ("ntruhps2048509", "ntruhrss701") else FULL)
    for name in NTRU
]


def simulated(name, **params):
    return measure(design="ntru", set=name, params=params, until="simulate")


def on_xcup(name, ops):
    return measure(design="ntru", set=name, params={"ops": ops}, target="xcup", by_module=False)


def flags(**params):
    return [word for name, value in params.items() for word in ("-p", f"{name}={value}")]


def dependent(result):
    """The operations whose cycles varied. Every operation must have been checked."""
    checks = result.verification.timing_checks
    assert {check.operation for check in checks} == result.operations.keys()
    return {check.operation for check in checks if not check.independent}


@pytest.mark.parametrize("name", ONE_OF_EACH_KIND_DAILY)
def test_no_operation_takes_a_time_that_depends_on_its_inputs(name):
    result = simulated(name)
    assert result.operations.keys() == {"keygen", "encaps", "decaps"}
    assert dependent(result) == set()
    assert result.operations["encaps"].cycles <= TALK[name][0]


@pytest.mark.parametrize("multiplier", ["xnet", pytest.param("comba", marks=FULL)])
@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=() if name == "ntruhps2048509" else FULL) for name in NTRU]
)
def test_it_gives_the_vectors(name, multiplier):
    pairs = [pair for case in known_cases("ntru", name) for pair in kem_calls(case)]
    options = flags(multiplier=multiplier, beta=4 if multiplier == "comba" else 1)
    answers = execute("ntru", "--set", name, *options, calls=[call for call, _ in pairs])
    assert [answer["outputs"] for answer in answers] == [outputs for _, outputs in pairs]


@FULL
@pytest.mark.parametrize(
    ("name", "params"),
    [
        ("ntruhps2048509", {"multiplier": "comba", "beta": 4, "sampler": "modulo"}),
        ("ntruhps2048509", {"multiplier": "comba", "ops": "encaps"}),
        ("ntruhps2048509", {"large": "full-width", "beta": 2, "sampler": "rejection"}),
        ("ntruhps2048677", {"beta": 4, "ops": "keygen"}),
        ("ntruhrss701", {"beta": 4, "sampler": "rejection"}),
        ("ntruhrss701", {"beta": 2, "sampler": "modulo"}),
    ],
    ids=str,
)
def test_options_combine_and_only_rejection_varies_in_time(name, params):
    rejects = params.get("sampler") == "rejection"
    assert dependent(simulated(name, **params)) == ({"keygen", "encaps"} if rejects else set())


@FULL
@pytest.mark.parametrize("sampler", ["modulo", "rejection"])
def test_the_standard_opens_a_seeded_cores_ciphertexts(sampler):
    draws = Draws(sampler)
    pk, sk = kem.keygen(HPS, draws.octets(2445))
    calls = [
        {"op": "encaps", "inputs": as_values(pk=pk, coins=draws.octets(40))} for _ in range(20)
    ]
    options = flags(ops="encaps", sampler=sampler)
    for answer in execute("ntru", "--set", "ntruhps2048509", *options, calls=calls):
        outputs = as_bytes(answer["outputs"])
        assert kem.decaps(HPS, sk, outputs["ct"]) == outputs["ss"]


def test_a_ciphertext_of_the_wrong_length_is_refused():
    call = {"op": "decaps", "inputs": as_values(sk=bytes(935), ct=bytes(698))}
    done = pqhw("exec", "ntru", "--set", "ntruhps2048509", stdin=json.dumps(call))
    assert done.returncode == 2
    assert "ct has 698 bytes; it must have 699" in done.stderr


@FULL
@pytest.mark.parametrize("name", NTRU)
def test_encapsulation_is_within_the_talks_cycles_and_area(name):
    result, (cycles, area, _) = on_xcup(name, "encaps"), TALK[name]
    assert result.operations["encaps"].cycles <= cycles
    assert result.area.total <= area
    assert dependent(result) == set()


@FULL
@pytest.mark.parametrize("name", NTRU)
def test_decapsulation_is_within_half_of_the_best_area_times_cycles(name):
    result = on_xcup(name, "decaps")
    assert result.operations["decaps"].area_cycles <= DECAPS_AREA_CYCLES[name] / 2
    assert dependent(result) == set()


@FULL
@pytest.mark.parametrize("option", [{"beta": 2}, {"large": "full-width"}], ids=str)
@pytest.mark.parametrize("name", NTRU)
def test_either_of_two_options_decapsulates_within_the_talks_cycles(name, option):
    assert simulated(name, ops="decaps", **option).operations["decaps"].cycles <= TALK[name][2]


@FULL
@pytest.mark.long
@pytest.mark.parametrize("ops", ["encaps", "decaps"])
def test_the_smallest_set_routes_at_80_mhz(ops):
    result = measure(design="ntru", set="ntruhps2048509", params={"ops": ops}, by_module=False)
    assert result.timing.fmax_mhz >= 80
