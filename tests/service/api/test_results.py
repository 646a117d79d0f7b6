"""Stored results."""

import csv
import gzip
import io
import json
from pathlib import Path

from pqhw_catalog.figures import FIGURES
from tests.service.api.shared import LABEL, TINY, client
from tests.support.flow import TINY_TREE
from tests.support.service import QUICK, eventually


def test_results_are_filtered_and_paged(service, routed):
    service.wait(service.submit("/sweeps", **TINY, parallelism=[2, 3]))
    everything, paged, cursor = service.get("/results")["items"], [], ""
    while cursor is not None:
        page = service.get("/results", limit=2, cursor=cursor)
        paged, cursor = paged + page["items"], page["next"]
    assert paged == everything
    found = service.get("/results", **{"scheme": "SABER", "level": 3, "params.pause": "2,3"})[
        "items"
    ]
    assert sorted(each["config"]["parallelism"] for each in found) == [2, 3]
    assert [each["id"] for each in service.get("/results", label=LABEL)["items"]] == [
        routed["result_id"]
    ]
    assert service.get("/results", design="tiny", older=True)["items"] == []


def test_a_configuration_has_one_title_and_one_command_everywhere(service, routed):
    result = service.get(f"/results/{routed['result_id']}")
    (point,) = (p for p in service.get("/results/points")["items"] if p["id"] == result["id"])
    preview = service.api.post("/jobs?dry_run=true", json=result["config"]).json()
    assert preview["configs"] == [result["config"]]
    (planned,) = preview["jobs"]
    assert result["title"] == point["title"] == routed["title"] == planned["title"]
    assert result["title"]["text"].endswith(f" on {result['config']['target']}")
    assert result["command"] == routed["command"] == planned["command"]
    assert f"--until route --seeds {result['config']['seeds']} " in result["command"]
    fields = service.get("/config-fields")["items"]
    assert [each["name"] for each in fields] == list(result["config"])


def test_every_figure_is_listed_and_a_result_gives_its_values(service, routed):
    listed = {each["name"]: each for each in service.get("/figures")["items"]}
    assert list(listed) == list(FIGURES)
    assert all(each["definition"] for each in listed.values())
    at = {"unit": "{area} × ms", "better": "lower", "stage": "route", "per_operation": True}
    assert listed["at"].items() >= at.items()
    assert (listed["fmax_mhz"]["better"], listed["lut"]["kinds"]) == ("higher", ["fpga"])

    result = service.get(f"/results/{routed['result_id']}")
    assert result["figures"]["circuit"]["area"] == result["area"]["total"]
    assert result["figures"]["operations"]["mul"]["at"] == result["operations"]["mul"]["at"]


def test_a_result_has_no_log_of_a_stage_that_it_did_not_reach(service):
    key = service.wait(service.submit(**TINY, parallelism=2))["result_id"]
    assert service.api.get(f"/results/{key}/logs/simulate").status_code == 200
    assert service.api.get(f"/results/{key}/logs/route").status_code == 404


def test_a_label_stays_text_everywhere(service, routed):
    def listed(form):
        return client(service, "results", "--label", LABEL, "--format", form).stdout

    (row,) = csv.DictReader(io.StringIO(listed("csv")))
    assert row["label"].startswith(f"'{LABEL}")
    assert float(row["at"]) == routed["result"]["operations"]["mul"]["at"]
    assert r"\textless{}b\textgreater{}50\% \& \$a\_1\$\textbackslash{}input\{x\} @next" in listed(
        "latex"
    )
    assert "\\x1b[2J" in listed("table")
    assert json.loads(listed("json"))[0]["config"]["label"] == LABEL
    assert any(event.get("label") == LABEL for event in service.up.events())


def test_a_netlist_found_wrong_withdraws_its_results(service):
    document = {"design": "tiny", "set": "saber", "parallelism": 14, "until": "synthesize"}
    first = service.wait(service.submit(**document, by_module=False))
    ((key, data),) = service.sql(
        "select fingerprint, gzip from netlists order by used_at desc limit 1"
    )
    # As if synthesis had gone wrong. With no block RAM left, this very netlist is simulated.
    netlist = json.loads(gzip.decompress(data))
    netlist["modules"]["tiny"]["cells"] = {}
    broken = gzip.compress(json.dumps(netlist).encode())
    service.sql("update netlists set gzip = %s where fingerprint = %s", broken, key)

    checked = service.wait(service.submit(**document, by_module=False, verify_netlist=True))
    assert checked["error"]["message"].startswith("the RTL passes, but not its netlist")
    assert service.get("/results", parallelism=14)["items"] == []
    for path in ("", "/logs/simulate"):
        assert service.api.get(f"/results/{first['result_id']}{path}").status_code == 410
    assert service.submit(**document, by_module=False)["error"] == checked["error"]


def test_an_edit_to_the_tree_is_noticed(service):
    source = Path(service.env["PQHW_RTL"]) / "mismatch/tiny.sv"
    text, document = source.read_text(), {**QUICK, "design": "mismatch"}

    def edit(new):
        before = service.get("/designs")
        source.write_text(new)
        eventually(lambda: service.get("/designs") != before)

    edit((TINY_TREE / "tiny/tiny.sv").read_text())
    mended = service.wait(service.submit(**document))
    assert mended["status"] == "succeeded"
    edit(text)
    assert service.get(f"/results/{mended['result_id']}")["older"]
