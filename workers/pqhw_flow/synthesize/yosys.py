"""Yosys scripts, and running them. Every word in a script has passed `design.toml`'s patterns."""

import re
from collections.abc import Sequence

from pqhw_catalog.requests import Circuit, SynthesizeRequest
from pqhw_flow.errors import StepError
from pqhw_flow.workspace import Workspace

_MOST_ERROR_LINES = 5
_NOT_THE_RTL = re.compile(r"No space left|bad_alloc|ERROR: .*(ABC|Assert |Can't open)")


def read_command(circuit: Circuit, files: Sequence[str], *, flat: bool = True) -> str:
    words = [
        *("read_slang", "--top", circuit.top, "-I rtl", "--unroll-limit 1000000"),
        *("--no-synthesis-define", "--no-default-translate-off-format", "--ignore-assertions"),
        *(() if flat else ("--best-effort-hierarchy",)),
        *(f"-G {name}={value}" for name, value in sorted(circuit.parameters.items())),
        *files,
    ]
    return " ".join(words)


def synthesis_script(
    request: SynthesizeRequest, files: Sequence[str], *, flat: bool = True
) -> list[str]:
    """No I/O pads or clock buffers: a core is measured as a part of something larger."""
    if request.family == "ecp5":
        words = ["synth_ecp5", *(() if flat else ("-noflatten",))]
    else:
        words = ["synth_xilinx", "-family", request.family, "-noiopad", "-noclkbuf"]
        words += ["-flatten"] if flat else []
    words += [*(() if request.dsp else ("-nodsp",)), *request.flags, "-top", request.circuit.top]
    return [
        read_command(request.circuit, files, flat=flat),
        "delete t:$print",
        # The scripts' last part renames every net, which would hide the source names.
        " ".join([*words, "-run :check"]),
        "blackbox =A:whitebox",
        "hierarchy -check -purge_lib",
        "delete t:$scopeinfo",
        "check",
    ]


def run_yosys(workspace: Workspace, name: str, script: Sequence[str]) -> None:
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
