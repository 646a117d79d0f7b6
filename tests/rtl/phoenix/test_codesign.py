"""The host software on the simulated accelerator: the known answers, and the cost of the bus."""

import pytest

from pqhw_catalog.catalog import bundled_tree
from tests.support.flow import attempt, edited_tree, execute, measure
from tests.support.vectors import kem_calls, known_cases

NAMES = ("ml-kem-512", "ml-kem-768", "ml-kem-1024", "hqc-1", "hqc-3", "hqc-5")
FULL = pytest.mark.full


def cases_of(name):
    return known_cases("hqc" if name.startswith("hqc") else "mlkem", name)


def answers(name, calls, *params):
    options = [word for param in params for word in ("-p", param)]
    return execute("phoenix-soc", "--set", name, *options, calls=calls)


def simulated(name, **params):
    result = measure(design="phoenix-soc", set=name, params=params, until="simulate")
    assert {check.independent for check in result.verification.timing_checks} == {True}
    return result


@pytest.mark.parametrize(
    ("names", "count", "params"),
    [
        (("ml-kem-768", "hqc-1"), 1, ()),
        pytest.param(NAMES, None, (), marks=FULL),
        pytest.param(NAMES, 1, ("bus=stream", "conversion=host"), marks=FULL),
    ],
)
def test_the_known_answers_with_the_sets_alternating(names, count, params):
    rounds = zip(*(cases_of(name)[:count] for name in names), strict=True)
    expected = [
        (call | {"set": name}, outputs)
        for cases in rounds
        for name, case in zip(names, cases, strict=True)
        for call, outputs in kem_calls(case)
    ]
    given = answers(names[0], [call for call, _ in expected], *params)
    assert [answer["outputs"] for answer in given] == [outputs for _, outputs in expected]


@pytest.mark.parametrize("name", [pytest.param(name, marks=FULL) for name in NAMES[3:]])
def test_a_transformed_key_gives_the_known_answers_sooner(name):
    case = cases_of(name)[0]
    calls, outputs = zip(*kem_calls(case)[1:], strict=True)
    transforms = [{"op": f"transform-{key}", "inputs": {key: case[key]}} for key in ("pk", "sk")]
    pk_hat, sk_hat, *plain = answers(name, [*transforms, *calls], "key=transformed")
    with_hats = [
        call | {"inputs": call["inputs"] | hat["outputs"]}
        for call, hat in zip(calls, (pk_hat, sk_hat, sk_hat), strict=True)
    ]
    quick = answers(name, with_hats, "key=transformed")
    for before, after, right in zip(plain, quick, outputs, strict=True):
        assert before["outputs"] == after["outputs"] == right
        assert after["cycles"] < before["cycles"]


def test_the_result_has_accelerator_and_bus_cycles_apart():
    result = simulated("ml-kem-512", conversion="host")
    for name, figures in result.operations.items():
        assert figures.compute_cycles + figures.bus_cycles == figures.cycles
        # Three cycles a transaction, but a command's two writes can hide behind the one before.
        transactions = result.schedules[name].input.active_cycles
        assert figures.bus_cycles == pytest.approx(3 * transactions, rel=0.03)


@FULL
@pytest.mark.parametrize("name", ["ml-kem-512", "hqc-1"])
def test_the_bus_changes_only_the_bus_cycles(name):
    lite, stream = (simulated(name, bus=bus).operations for bus in ("axi4lite", "stream"))
    for op in ("keygen", "encaps", "decaps"):
        assert lite[op].compute_cycles == stream[op].compute_cycles
        assert 2.5 < lite[op].bus_cycles / stream[op].bus_cycles < 3


@FULL
def test_the_host_uses_the_products_that_the_rtl_returns(tmp_path):
    right, wrong = "^ 63'(middle) << 16", "^ 63'(middle) << 15"
    tree = edited_tree(tmp_path, "phoenix/phoenix_multiplier.sv", right, wrong, bundled_tree())
    failure = attempt(tree, design="phoenix-soc", set="hqc-1", until="simulate").failure
    assert failure.kind == "mismatch"
    assert 'keygen, call "random 1", clean pass: pk[' in failure.message
