"""Yosys scripts, and running them. Every word in a script has passed `design.toml`'s patterns."""

import re
from collections.abc import Sequence

from pqhw_catalog.requests import Circuit
from pqhw_flow.errors import StepError
from pqhw_flow.workspace import Workspace

NETLIST = "netlist.json"

_MOST_ERROR_LINES = 5
_UNEXPLAINED = "see full log"
_NOT_THE_RTL = re.compile(r"No space left|bad_alloc|ERROR: .*(ABC|Assert |Can't open)")


def read_command(circuit: Circuit, files: Sequence[str], *, flat: bool = True) -> str:
    """The command that reads and elaborates the sources."""
    words = [
        *("read_slang", "--top", circuit.top, "-I rtl", "--unroll-limit 1000000"),
        *("--no-synthesis-define", "--no-default-translate-off-format", "--ignore-assertions"),
        *(() if flat else ("--best-effort-hierarchy",)),
        *(f"-G {name}={value}" for name, value in sorted(circuit.parameters.items())),
        *files,
    ]
    return " ".join(words)


def run_yosys(workspace: Workspace, name: str, script: Sequence[str]) -> None:
    """Writes a script under that name and runs it. Raises `StepError` if it fails."""
    text = "\n".join(script) + "\n"
    (workspace.path / name).write_text(text)
    workspace.note(f"# {name}\n{text}")
    status, output = workspace.run("yosys", ["-v2", "-s", name])
    if not status:
        return
    errors = [line for line in output.splitlines() if re.search(r"^ERROR: |: error: ", line, re.I)]
    message = "\n".join(line.removeprefix("rtl/") for line in errors[:_MOST_ERROR_LINES])
    if not errors or _NOT_THE_RTL.search(output):
        raise StepError("tool", f"Yosys failed: {message or 'see the log'}")
    raise StepError("compile", f"Yosys: {message}")


def run_synthesis(
    workspace: Workspace, circuit: Circuit, files: Sequence[str], script: Sequence[str]
) -> None:
    """Runs a script that reads the sources, and names the cause if Yosys refuses them.

    Yosys runs quietly, since its whole log would pass the size limit. That also hides what its
    SystemVerilog front end says, so after a refusal the sources are read again with the log on.
    """
    try:
        run_yosys(workspace, "synthesize.ys", script)
    except StepError as error:
        if error.failure.kind != "compile" or _UNEXPLAINED not in error.failure.message:
            raise
        _, output = workspace.run("yosys", ["-Q", "-p", read_command(circuit, files)])
        lines = [line.removeprefix("rtl/") for line in output.splitlines() if "error: " in line]
        if not lines:
            raise
        raise StepError("compile", "Yosys: " + "\n".join(lines[:_MOST_ERROR_LINES])) from None
