"""Runs every test call three times, each time on a core that powers up with other random values.

clean         no stalls, and no assertions, as in synthesis; the cycles are counted here
stalls        both streams stall at random, and what a core must ignore is noise
back-to-back  as before, but all input is on offer at once, and tready waits for tvalid
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from pqhw_catalog.requests import SimulateRequest
from pqhw_flow.errors import StepError
from pqhw_flow.simulate.build import Simulator
from pqhw_flow.simulate.compare import first_difference
from pqhw_flow.simulate.link import Count, HarnessLink, Traffic, open_link
from pqhw_flow.workspace import Workspace
from pqhw_models.draws import Draws
from pqhw_models.interface import Case, Link, Operation, Values
from pqhw_models.registry import MODELS

PASSES = ("clean", "stalls", "back-to-back")
_LONGEST_GAP = 40
_TRAILING_CYCLES = 200


@dataclass(frozen=True)
class Call:
    operation: Operation
    case: Case
    expected: Values


def make_calls(request: SimulateRequest) -> list[Call]:
    calls = []
    for operation in MODELS[request.model].offered(request.facts, request.params):
        for case in operation.cases(Draws(f"{request.set}/{operation.name}")):
            calls.append(Call(operation, case, operation.reference(case.inputs)))
    return calls


def run_passes(
    workspace: Workspace, simulator: Simulator, calls: list[Call], max_cycles: int
) -> list[Count]:
    """Returns the clean pass's count for each call. Raises `StepError` at the first fault."""
    start = partial(open_link, workspace, simulator, max_cycles=max_cycles)
    counts: list[Count] = []
    sent: list[_Packet] = []
    with start(Traffic(seed=1, assertions=False)) as link:
        for call in calls:
            counts.append(_clean_call(link, call, sent))
            workspace.note(f"{_title(call)}: right, {counts[-1].cycles} cycles")
        _check_silence(link, calls[-1], "clean")

    def stalls() -> None:
        with start(Traffic(seed=2, stalls=True)) as link:
            _run_with_gaps(link, calls)

    def back_to_back() -> None:
        with start(Traffic(seed=3, stalls=True, ready_waits_for_valid=True)) as link:
            _run_back_to_back(link, calls, sent)

    with ThreadPoolExecutor(workspace.settings.build_jobs) as pool:
        for outcome in [pool.submit(stalls), pool.submit(back_to_back)]:
            outcome.result()
    workspace.note(f"all {len(calls)} calls are right under stalls, and back to back")
    return counts


def _clean_call(link: HarnessLink, call: Call, sent: list["_Packet"]) -> Count:
    with _naming(call, "clean"):
        _check(call, _Recorder(link, sent))
        count = link.finish()
        if call.case.benchmark and not count.compute_cycles:
            raise StepError("mismatch", "busy_o never rose, so compute_cycles would be 0")
        return count


def _run_with_gaps(link: HarnessLink, calls: list[Call]) -> None:
    gaps = Draws("gaps").integers(len(calls), 0, _LONGEST_GAP)
    for call, gap in zip(calls, gaps, strict=True):
        with _naming(call, "stalls"):
            _check(call, link)
            link.finish()
            link.idle(gap)


def _run_back_to_back(link: HarnessLink, calls: list[Call], sent: list["_Packet"]) -> None:
    for packet in sent:
        link.send(packet.data, user=packet.user, beat_bytes=packet.beat_bytes)
    for call in calls:
        with _naming(call, "back-to-back"):
            _check(call, _AlreadySent(link))
    _check_silence(link, calls[-1], "back-to-back")


def _check(call: Call, link: Link) -> None:
    outputs = call.operation.drive(link, call.case.inputs)
    if difference := first_difference(outputs, call.expected):
        raise StepError("mismatch", difference)


def _check_silence(link: HarnessLink, last: Call, name: str) -> None:
    with _naming(last, name):
        link.finish()
        link.idle(_TRAILING_CYCLES)


def _title(call: Call) -> str:
    return f'{call.operation.name}, call "{call.case.name}"'


@contextmanager
def _naming(call: Call, name: str) -> Iterator[None]:
    try:
        yield
    except StepError as error:
        if error.failure.kind not in ("mismatch", "hang"):
            raise
        raise StepError(error.failure.kind, f"{_title(call)}, {name} pass: {error}") from None


@dataclass(frozen=True)
class _Packet:
    data: bytes
    user: int
    beat_bytes: int | None


@dataclass
class _Recorder:
    link: Link
    sent: list[_Packet]

    def send(self, data: bytes, *, user: int = 0, beat_bytes: int | None = None) -> None:
        self.sent.append(_Packet(data, user, beat_bytes))
        self.link.send(data, user=user, beat_bytes=beat_bytes)

    def receive(self, length: int) -> bytes:
        return self.link.receive(length)


@dataclass
class _AlreadySent:
    link: Link

    def send(self, data: bytes, *, user: int = 0, beat_bytes: int | None = None) -> None:
        """The packet is in the harness's queue already."""

    def receive(self, length: int) -> bytes:
        return self.link.receive(length)
