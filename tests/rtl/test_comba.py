"""The Comba core. `measure` succeeds only if every test call is right, with and without stalls."""

import json
import random
from itertools import product
from math import ceil

import pytest

from pqhw_catalog.sets import SETS
from pqhw_models.ring_mul.ring import Ring, multiply
from tests.support.flow import execute, measure, pqhw

LATTICE_SETS = [name for name, each in SETS.items() if "ring" in each.facts]
NTRU_SETS = [name for name, each in SETS.items() if each.scheme == "ntru"]

# Each ring, kind of modulus and lane count, with whole and with partial groups.
SAMPLE = {
    ("ml-kem-512", 1),
    ("lightsaber", 8),
    ("ntruhps2048509", 2),
    ("sntrup653", 1),
    ("sntrup761", 4),
    ("ntrulpr1277", 8),
}


def shapes():
    for shape in product(LATTICE_SETS, (1, 2, 4, 8)):
        yield pytest.param(*shape, marks=() if shape in SAMPLE else pytest.mark.full)


@pytest.mark.parametrize(("name", "lanes"), list(shapes()))
def test_cycles_are_the_readmes_and_within_5_percent_of_the_products(name, lanes):
    result = measure(design="comba", set=name, parallelism=lanes, until="simulate")
    n, latency = SETS[name].facts["n"], 11 if SETS[name].facts["prime_q"] else 5
    for key in ("mul", "mul-large"):
        figures = result.operations[key]
        assert figures.compute_cycles == ceil(n / lanes) * (n + lanes) + lanes + latency
        assert figures.cycles == 2 * n + figures.compute_cycles + 1
        assert figures.compute_cycles <= 1.05 * n * n / lanes


def test_exec_alternates_the_operations_in_one_time():
    n, q, source = 256, 3329, random.Random(1)
    large = range(q)
    calls = [
        {"op": op, "inputs": {"a": source.choices(a, k=n), "b": source.choices(b, k=n)}}
        for op, a in [("mul-large", large), ("mul", range(-3, 4)), ("mul-large", [0, q - 1])]
        for b in (large, [0], [0, 1, q - 1])
    ]
    source.shuffle(calls)
    answers = execute("comba", "--set", "ml-kem-512", calls=calls)
    expected = [multiply(**call["inputs"], q=q, ring=Ring.NEGACYCLIC) for call in calls]
    assert [answer["outputs"]["c"] for answer in answers] == expected
    assert len({answer["cycles"] for answer in answers}) == 1


def test_exec_refuses_a_large_operand_for_mul():
    call = {"op": "mul", "inputs": {"a": [0] * 255 + [5], "b": [0] * 256}}
    done = pqhw("exec", "comba", "--set", "saber", stdin=json.dumps(call))
    assert done.returncode == 2
    assert "line 1: a[255] is 5; it must be an integer from -4 to 4" in done.stderr


@pytest.mark.full
@pytest.mark.parametrize("name", NTRU_SETS)
def test_one_lane_takes_under_600_luts(name):
    area = measure(design="comba", set=name, target="xc7").area
    assert area.lut < 600
    assert area.dsp == 0


@pytest.mark.full
def test_the_deepest_memories_go_into_block_ram_on_ultrascale():
    area = measure(design="comba", set="sntrup1277", target="xcup", by_module=False).area
    assert (area.bram, area.lut < 1000) == (2, True)
