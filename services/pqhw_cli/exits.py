"""Exit statuses, and the error that carries one."""

from enum import IntEnum


class Status(IntEnum):
    SUCCESS = 0
    VERDICT = 1
    USAGE = 2
    NO_VERDICT = 3


class CommandError(Exception):
    """Ends the command with a message and an exit status."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(message)
        self.status = status


def status_of(failure_kind: str) -> Status:
    """The exit status for a job that failed in this way."""
    from pqhw_catalog.reports import VERDICT_KINDS  # Here, so that `pqhw --help` starts quickly.

    return Status.VERDICT if failure_kind in VERDICT_KINDS else Status.NO_VERDICT
