"""The unified x-net core: one circuit, with the ring chosen anew for each call."""

import json
from itertools import islice, product
from math import ceil

import pytest

from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.config import resolve
from pqhw_catalog.plan import make_plan
from pqhw_catalog.sets import SETS
from pqhw_flow.settings import FlowSettings
from pqhw_flow.simulate.build import build_simulator
from pqhw_flow.simulate.passes import make_calls, run_passes
from pqhw_flow.sources import prepare_sources
from pqhw_flow.tools import find_tools
from pqhw_flow.workspace import open_workspace
from pqhw_models.draws import Draws
from pqhw_models.ring_mul.operation import RingMul
from tests.support.flow import execute, measure, pqhw

LATTICE_SETS = [name for name, each in SETS.items() if "ring" in each.facts]
# A stride coprime to 22 visits every set, and changes the ring at every call.
SHUFFLED_SETS = [LATTICE_SETS[9 * i % 22] for i in range(22)]


def dedicated_cycles(name, alpha=4, beta=1):
    """The fewest that `xnet` takes with any reduction; test_xnet.py holds it to this figure."""
    n = SETS[name].facts["n"]
    return ceil(n / alpha) + 2 * ceil(n / beta) + 5


def simulation(catalog, name, params):
    config = resolve(catalog, {"design": "xnet-unified", "set": name, "params": params})
    return make_plan(catalog, config).simulate


def test_every_set_is_the_same_circuit():
    catalog = load_catalog()
    first, *others = (simulation(catalog, name, {}).circuit for name in LATTICE_SETS)
    assert others == [first] * 21


def test_rings_switch_between_consecutive_calls():
    calls, expected = [], []
    for name in SHUFFLED_SETS:
        model = RingMul(SETS[name].facts, {})
        inputs = next(model.cases(Draws(name))).inputs
        calls.append({"op": "mul", "set": name, "inputs": inputs})
        expected.append((model.reference(inputs), dedicated_cycles(name)))
    answers = execute("xnet-unified", "--set", "ml-kem-512", calls=calls)
    assert [(answer["outputs"], answer["cycles"]) for answer in answers] == expected


def check_switching_under_stalls(params):
    """`pqhw exec` waits for each product. Here a call enters while the last is still leaving."""
    catalog, settings = load_catalog(), FlowSettings()
    names = [name for name in SHUFFLED_SETS if params["saber"] or SETS[name].scheme != "saber"]
    requests = [simulation(catalog, name, params) for name in names]
    # One random call for each set, and then the two with the largest sums.
    rounds = list(zip(*(islice(make_calls(request), 2, 5) for request in requests), strict=True))
    calls = [call for each_set in rounds for call in each_set]
    request, circuit = requests[0], requests[0].circuit
    with open_workspace("simulate", find_tools(settings), settings) as workspace:
        files = prepare_sources(workspace, circuit, catalog.contents())
        core = build_simulator(workspace, circuit.top, files, circuit.parameters, request.units)
        counts = run_passes(workspace, core, calls, request.max_cycles)
    expected = [dedicated_cycles(name, params["alpha"], params["beta"]) for name in names]
    assert [count.cycles for count in counts] == expected * len(rounds)


def test_rings_switch_under_stalls():
    check_switching_under_stalls({"alpha": 8, "beta": 2, "saber": False})


@pytest.mark.full
@pytest.mark.parametrize(
    ("alpha", "beta", "saber"), list(product((1, 2, 4, 8), (1, 2, 4), (True, False)))
)
def test_rings_switch_under_stalls_in_every_configuration(alpha, beta, saber):
    check_switching_under_stalls({"alpha": alpha, "beta": beta, "saber": saber})


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name in ("lightsaber", "sntrup1277") else pytest.mark.full)
        for name in LATTICE_SETS
    ],
)
def test_products_and_cycles(name):
    result = measure(design="xnet-unified", set=name, until="simulate")
    mul = result.operations["mul"]
    assert result.verified
    assert mul.cycles_min == mul.cycles_max == dedicated_cycles(name)
    assert mul.compute_cycles == SETS[name].facts["n"]


@pytest.mark.parametrize(
    ("options", "name", "a", "message"),
    [
        (
            (),
            "ml-kem-768",
            [3] + [0] * 255,
            "line 1: a[0] is 3; it must be an integer from -2 to 2",
        ),
        ((), "ntruhps2048509", [0] * 256, "line 1: a has 256 coefficients; it must have 509"),
        (("-p", "saber=false"), "saber", [0] * 256, "line 1: xnet-unified: saber=false is not"),
    ],
)
def test_exec_checks_a_line_against_its_own_set(options, name, a, message):
    line = json.dumps({"op": "mul", "set": name, "inputs": {"a": a, "b": [0] * 256}})
    done = pqhw("exec", "xnet-unified", "--set", "ml-kem-512", *options, stdin=line)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in " ".join(done.stderr.split())


@pytest.mark.full
@pytest.mark.parametrize(("saber", "published"), [(True, 92_575), (False, 72_089)])
def test_area_is_at_most_half_of_the_papers(saber, published):
    document = {"set": "ml-kem-512", "params": {"saber": saber}, "target": "xcup"}
    area = measure(design="xnet-unified", by_module=False, **document).area
    assert area.lut <= published / 2
    assert area.bram == area.dsp == 0
