"""Exit statuses, and the error that carries one."""

from enum import IntEnum

_VERDICT_KINDS = ("mismatch", "hang", "compile", "does-not-fit")


class Status(IntEnum):
    SUCCESS = 0
    VERDICT = 1
    USAGE = 2
    NO_VERDICT = 3


class CommandError(Exception):
    def __init__(self, status: Status, message: str) -> None:
        super().__init__(message)
        self.status = status


def status_of(failure_kind: str) -> Status:
    return Status.VERDICT if failure_kind in _VERDICT_KINDS else Status.NO_VERDICT
