"""Designs that serve only some of a model's sets, operations and checks."""

import json
import shutil

import pytest

from pqhw_analysis.gate.security import lost_checks
from pqhw_catalog.catalog import CatalogError, bundled_tree, load_catalog
from pqhw_catalog.cautions import caution_of
from pqhw_catalog.choices import ConfigError
from pqhw_catalog.config import resolve
from pqhw_catalog.plan import make_plan
from pqhw_catalog.result import Verification
from pqhw_flow.simulate.calls import make_calls
from pqhw_models.draws import Draws
from pqhw_models.registry import MODELS
from tests.support.flow import CHECKOUT, measure, pqhw

CASES = CHECKOUT / "tests/cases/rtl"


def catalog_with(folder, model, keys):
    (folder / "mine").mkdir()
    (folder / "mine/top.v").write_text("module top; endmodule")
    manifest = f'title = "Mine"\ntop = "top"\nmodel = "{model}"\nsources = ["mine/top.v"]\n'
    (folder / "mine/design.toml").write_text(f'{manifest}units = ["u"]\nmax_cycles = 9\n{keys}')
    return load_catalog(folder)


def simulation(catalog, **document):
    return make_plan(catalog, resolve(catalog, {"until": "simulate", **document})).simulation


def test_a_design_serves_only_the_sets_that_it_names():
    catalog = load_catalog(CASES / "one-set")
    assert resolve(catalog, {"scheme": "saber"}).set == "saber"
    with pytest.raises(ConfigError, match="does not offer the set firesaber"):
        resolve(catalog, {"design": "one-set", "set": "firesaber"})


def test_only_the_operations_that_a_design_names_are_called():
    tree = CASES / "some-operations"
    assert list(measure(tree, set="saber", until="simulate").operations) == ["mul"]
    line = json.dumps({"op": "mul-large", "inputs": {}})
    done = pqhw("exec", "some-operations", "--set", "saber", "--rtl", tree, stdin=line)
    assert done.returncode == 2
    assert "has no mul-large" in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("model", "keys", "words"),
    [
        ("ring-mul", 'schemes = ["saber"]\nsets = ["ml-kem-512"]', "unknown set 'ml-kem-512'"),
        ("ring-mul", 'sets = ["hqc-1"]', "unknown set 'hqc-1'; choose ml-kem-512"),
        ("ring-mul", "sets = []", "sets: "),
        ("comba", 'sets = ["saber"]\noperations = ["add"]', "choose mul or mul-large"),
        ("comba", 'sets = ["saber"]\ndeclined_checks = ["x"]', "the model has none"),
        ("ml-kem", 'sets = ["ml-kem-512"]\ndeclined_checks = ["x"]', "choose modulus-check, "),
    ],
)
def test_an_unknown_name_is_refused_with_the_choices(tmp_path, model, keys, words):
    with pytest.raises(CatalogError, match=words):
        catalog_with(tmp_path, model, keys)


def test_a_set_for_which_a_design_has_no_operation_is_refused(tmp_path):
    catalog = catalog_with(tmp_path, "phoenix", 'schemes = ["hqc"]\noperations = ["ntt"]')
    with pytest.raises(ConfigError, match="none of its operations for hqc-1"):
        resolve(catalog, {"set": "hqc-1"})


def test_a_declined_check_drops_its_calls_and_changes_no_other(tmp_path):
    keys = 'sets = ["ml-kem-512"]\ndeclined_checks = ["modulus-check", "hash-check"]'
    request = simulation(catalog_with(tmp_path, "ml-kem", keys), design="mine")
    assert request.declined_checks == ("hash-check", "modulus-check")
    every = make_calls(request.model_copy(update={"declined_checks": ()}))
    accepted = [call.case for call in every if "error" not in call.expected]
    assert len(every) - len(accepted) == 5
    assert [call.case for call in make_calls(request)] == accepted


def test_a_check_of_an_operation_that_is_not_served_is_not_declined(tmp_path):
    keys = 'sets = ["ml-kem-512"]\noperations = ["keygen"]\ndeclined_checks = ["hash-check"]'
    assert simulation(catalog_with(tmp_path, "ml-kem", keys), design="mine").declined_checks == ()


def test_the_gate_fails_a_check_that_is_newly_declined():
    base = Verification(calls=1, passes=(), netlist=None)
    head = base.model_copy(update={"declined_checks": ("hash-check",)})
    assert lost_checks(head, base) == ["it declines hash-check, and the base does not"]
    assert lost_checks(base, head) == lost_checks(head, head) == []


@pytest.mark.full
def test_a_result_says_which_checks_its_design_declines(tmp_path):
    tree = shutil.copytree(bundled_tree(), tmp_path / "cores")
    manifest = tree / "ml-kem/design.toml"
    keys = 'operations = ["decaps"]\ndeclined_checks = ["unreduced-keys"]\n'
    manifest.write_text(keys + manifest.read_text())
    result = measure(tree, design="ml-kem", set="ml-kem-512", until="simulate")
    assert list(result.operations) == ["decaps"]
    assert caution_of(result.model_dump()) == "core that declines unreduced-keys"


def test_the_plain_transforms_compute_what_phoenix_does():
    facts = {"n": 256, "level": 1, "binary": 0}
    theirs = {each.name: each for each in MODELS["phoenix"].offered(facts, {})}
    for operation in MODELS["ml-kem-ntt"].offered({}, {}):
        for case in operation.cases(Draws("plain")):
            operation.check(case.inputs)
            assert operation.reference(case.inputs) == theirs[operation.name].reference(case.inputs)


def test_a_plain_transform_is_one_packet_for_each_polynomial():
    class Tape(list):
        def send(self, data, *, user):
            self.append((user, data))

        def receive(self, length):
            return b"\x01\x0d".ljust(length, b"\0")

    tape, (*_, pwm) = Tape(), MODELS["ml-kem-ntt"].offered({}, {})
    outputs = pwm.drive(tape, {"a": [0x102] + [0] * 255, "b": [0] * 255 + [3]})
    assert tape == [(2, b"\2\1" + bytes(510)), (2, bytes(510) + b"\3\0")]
    assert outputs == {"c": [0xD01] + [0] * 255}
