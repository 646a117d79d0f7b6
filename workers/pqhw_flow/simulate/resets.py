"""The `reset` pass: one cycle of reset in mid-call. The same call must then be right."""

from pqhw_flow.simulate.calls import CountedCall, first_of_each_operation
from pqhw_flow.simulate.link import Count, Traffic
from pqhw_flow.simulate.malformed import SLOW_CYCLES
from pqhw_flow.simulate.rig import Rig
from pqhw_flow.simulate.schedule import activities
from pqhw_models.draws import Draws

PASS = "reset"
_SILENT_CYCLES = 64
_DRAWN_MOMENTS = 2


def check_resets(rig: Rig, counted: list[CountedCall]) -> int:
    """Returns the number of resets. Raises `StepError` unless the core recovers from each."""
    resets = 0
    with rig.start(Traffic(seed=6)) as link:
        for each in first_of_each_operation(counted):
            for cycle in _moments(each.count, Draws(f"resets/{each.call.operation.name}")):
                title = f"{each.call.title} after a reset in its cycle {cycle}"
                with rig.checking(link, title, PASS):
                    link.send_all(each.count.packets)
                    link.interrupt(cycle)
                    # In turn, the core must stay silent, and must take a call at once.
                    link.idle(_SILENT_CYCLES if resets % 2 else 0)
                    each.call.check(link)
                    link.finish()
                resets += 1
    rig.workspace.note(f"the core recovers from {resets} resets in mid-call")
    return resets


def _moments(count: Count, draws: Draws) -> list[int]:
    """The middles of the input and of the output, and for a quick call some cycles at random."""
    streams = (each.spans for each in activities(count, units=0) if each.spans)
    middles = {(spans[0][0] + spans[-1][1]) // 2 for spans in streams}
    drawn = draws.integers(0 if count.cycles > SLOW_CYCLES else _DRAWN_MOMENTS, 1, count.cycles)
    return sorted({*middles, count.cycles // 2, *drawn} - {0})
