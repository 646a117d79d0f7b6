"""Static timing of a netlist of library cells, with an ideal clock and no wires.

ABC's own figure covers only the logic between flip-flops. This one adds their delay under their
real load, and their setup time.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from math import inf

from pqhw_flow.backends.asic.library import EDGES, Cell
from pqhw_flow.errors import StepError

Net = int
_Event = tuple[Net, int]
"""A net, and an edge on it."""


@dataclass(frozen=True)
class Instance:
    name: str
    cell: Cell
    nets: dict[str, Net]
    """By pin, without those tied to a constant."""


@dataclass(frozen=True)
class TimingPath:
    period: float
    """In the library's unit of time."""
    start: Instance
    nets: list[Net]
    end: Instance


def slowest_path(instances: Sequence[Instance]) -> TimingPath:
    """The path between two flip-flops that sets the clock period."""
    drivers = {net: (each, pin) for each in instances for pin, net in _outputs(each)}
    loads: dict[_Event, float] = defaultdict(float)
    for each in instances:
        for pin, net in _inputs(each):
            for edge in EDGES:
                loads[net, edge] += each.cell.loads[pin][edge]

    arrivals: dict[_Event, float] = {}
    slews: dict[_Event, float] = {}
    causes: dict[_Event, _Event | None] = {}
    for net in _in_order(drivers):
        driver, pin = drivers[net]
        for arc in driver.cell.arcs[pin]:
            event, source = (net, arc.edge), driver.nets.get(arc.source, -1)
            earlier = [(source, edge) for edge in arc.causes if (source, edge) in arrivals]
            for cause in [None] if driver.cell.clock else earlier:
                time, slew = (arrivals[cause], slews[cause]) if cause else (0.0, 0.0)
                time += arc.delay.at(slew, loads[event])
                slews[event] = max(slews.get(event, 0.0), arc.slew.at(slew, loads[event]))
                if time > arrivals.get(event, -inf):
                    arrivals[event], causes[event] = time, cause

    ends = (
        (arrivals[net, edge] + setup.at(slews[net, edge], 0.0), (net, edge), each)
        for each in instances
        for pin, net in _inputs(each)
        for edge, setup in each.cell.setups[pin]
        if (net, edge) in arrivals
    )
    period, last, end = max(ends, key=lambda found: found[0])
    events = [last]
    while before := causes[events[-1]]:
        events.append(before)
    nets = [net for net, _ in reversed(events)]
    return TimingPath(period, drivers[nets[0]][0], nets, end)


def _inputs(instance: Instance) -> Iterator[tuple[str, Net]]:
    return ((pin, net) for pin, net in instance.nets.items() if pin in instance.cell.loads)


def _outputs(instance: Instance) -> Iterator[tuple[str, Net]]:
    return ((pin, net) for pin, net in instance.nets.items() if pin in instance.cell.arcs)


def _in_order(drivers: dict[Net, tuple[Instance, str]]) -> list[Net]:
    """The nets, each after those that it depends on."""
    needs = {
        net: [] if driver.cell.clock else [n for _, n in _inputs(driver) if n in drivers]
        for net, (driver, _) in drivers.items()
    }
    try:
        return list(TopologicalSorter(needs).static_order())
    except CycleError:
        raise StepError("compile", "the netlist has a loop with no register in it") from None
