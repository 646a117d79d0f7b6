"""Driving a whole core beat by beat, for traffic that a driver's packets cannot express."""

import random
from dataclasses import dataclass

_MOST_CYCLES = 50_000


@dataclass(frozen=True)
class Beat:
    data: int
    keep: int
    last: bool
    user: int


def beats_of(data, user, beat_bytes=8):
    """One well-formed packet."""
    parts = [data[start : start + beat_bytes] for start in range(0, len(data) or 1, beat_bytes)]
    return [
        Beat(int.from_bytes(part, "little"), 2 ** len(part) - 1, number == len(parts), user)
        for number, part in enumerate(parts, 1)
    ]


def exchange(core, beats, count, stalls=0.0, seed=1):
    """Offers the beats to a `Unit` back to back, and returns its next `count` output packets.

    Fails if `m_axis_tdata` ever shows a byte that is not being sent.
    """
    chance, waiting, packets, offered = random.Random(seed), list(beats), [b""], False
    for _ in range(_MOST_CYCLES):
        if not waiting and len(packets) > count:
            core["s_axis_tvalid"] = 0
            return packets[:-1]
        offered = bool(waiting) and (offered or chance.random() >= stalls)
        accepted = chance.random() >= stalls
        core.set(s_axis_tvalid=offered, m_axis_tready=accepted)
        if offered:
            beat = waiting[0]
            core.set(s_axis_tdata=beat.data, s_axis_tkeep=beat.keep)
            core.set(s_axis_tlast=beat.last, s_axis_tuser=beat.user)
        valid = core["m_axis_tvalid"]
        sent_bytes = core["m_axis_tkeep"].bit_count() if valid else 0
        assert core["m_axis_tdata"] >> 8 * sent_bytes == 0
        if valid and accepted:
            packets[-1] += core["m_axis_tdata"].to_bytes(sent_bytes, "little")
            if core["m_axis_tlast"]:
                packets.append(b"")
        if offered and core["s_axis_tready"]:
            waiting.pop(0)
            offered = False
        core.tick()
    raise AssertionError(f"{len(waiting)} beats still wait, after {len(packets) - 1} packets out")
