"""Small circuits, written out in a test and taken through the front end."""

import re
from contextlib import contextmanager

from pqhw_catalog.requests import Circuit
from pqhw_catalog.source_files import gather
from pqhw_catalog.upload.tree import _reader
from pqhw_flow.settings import FlowSettings
from pqhw_flow.sources import prepare_sources
from pqhw_flow.tools import find_tools
from pqhw_flow.workspace import open_workspace
from pqhw_flow.yosys.faults import check_circuit
from pqhw_flow.yosys.scripts import read_command, run_synthesis


@contextmanager
def prepared(
    files, sources=None, *, top="t", parameters=None, defines=None, include_dirs=(), latches=False
):
    """Yields a workspace, a circuit and its prepared files. One text stands for `d/t.v`."""
    files = files if isinstance(files, dict) else {"d/t.v": files}
    files = {p: text if isinstance(text, bytes) else text.encode() for p, text in files.items()}
    values = [*(defines or {}).values(), *(parameters or {}).values()]
    found = gather(
        sources or list(files), include_dirs, _reader(files), lambda _: files, values=values
    )
    circuit = Circuit(
        top=top,
        sources=found.sources,
        parameters=parameters or {},
        defines=defines or {},
        include_dirs=include_dirs,
        latches=latches,
    )
    contents = {source.digest: files[source.path] for source in circuit.sources}
    settings = FlowSettings()
    with open_workspace("synthesize", find_tools(settings), settings) as workspace:
        yield workspace, circuit, prepare_sources(workspace, circuit, contents)


def checked(files, sources=None, **options):
    """The doubts about a circuit. Raises `StepError` for a fault."""
    with prepared(files, sources, **options) as arguments:
        return check_circuit(*arguments)


def outputs(files, sources=None, inputs=({},), **options):
    """The output `y` for each set of inputs, of a circuit without faults that Verilator accepts."""
    with prepared(files, sources, **options) as (workspace, circuit, paths):
        check_circuit(workspace, circuit, paths)
        lint = ["--lint-only", "--no-timing", "-Wno-fatal", "--top-module", circuit.top, *paths]
        status, said = workspace.run("verilator_bin", lint)
        assert not status, said
        script = [read_command(circuit, paths), "memory", "opt"]
        for each in inputs:
            settings = " ".join(f"-set {name} {value}" for name, value in each.items())
            script.append(f"tee -q -a values.txt eval {settings} -show y")
        run_synthesis(workspace, circuit, paths, script)
        shown = re.findall(
            r"\\y = (?:\d+'(\w+)|(\d+))\.", (workspace.path / "values.txt").read_text()
        )
        return [int(bits, 2) if bits else int(number) for bits, number in shown]
