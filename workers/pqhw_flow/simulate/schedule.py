"""Where a call's cycles go: when each stream moved a beat, and when each unit was busy."""

import numpy as np
from numpy.typing import NDArray

from pqhw_catalog.reports import Activity, Span
from pqhw_flow.simulate.link import Count

_MOST_SPANS = 48
_STREAMS = 2


def activities(count: Count, units: int) -> tuple[Activity, ...]:
    """The input stream, the output stream, then each bit of `busy_o`."""
    changes = np.frombuffer(count.changes, "<u8").reshape(-1, 2).astype(np.int64)
    cycles = np.append(changes[:, 0], count.cycles)
    return tuple(_activity(cycles, changes[:, 1] >> bit & 1) for bit in range(_STREAMS + units))


def _activity(cycles: NDArray[np.int64], levels: NDArray[np.int64]) -> Activity:
    """Only the longest pauses part the spans, so that a long call stays a small record."""
    edges = cycles[np.flatnonzero(np.diff(levels, prepend=0, append=0))]
    starts, ends = edges[::2], edges[1::2]
    if not len(starts):
        return Activity(active_cycles=0, spans=())
    longest_pauses = np.argsort(ends[:-1] - starts[1:], kind="stable")[: _MOST_SPANS - 1]
    firsts = np.append(0, np.sort(longest_pauses) + 1)
    lasts = np.append(firsts[1:], len(starts)) - 1
    active = np.add.reduceat(ends - starts, firsts)
    spans: list[Span] = np.column_stack((starts[firsts], ends[lasts], active)).tolist()
    return Activity(active_cycles=int(active.sum()), spans=tuple(spans))
