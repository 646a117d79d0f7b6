"""A back end, a figure and a scheme are each added in one place, and then appear everywhere."""

import csv
import json
import shutil

import pytest

from tests.support.flow import CHECKOUT, edited_tree, pqhw
from tests.support.installation import Installation
from tests.support.service import Service

pytestmark = pytest.mark.xdist_group("extending")

TARGET = """
[families.abacus]
kind = "fpga"
backend = "abacus"
unit = "beads"
weights = { luts_per_unit = 2, ffs_per_unit = 1, bram = 10, dsp = 10 }

[targets.abacus-9]
title = "A toy part"
family = "abacus"
capacity = { lut = 900, ff = 900, bram = 0, dsp = 0 }
part = { speed = "3" }
"""
FIGURE = """
    Figure(
        name="lut_cycles",
        heading="LUT cycles",
        definition="Look-up tables times cycles.",
        stage="synthesize",
        kinds=("fpga",),
        fields=("area.lut", "operation.cycles"),
        formula=lambda lut, cycles: lut * cycles,
    ),
"""
CONFIG = {"scheme": "plaything", "target": "abacus-9"}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extending")
    copy, support = Installation(folder), CHECKOUT / "tests/support"
    shutil.copytree(support / "toy_backend", copy.file("pqhw_flow/backends") / "abacus")
    shutil.copytree(support / "toy_scheme", copy.file("rtl/pqhw_models") / "toy")
    targets, figures = copy.file("targets.toml"), copy.file("pqhw_catalog/figures.py")
    targets.write_text(targets.read_text() + TARGET)
    figures.write_text(figures.read_text().replace("_TABLE = (", "_TABLE = (" + FIGURE))

    tree = edited_tree(folder, "tiny/design.toml", '["saber", "ntru"]', '["toy"]')
    manifest = tree / "tiny/design.toml"
    manifest.write_text(manifest.read_text().replace("ring-mul", "toy-mul"))
    service = Service(folder, rtl=tree)
    service.env |= copy.env
    with service:
        yield service


@pytest.fixture(scope="module")
def result(service):
    job = service.wait(service.submit(**CONFIG))
    assert job["status"] == "succeeded", job["error"]
    return service.get(f"/results/{job['result_id']}")


@pytest.fixture(scope="module")
def lut_cycles(result):
    return result["area"]["lut"] * result["operations"]["mul"]["cycles"]


def test_the_api_offers_and_measures_all_three(service, result, lut_cycles):
    for path, name in (("/targets", "abacus-9"), ("/figures", "lut_cycles"), ("/sets", "toy-16")):
        assert name in [each["name"] for each in service.get(path)["items"]]
    area = result["area"]
    assert (result["config"]["set"], result["verified"], result["older"]) == ("toy-16", True, False)
    assert (area["total"], area["unit"]) == (area["lut"] / 2, "beads")
    assert result["timing"]["fmax_mhz"] == 3 * area["lut"]
    assert (result["tools"]["yosys"], result["tools"]["others"]) == (None, {"grep": "1"})
    assert result["figures"]["operations"]["mul"]["lut_cycles"] == lut_cycles
    (group,) = service.get("/results/points")["groups"]
    assert group["family"] == "abacus"


def test_the_exports_have_all_three(service, lut_cycles):
    def exported(format):
        return service.api.get("/results", params={"format": format, **CONFIG}).text

    row = next(csv.DictReader(exported("csv").splitlines()))
    assert (row["set"], row["target"], row["lut_cycles"]) == ("toy-16", "abacus-9", f"{lut_cycles}")
    assert all(word in exported("latex") for word in ("toy-16", "beads", "LUT cycles"))


@pytest.mark.parametrize(("slack", "status"), [(0, 0), (-1, 1)])
def test_the_gate_budgets_the_figure(service, lut_cycles, tmp_path, slack, status):
    check = CONFIG | {"seeds": 1, "budget": {"lut_cycles": lut_cycles + slack, "at": 1000}}
    (tmp_path / "gate.json").write_text(json.dumps({"checks": [check]}))
    env = service.env | {"PQHW_URL": service.url}
    done = pqhw("gate", tmp_path / "gate.json", "--json", env=env)
    assert done.returncode == status, done.stdout + done.stderr
    (checked,) = json.loads(done.stdout)["checks"]
    over_budget = {each["metric"]: each["over_budget"] for each in checked["findings"]}
    assert (over_budget["lut_cycles"], over_budget["at"]) == (bool(status), False)


def test_what_the_back_end_lacks_is_refused(service):
    answer = service.api.post("/jobs", json=CONFIG | {"verify_netlist": True})
    assert answer.status_code == 422
    assert answer.json()["detail"] == "the netlist of abacus-9 cannot be simulated"


def test_a_target_of_an_unknown_family_is_an_error(tmp_path):
    copy = Installation(tmp_path)
    with copy.edited("targets.toml", 'family = "xcup"', 'family = "ice40"'):
        done = copy.pqhw("designs")
    assert done.returncode != 0
    assert "unknown family 'ice40'; choose ecp5, xc7 or xcup" in done.stderr
