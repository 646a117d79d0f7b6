"""Records a release's interface and stored data, for the tests in this folder.

    python -m tests.compatibility.record CHECKOUT NAME

CHECKOUT is a checkout of the release, and NAME its folder under `releases`. The release's own
code makes every file: it describes itself, and its service measures its tiny test design.
docs/testing.md lists the files.
"""

import argparse
import gzip
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.compatibility import describe
from tests.compatibility.compare_data import answer_of
from tests.compatibility.recorded import FOLDER
from tests.support.flow import pqhw
from tests.support.service import QUICK, Service, postgres_program
from tests.support.trees import tree_with_broken_designs

_LOG_LINES = 12
_ABSOLUTE_PATH = re.compile(r"(?<![\w.])/(?:[\w.+-]+/)+")
_TINY = {"design": "tiny", **QUICK}
_GATE = {"checks": [_TINY | {"budget": {"cycles": 70000}}], "tolerance": {"lut": "5%"}}


def record(checkout, folder):
    for name in [name for name in os.environ if name.startswith("PQHW_")]:
        if name != "PQHW_CACHE":
            del os.environ[name]
    # Every process that is started from here on runs the release's code.
    roots = {marker.parents[1] for marker in checkout.glob("*/pqhw*/__init__.py")}
    os.environ["PYTHONPATH"] = os.pathsep.join(map(str, sorted(roots)))
    folder.mkdir(parents=True)
    record_interface(folder)
    record_baseline(checkout, folder)
    with tempfile.TemporaryDirectory() as work:
        Path(work).chmod(0o755)
        record_stored_data(checkout, folder, Path(work))


def record_interface(folder):
    described = subprocess.check_output([sys.executable, "-P", describe.__file__])
    for name, value in json.loads(described).items():
        _write_json(folder / f"{name}.json", value, levels=3 if name == "openapi" else 1)


def record_baseline(checkout, folder):
    """Keeps the shortest line of each kind of circuit, and of each kind of measurement."""
    (file,) = checkout.glob("*/pqhw*/**/baseline.jsonl")
    shortest = {}
    for line in sorted(file.read_text().splitlines(keepends=True), key=len):
        result = json.loads(line)["result"]
        shortest.setdefault(result["scope"], line)
        if result["area"]:
            shortest.setdefault((result["area"]["unit"], result["config"]["until"]), line)
    (folder / "baseline.jsonl").write_text("".join(dict.fromkeys(shortest.values())))


def record_stored_data(checkout, folder, work):
    tree = tree_with_broken_designs(work, checkout / "tests/cores")
    settings = {"rtl": tree, "baseline": folder / "baseline.jsonl", "public_read": False}
    with Service(work, uploads=True, public_url="https://pqhw.example", **settings) as service:
        tokens = _make_tokens(service)
        _use(service, tokens["live"], folder, checkout / "tests/cores")
    with Service(work, "--slots", "0", **settings) as service:
        service.use_token(tokens["live"])
        _shorten_logs(service)
        answers = {path: answer_of(service.api.get(path)) for path in _paths(service)}
        waiting = service.submit(**_TINY, parallelism=5, label="waiting")
        stored = {"tokens": tokens, "waiting_job": waiting["id"], "answers": answers}
        _write_json(folder / "stored.json", stored, levels=2)
        _run("backup", folder / "pqhw.backup", "--data", service.data)
        (folder / "pqhw.backup").chmod(0o644)
        (folder / "database.sql").write_text(_dump(service))
    for file in folder.glob("*.*"):
        for private in (str(work), str(checkout), f'"{socket.gethostname()}"'):
            assert private.encode() not in file.read_bytes(), f"{file} holds {private}"


def _make_tokens(service):
    data = ("--data", service.data)
    tokens = {
        name: _run("token", "create", name, "--scope", "read,submit,upload", *data).strip()
        for name in ("live", "revoked")
    }
    _run("token", "revoke", "revoked", *data)
    service.use_token(tokens["live"])
    return tokens


def _use(service, token, folder, tiny_tree):
    """Stores one of everything, as a user would."""
    routed = service.submit(design="tiny", set="saber", target="ecp5-25", label="Größe <1>")
    xilinx = service.submit(design="tiny", set="saber", target="xc7", verify_netlist=True)
    sweep = service.submit("/sweeps", **_TINY, parallelism=[2, 3, 17], label="a sweep")
    wrong = service.submit(**QUICK, design="mismatch")
    ended = [service.wait(each) for each in (routed, xilinx, sweep, wrong)]
    assert [each["status"] for each in ended] == ["succeeded"] * 3 + ["failed"], ended

    rows = (
        "result_id,design,set,operation,device,lut,cycles,fmax_mhz\n"
        f"{ended[1]['result_id']},tiny,saber,mul,xc7a100t,,,250\n"
        ",Müller 2024,ntruhps2048509,mul,xczu7ev,9000,600,312.5\n"
    )
    service.api.post("/published/imports?name=mine.csv", content=rows).raise_for_status()

    uploaded = shutil.copytree(tiny_tree, service.folder / "uploaded")
    with (uploaded / "tiny/tiny.sv").open("a") as source:
        source.write("// A proposed change.\n")
    (folder / "gate.json").write_text(json.dumps(_GATE) + "\n")
    _run(
        *("gate", folder / "gate.json", "--rtl", uploaded, "--base", "bundled"),
        *("--commit", "0123abc", "--branch", "proposal", "--save", folder / "gate_report.json"),
        env={"PQHW_URL": service.url, "PQHW_TOKEN": token},
    )
    _write_json(folder / "gate_report.json", json.loads((folder / "gate_report.json").read_text()))


def _shorten_logs(service):
    """Keeps the start of each tool's log, without the recording machine's folders."""
    for run, packed in service.sql("select run_id, gzip from logs"):
        lines = gzip.decompress(packed).decode().splitlines(keepends=True)[:_LOG_LINES]
        text = _ABSOLUTE_PATH.sub("", "".join(lines))
        service.sql(
            "update logs set gzip = %s where run_id = %s", gzip.compress(text.encode()), run
        )


def _paths(service):
    """The requests that read everything stored."""

    def items(path):
        return service.get(path)["items"]

    yield from ("/access", "/results", "/results?format=csv", "/sweeps", "/gates", "/revisions")
    yield from ("/branches", "/published/imports")
    for each in items("/published/imports"):
        yield f"/published?import_id={each['id']}"
    for job in items("/jobs"):
        path = f"/jobs/{job['id']}"
        yield from (path, f"{path}/runs", f"{path}/logs/{job['stage']}")


def _dump(service):
    """Plain SQL without comments. As in a backup, netlists and workers are left out."""
    dump = subprocess.check_output(
        [
            *(postgres_program("pg_dump"), "--no-owner", "--no-privileges"),
            *("--exclude-table-data=netlists", "--exclude-table-data=workers"),
            service.servers["PQHW_DATABASE_URL"],
        ],
        text=True,
    )
    noise = ("--", "\\restrict", "\\unrestrict")
    return "".join(f"{line}\n" for line in dump.split("\n") if line and not line.startswith(noise))


def _run(*arguments, env=None):
    done = pqhw(*arguments, env=env)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def _write_json(path, value, levels=1):
    path.write_text(_json_lines(value, levels) + "\n")


def _json_lines(value, levels):
    """JSON with a line for each item of the outer `levels`, which is small and still diffs well."""
    if levels and value and isinstance(value, dict):
        items = (f"{json.dumps(key)}:{_json_lines(v, levels - 1)}" for key, v in value.items())
        return "{\n" + ",\n".join(items) + "\n}"
    if levels and value and isinstance(value, list):
        return "[\n" + ",\n".join(_json_lines(item, levels - 1) for item in value) + "\n]"
    return json.dumps(value, separators=(",", ":"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path, help="a checkout of the release")
    parser.add_argument("name", help="the release's tag or short commit hash")
    given = parser.parse_args()
    if not (given.checkout / "services/pqhw_cli").is_dir():
        parser.error(f"{given.checkout} is not a checkout of pqhw")
    if (FOLDER / given.name).exists():
        parser.error(f"{FOLDER / given.name} exists; a release is recorded once")
    record(given.checkout.resolve(), FOLDER / given.name)
