"""Says what to do about those of Yosys's refusals whose own words do not."""

from pqhw_flow.frontend.data_files import NO_SUCH_FILE, UNKNOWN_NAMES
from pqhw_flow.workspace import Workspace

_INTERFACE_AT_TOP = "has unconnected interface port"
_NO_PLACE = ":0:0: error: unsynthesizable feature"


def with_advice(workspace: Workspace, message: str) -> str:
    """The message, and a line of advice if there is one for it."""
    if _INTERFACE_AT_TOP in message:
        return (
            f"{message}\nAn interface takes its widths from the module above. Make the top a module"
            " with plain ports, which declares the interfaces and connects them to this one."
        )
    if NO_SUCH_FILE in message:
        names = workspace.path / UNKNOWN_NAMES
        return (
            f"{message}\nThat $readmem names a file which the design does not have. Add the file,"
            " or an empty one if the memory needs no initial values."
        ) + (names.read_text("utf-8") if names.exists() else "")
    if _NO_PLACE in message:
        return (
            f"{message}\nAn always block has an illegal expression in a branch that constants rule"
            " out, such as the part-select [W-1:0] with W = 0. Yosys does not say where. To find"
            " the module, try each as the top."
        )
    return message
