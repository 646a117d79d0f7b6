"""Names the fault behind a failed simulation, if the RTL has one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pqhw_catalog.requests import Circuit
from pqhw_flow.errors import StepError
from pqhw_flow.frontend.data_files import NO_SUCH_FILE
from pqhw_flow.workspace import Workspace
from pqhw_flow.yosys.faults import FaultError, check_circuit


@contextmanager
def naming_faults(workspace: Workspace, circuit: Circuit, files: Sequence[str]) -> Iterator[None]:
    """Adds the circuit's faults to a wrong output or a hang, as the likely cause.

    Synthesis checks for them anyway, but a failed simulation ends the job before that.
    """
    try:
        yield
    except StepError as error:
        if error.failure.kind not in ("mismatch", "hang"):
            raise
        # Whoever shows the end of the log stops at this line, before the output of the check.
        workspace.note(f"{error.failure.kind}: the RTL is checked for faults that could cause it")
        try:
            check_circuit(workspace, circuit, files)
        except StepError as fault:
            if isinstance(fault, FaultError) or NO_SUCH_FILE in str(fault):
                raise StepError(error.failure.kind, f"{fault}\n{error}") from None
        raise
