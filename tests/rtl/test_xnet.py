"""The x-net core. `measure` succeeds only if every test call is right, with and without stalls."""

import json
from itertools import product
from math import ceil

import pytest

from pqhw_catalog.sets import SETS
from pqhw_models.ring_mul.ring import Ring, multiply
from tests.support.flow import CHECKOUT, attempt, edited_tree, execute, measure, pqhw

LATTICE_SETS = [name for name, each in SETS.items() if "ring" in each.facts]
ROTATIONS = ("accumulator", "operand")

# Antognazza et al. 2023, Table 3, by n and reduction: the cycles for alpha = 4 and beta = 1 or 2.
# The paper lists a power-of-two q as reduced in each cycle.
TABLE_3 = {
    (256, "each-cycle"): {1: 583, 2: 327},
    (256, "readout"): {1: 585, 2: 329},
    (509, "each-cycle"): {1: 1153, 2: 645},
    (677, "each-cycle"): {1: 1531, 2: 855},
    (701, "each-cycle"): {1: 1585, 2: 885},
    (821, "each-cycle"): {1: 1855, 2: 1035},
    (653, "each-cycle"): {1: 1477, 2: 825},
    (653, "readout"): {1: 1479, 2: 827},
    (761, "each-cycle"): {1: 1720, 2: 960},
    (761, "readout"): {1: 1722, 2: 962},
    (857, "each-cycle"): {1: 1936, 2: 1080},
    (857, "readout"): {1: 1938, 2: 1082},
    (953, "each-cycle"): {1: 2152, 2: 1200},
    (953, "readout"): {1: 2154, 2: 1202},
    (1013, "each-cycle"): {1: 2287, 2: 1275},
    (1013, "readout"): {1: 2289, 2: 1277},
    (1277, "each-cycle"): {1: 2881, 2: 1605},
    (1277, "readout"): {1: 2883, 2: 1607},
}


def case(name, **params):
    return pytest.param(name, params, id="-".join([name, *(f"{k}={v}" for k, v in params.items())]))


def reductions(name):
    prime = SETS[name].facts["prime_q"]
    return [{"reduction": "readout"}, {"reduction": "each-cycle"}] if prime else [{}]


def every_ring():
    for name, rotate, beta in product(LATTICE_SETS, ROTATIONS, (1, 2, 4)):
        for reduction in reductions(name):
            yield case(name, rotate=rotate, beta=beta, **reduction)


def every_bus_shape():
    """The shape of the bus is independent of the arithmetic; n = 653 leaves every beat partial."""
    for alpha, beta in product((1, 2, 4, 8), (1, 2, 4)):
        yield case("sntrup653", alpha=alpha, beta=beta)
        for gamma in (1, 2, 4):
            yield case("sntrup653", rotate="operand", alpha=alpha, beta=beta, gamma=gamma)


def latency(name, params):
    """The cycles that README.md adds to the beats."""
    if params.get("reduction") != "readout":
        return 6 if params["rotate"] == "operand" else 5
    return 8 if params["rotate"] == "accumulator" and SETS[name].scheme != "ml-kem" else 9


def check_cycles(name, given):
    result = measure(design="xnet", set=name, params=given, until="simulate")
    params, mul, n = result.config.params, result.operations["mul"], SETS[name].facts["n"]
    alpha, beta = params["alpha"], params["beta"]
    gamma = params.get("gamma", beta)
    reduction = params.get("reduction", "each-cycle")
    beats = ceil(n / alpha) + ceil(n / beta) + ceil(n / gamma)

    assert result.verified
    assert mul.cycles_min == mul.cycles_max == beats + latency(name, params)
    assert mul.compute_cycles == ceil(n / beta)
    assert mul.cycles <= beats + (9 if reduction == "readout" else 7)
    if alpha == 4 and beta == gamma <= 2:
        assert mul.cycles <= TABLE_3[n, reduction][beta]


# Each form meets each modulus and each reduction, and every value of alpha, beta and gamma occurs.
@pytest.mark.parametrize(
    ("name", "params"),
    [
        case("ntruhps2048509"),
        case("ml-kem-512", beta=2),
        case("sntrup653", alpha=8, beta=4, reduction="each-cycle"),
        case("lightsaber", rotate="operand", alpha=1, gamma=4),
        case("ntruhps2048509", rotate="operand", alpha=2, beta=2, gamma=1),
        case("sntrup653", rotate="operand", beta=2),
        case("ml-kem-768", rotate="operand", reduction="each-cycle"),
    ],
)
def test_products_and_cycles(name, params):
    check_cycles(name, params)


@pytest.mark.full
@pytest.mark.long
@pytest.mark.parametrize(("name", "params"), [*every_ring(), *every_bus_shape()])
def test_products_and_cycles_everywhere(name, params):
    check_cycles(name, params)


def growing_operands(n, q, small):
    """Operands whose every term is the residue q - 1, or which swing a word from end to end."""
    signs = [(-1) ** i for i in range(n)]
    yield [1] * n, [q - 1] * n
    yield [-1] * n, [1] * n
    yield [small * sign for sign in signs], [q - 1] * n
    yield [small * sign for sign in signs], [sign % q for sign in signs]


@pytest.mark.parametrize(
    ("name", "params"),
    [
        case("ml-kem-512", beta=2),
        case("sntrup1013"),  # n * q is the closest of all to a power of two.
        case("sntrup653", alpha=8, beta=4, reduction="each-cycle"),
        case("sntrup653", rotate="operand", beta=2),
    ],
)
def test_worst_accumulator_growth(name, params):
    facts = SETS[name].facts
    pairs = list(growing_operands(facts["n"], facts["q"], facts["small_max"]))
    answers = execute(
        *("xnet", "--set", name, *(f"--param={k}={v}" for k, v in params.items())),
        calls=[{"op": "mul", "inputs": {"a": a, "b": b}} for a, b in pairs],
    )
    expected = [multiply(a, b, facts["q"], Ring(facts["ring"])) for a, b in pairs]
    assert [answer["outputs"]["c"] for answer in answers] == expected


@pytest.mark.full
@pytest.mark.parametrize(
    ("path", "old", "new", "rotate"),
    [
        pytest.param(
            "xnet/xnet_pkg.sv", "? 2 * small_max :", "? small_max :", "operand", id="ternary-lfsr"
        ),
        pytest.param("xnet/xnet_pkg.sv", "? 1 : 0);", "? 0 : 0);", "accumulator", id="short-word"),
    ],
)
def test_the_test_calls_catch_a_register_one_bit_short(tmp_path, path, old, new, rotate):
    tree = edited_tree(tmp_path, path, old, new, CHECKOUT / "rtl/cores")
    params = {"rotate": rotate}
    progress = attempt(tree, design="xnet", set="sntrup653", params=params, until="simulate")
    assert progress.failure.kind == "mismatch"


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"a": [0] * 508, "b": [0] * 509}, "line 2: a has 508 coefficients; it must have 509"),
        ({"a": [0] * 508 + [2], "b": [0] * 509}, "line 2: a[508] is 2"),
        ({"a": [0] * 509, "b": [2048] + [0] * 508}, "line 2: b[0] is 2048"),
    ],
)
def test_exec_names_the_bad_line_and_field(inputs, message):
    line = json.dumps({"op": "mul", "inputs": inputs})
    done = pqhw("exec", "xnet", "--set", "ntruhps2048509", stdin=f"\n{line}\n")
    assert (done.returncode, done.stdout) == (2, "")
    assert message in " ".join(done.stderr.split())


def test_gamma_needs_the_operand_form():
    done = pqhw("run", "xnet", "--set", "saber", "-p", "gamma=2")
    assert done.returncode == 2
    assert "gamma applies only with rotate=operand" in " ".join(done.stderr.split())


@pytest.mark.full
@pytest.mark.parametrize(("name", "budget"), [("ntruhrss701", 11_000), ("sntrup761", 23_200)])
def test_area_is_at_most_six_tenths_of_the_papers(name, budget):
    area = measure(design="xnet", set=name, target="xcup", by_module=False).area
    assert area.lut <= budget
    assert area.bram == area.dsp == 0
