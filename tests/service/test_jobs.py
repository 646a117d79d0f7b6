"""The main path and its refusals, on one open service."""

import csv
import gzip
import io
import json
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.flow import TINY_TREE, measure, pqhw, tiny_cycles
from tests.support.service import QUICK, Service, eventually, is_gone
from tests.support.trees import tree_with_broken_designs

LABEL = '=cmd|"x" <b>50% & $a_1$\\input{x}\n@next\x1b[2J'
TINY = {"design": "tiny", **QUICK}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("jobs")
    with Service(folder, rtl=tree_with_broken_designs(folder)) as running:
        yield running


@pytest.fixture(scope="module")
def routed(service):
    return service.wait(service.submit(design="tiny", scheme="saber", level=1, label=LABEL))


def client(service, *arguments, **options):
    return pqhw(*arguments, env={"PQHW_URL": service.url}, **options)


def test_a_job_ends_with_every_figure_in_postgresql(service, routed):
    result, mul = routed["result"], routed["result"]["operations"]["mul"]
    assert (routed["status"], routed["error"], routed["config"]["set"]) == (
        "succeeded",
        None,
        "lightsaber",
    )
    assert (result["verified"], mul["cycles"]) == (True, tiny_cycles(256, 1))
    assert mul["at"] == pytest.approx(
        result["area"]["total"] * mul["cycles"] / result["timing"]["fmax_mhz"] / 1000
    )
    ((stored,),) = service.sql(
        "select document from result_documents where result_id = %s", routed["result_id"]
    )
    assert stored["operations"] == result["operations"]


def test_the_service_and_the_local_flow_agree(service, routed):
    local = measure(service.env["PQHW_RTL"], **routed["config"])
    assert local.model_dump(mode="json") == routed["result"]


def test_a_measured_configuration_has_succeeded_when_it_is_accepted(service, routed):
    again = service.submit(design="tiny", set="LightSaber", label="again")
    assert (again["status"], again["result_id"]) == ("succeeded", routed["result_id"])
    assert service.get(f"/results/{again['result_id']}")["labels"] == [LABEL, "again"]


def test_a_second_seed_reuses_all_else_even_once_the_netlist_is_evicted(service, routed):
    ((last,),) = service.sql("select max(id) from runs")
    assert service.sql("delete from netlists returning 1")
    job = service.submit(design="tiny", set="lightsaber", seeds=2)
    assert (job["stage"], job["result"]["area"]) == ("route", routed["result"]["area"])
    timing = service.wait(job)["result"]["timing"]
    assert timing["fmax_by_seed_mhz"][0] == routed["result"]["timing"]["fmax_mhz"]
    assert service.sql("select request->>'seed' from runs where id > %s", last) == [("2",)]
    first, second = service.api.get(f"/jobs/{job['id']}/logs/route").text.split("== route, seed 2")
    assert ("$ yosys" in first, "$ yosys" in second) == (False, True)


@pytest.mark.parametrize(
    ("stage", "words"),
    [("simulate", "$ verilator"), ("synthesize", "synth_ecp5"), ("route", "Max frequency")],
)
def test_each_stage_has_its_log(service, routed, stage, words):
    response = service.api.get(f"/jobs/{routed['id']}/logs/{stage}")
    assert response.headers["content-type"].startswith("text/plain")
    assert words in response.text


@pytest.mark.parametrize("kind", ["mismatch", "hang", "compile"])
def test_bad_rtl_fails_with_its_cause_and_log_and_no_figures(service, kind):
    job = service.wait(service.submit(design=kind, set="saber"))
    assert (job["status"], job["error"]["kind"], job["result"]) == ("failed", kind, None)
    assert (
        job["error"]["message"].splitlines()[0]
        in service.api.get(f"/jobs/{job['id']}/logs/simulate").text
    )
    assert service.api.get(f"/jobs/{job['id']}/logs/synthesize").status_code == 404
    assert service.get("/results", design=kind)["items"] == []
    assert client(service, "submit", "--design", kind, "--set", "saber", "--wait").returncode == 1


def test_a_refusal_is_a_problem_document_and_makes_no_job(service):
    before = service.sql("select count(*) from jobs")
    response = service.api.post("/jobs", json={"design": "tiny", "target": "ice40"})
    problem = response.json()
    assert (response.status_code, response.headers["content-type"]) == (
        422,
        "application/problem+json",
    )
    assert (problem["status"], problem["field"], problem["accepts"][0]) == (
        422,
        "target",
        "ecp5-85",
    )
    assert service.sql("select count(*) from jobs") == before


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/jobs/nonsense", 404),
        ("GET", "/jobs/00000000-0000-0000-0000-000000000000", 404),
        ("GET", "/nothing", 404),
        ("DELETE", "/jobs", 405),
        ("GET", "/jobs?cursor=x", 422),
        ("GET", "/jobs?staus=failed", 422),
        ("GET", "/results?sweep=", 422),
        ("GET", "/results?shceme=ntru", 422),
        ("GET", "/results?params.pause=99", 422),
        ("GET", "/results?format=xml", 422),
    ],
)
def test_every_error_is_a_problem_document(service, method, path, status):
    response = service.api.request(method, path)
    assert (response.status_code, response.json()["status"]) == (status, status)


def test_equal_jobs_submitted_at_once_are_computed_once(service):
    ((last,),) = service.sql("select coalesce(max(id), 0) from runs")
    with ThreadPoolExecutor(8) as pool:
        jobs = list(pool.map(lambda _: service.submit(**TINY, parallelism=5), range(8)))
    assert len({service.wait(job)["result_id"] for job in jobs}) == 1
    assert service.sql("select attempt from runs where id > %s", last) == [(1,)]


def test_a_run_is_cancelled_only_when_no_job_wants_it(service):
    first, tool = service.hold(design="tiny", parallelism=6)
    second = service.submit(**first["config"])
    assert second["status"] == "running"
    assert service.api.post(f"/jobs/{first['id']}/cancel").json()["status"] == "cancelled"
    tool.send_signal(signal.SIGCONT)
    assert service.wait(second)["status"] == "succeeded"
    assert service.get(f"/jobs/{first['id']}")["status"] == "cancelled"
    assert service.api.post(f"/jobs/{second['id']}/cancel").json()["status"] == "succeeded"


def test_cancelling_ends_the_tool_and_the_job_can_be_submitted_again(service):
    job, tool = service.hold(design="tiny", parallelism=7)
    assert client(service, "cancel", job["id"]).stdout == "cancelled\n"
    eventually(lambda: is_gone(tool))
    assert service.wait(service.submit(**job["config"]))["status"] == "succeeded"


def test_a_single_job_goes_before_a_sweep_and_each_knows_its_place(service):
    held, _ = service.hold(design="tiny", parallelism=8)
    sweep = service.submit("/sweeps", **TINY, parallelism=[10, 11, 12])
    single = service.submit(**TINY, parallelism=13)
    places = [
        service.get(f"/jobs/{key}")["waiting"]["position"] for key in (single["id"], *sweep["jobs"])
    ]
    assert (places, sweep["status"]) == ([1, 2, 3, 4], "queued")

    cancelled = service.api.post(f"/sweeps/{sweep['id']}/cancel").json()
    assert (cancelled["status"], cancelled["counts"]["cancelled"]) == ("cancelled", 3)
    service.api.post(f"/jobs/{held['id']}/cancel")
    assert service.wait(single)["status"] == "succeeded"
    assert service.sql("select count(*) from runs where status in ('queued', 'running')") == [(0,)]


def test_a_sweep_is_counted_before_and_after(service):
    document = {**TINY, "parallelism": [2, 3, 99]}
    before = service.api.post("/sweeps?dry_run=true", json=document)
    assert (before.status_code, before.json()["total"], before.json()["measured"]) == (200, 2, 0)
    sweep = service.wait(service.submit("/sweeps", **document))
    assert (sweep["status"], sweep["counts"]["succeeded"]) == ("succeeded", 2)
    assert "pause=99 is not offered" in sweep["skipped"][0]["reason"]
    assert service.api.post("/sweeps?dry_run=true", json=document).json()["measured"] == 2
    assert len(service.get("/results", sweep=sweep["id"])["items"]) == 2
    assert service.api.post("/sweeps?dryrun=true", json=document).status_code == 422
    assert service.api.post("/sweeps", json={**TINY, "parallelism": [99]}).status_code == 422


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
    assert service.get("/results", older=True)["items"] == []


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


def test_the_client_submits_a_file_and_names_a_slip_s_line(service, tmp_path):
    file = tmp_path / "night.yaml"
    file.write_text("Design: tiny\nset: saber\nuntil: simulate\nparallelism: [2, 3]\n")
    done = client(service, "submit", file, "--wait", "--json")
    cycles = [each["operations"]["mul"]["cycles"] for each in json.loads(done.stdout)["results"]]
    assert (done.returncode, cycles) == (0, [tiny_cycles(256, 2), tiny_cycles(256, 3)])
    assert (
        client(service, "submit", file, "--dry-run").stdout
        == "2 jobs, 2 already measured, 0 skipped\n"
    )

    file.write_text("design: tiny\n\nparalelism: 2\n")
    done = client(service, "submit", file)
    assert done.returncode == 2
    assert "night.yaml, line 3: unknown key 'paralelism'" in done.stderr


def test_a_dry_run_counts_what_would_be_submitted(service, tmp_path):
    def counted(*arguments):
        return client(service, "submit", "--design", "tiny", "--dry-run", *arguments)

    before = service.sql("select count(*) from jobs")
    assert counted("--scheme", "ntru", "--level", "3").stdout.startswith("1 job")
    for level in ("3", "[3]"):
        (tmp_path / "s.yaml").write_text(f"scheme: ntru\nlevel: {level}\n")
        assert counted(tmp_path / "s.yaml").stdout.startswith("2 jobs")
    assert counted("--set", "saber", "-p", "pause=98,99").returncode == 2
    assert service.sql("select count(*) from jobs") == before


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
    assert service.api.get(f"/results/{first['result_id']}").status_code == 410
    assert service.submit(**document)["error"] == checked["error"]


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


def test_operators_can_see_the_service(service, routed):
    workers = service.get("/workers")["items"]
    assert sorted(each["queue"] for each in workers if each["alive"] and each["current"]) == [
        "route",
        "simulate",
        "synthesize",
    ]
    assert service.api.get(f"{service.url}/healthz").json() == {"status": "ok"}
    metrics = service.api.get(f"{service.url}/metrics").text
    assert 'pqhw_worker_slots{stage="route"} 1.0' in metrics
    assert 'pqhw_request_seconds_count{route="create_job",status="201"}' in metrics
    steps = {e["step"] for e in service.up.events() if routed["id"] in e.get("job_ids", ())}
    assert {"modules", "route"} <= steps


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "rebound.example"}, 403),
        ({"Host": "127.0.0.1.example"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://localhost:1"}, 403),
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
    ],
)
def test_without_tokens_foreign_pages_are_refused(service, headers, status):
    assert (
        service.api.post("/sweeps?dry_run=true", json=TINY, headers=headers).status_code == status
    )
