"""Starts child processes, restarts those that exit, and stops them all at the end."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from types import TracebackType
from typing import Any, NoReturn, Self

import structlog

from pqhw_flow.folders import SetupError

_PR_SET_PDEATHSIG = 1
_POLL_SECONDS = 0.05
_STOP_SECONDS = 15
_START_SECONDS = 300
_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 30

_libc = ctypes.CDLL(None)
_log = structlog.get_logger()


@dataclass
class Child:
    """A process that a `Supervisor` keeps running."""

    name: str
    argv: Sequence[str]
    env: Mapping[str, str] | None = None
    stop_signal: signal.Signals = signal.SIGTERM
    log: Path | None = None
    """The file for its output. By default, that goes to the supervisor's standard error."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """More arguments for `Popen`."""
    process: "subprocess.Popen[bytes] | None" = None
    _started_at: float = 0
    _restart_at: float | None = None
    _pause: float = _FIRST_PAUSE

    def start(self) -> None:
        """Starts the process in its own session, so that Ctrl-C reaches only the supervisor."""
        with ExitStack() as files:
            output = files.enter_context(self.log.open("ab")) if self.log else sys.stderr
            self.process = subprocess.Popen(
                self.argv,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                preexec_fn=lambda: _libc.prctl(_PR_SET_PDEATHSIG, self.stop_signal),
                **self.options,
            )
        self._started_at, self._restart_at = time.monotonic(), None

    def has_ended(self) -> bool:
        return self.process is None or self.process.poll() is not None

    def restart_if_ended(self) -> None:
        """Restarts the process after a pause, which doubles while it keeps exiting early."""
        now = time.monotonic()
        if self._restart_at is not None:
            if now >= self._restart_at:
                self.start()
        elif self.process and self.has_ended():
            exited_early = now - self._started_at < _LONGEST_PAUSE
            self._pause = min(2 * self._pause, _LONGEST_PAUSE) if exited_early else _FIRST_PAUSE
            self._restart_at = now + self._pause
            _log.warning("restarting a process", name=self.name, status=self.process.returncode)

    def exit_message(self) -> str:
        """Says that the process did not start, with the end of its log."""
        tail = self.log.read_text(errors="replace").splitlines()[-8:] if self.log else []
        return "\n".join([f"{self.name} did not start", *tail])


class Supervisor:
    """Starts children in groups, called tiers, and stops the tiers in reverse order.

    If the supervisor's process is killed, the kernel stops the children.
    """

    def __init__(self) -> None:
        self._tiers: list[Sequence[Child]] = []

    def __enter__(self) -> Self:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.default_int_handler)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As under nohup.
            signal.signal(signal.SIGHUP, signal.default_int_handler)
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        numbers = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
        handlers = {number: signal.signal(number, signal.SIG_IGN) for number in numbers}
        for tier in reversed(self._tiers):
            _stop(tier)
        for number, handler in handlers.items():
            signal.signal(number, handler)

    def start(self, *tier: Child, until: Callable[[], bool] = lambda: True) -> None:
        """Starts a tier, and waits for `until`. Raises `SetupError` if a child exits first."""
        self._tiers.append(tier)
        for child in tier:
            child.start()
        deadline = time.monotonic() + _START_SECONDS
        while not until():
            for child in tier:
                if child.has_ended() or time.monotonic() > deadline:
                    raise SetupError(child.exit_message())
            time.sleep(_POLL_SECONDS)

    def watch(self) -> NoReturn:
        """Restarts children that exit, until interrupted."""
        while True:
            for tier in self._tiers:
                for child in tier:
                    child.restart_if_ended()
            time.sleep(4 * _POLL_SECONDS)


def _stop(tier: Sequence[Child]) -> None:
    running = [(child, child.process) for child in tier if child.process and not child.has_ended()]
    for child, process in running:
        process.send_signal(child.stop_signal)
        process.send_signal(signal.SIGCONT)
    deadline = time.monotonic() + _STOP_SECONDS
    for _, process in running:
        try:
            process.wait(max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
