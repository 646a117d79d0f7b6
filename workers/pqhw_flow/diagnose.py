"""Finds out why Yosys could not read a circuit.

A synthesis runs quietly, since its whole log would pass the size limit. That also hides what its
SystemVerilog front end says, so after a refusal the sources are read once more, aloud.
"""

from pqhw_catalog.requests import Circuit
from pqhw_flow.errors import StepError
from pqhw_flow.synthesize.yosys import read_command
from pqhw_flow.workspace import Workspace

_UNEXPLAINED = "see full log"
_MOST_LINES = 5


def explained(
    error: StepError, workspace: Workspace, circuit: Circuit, files: list[str]
) -> StepError:
    if error.failure.kind != "compile" or _UNEXPLAINED not in error.failure.message:
        return error
    _, output = workspace.run("yosys", ["-Q", "-p", read_command(circuit, files)])
    lines = [line.removeprefix("rtl/") for line in output.splitlines() if "error: " in line]
    return StepError("compile", "Yosys: " + "\n".join(lines[:_MOST_LINES])) if lines else error
