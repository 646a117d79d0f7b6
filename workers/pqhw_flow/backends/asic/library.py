"""What measuring needs of a cell library: areas, loads and delay tables."""

import re
from bisect import bisect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pqhw_catalog.record import digest_bytes
from pqhw_flow.backends.asic.syntax import Group, LibertyError, parse

RISE, FALL = EDGES = (0, 1)
_EDGE_NAMES = ("rise", "fall")
_CAUSES = {"positive_unate": ((RISE,), (FALL,)), "negative_unate": ((FALL,), (RISE,))}
_NANOSECONDS = {"ps": 1e-3, "ns": 1.0}
_FEMTOFARADS = {"ff": 1.0, "pf": 1e3}
_SLEWS = ("input_net_transition", "constrained_pin_transition")
_NAND2 = re.compile(r"!\(\w+[&* ]+\w+\)|!\w+ *[|+] *!\w+")


@dataclass(frozen=True)
class Table:
    """A Liberty table, over a slew and the load (or, for a setup time, the clock's slew)."""

    slews: list[float]
    others: list[float]
    rows: list[list[float]]

    def at(self, slew: float, other: float) -> float:
        """The value at a point, by linear interpolation or extrapolation."""
        top, bottom, down = _segment(self.slews, slew)
        left, right, across = _segment(self.others, other)
        first, second = self.rows[top], self.rows[bottom]
        upper = first[left] + across * (first[right] - first[left])
        lower = second[left] + across * (second[right] - second[left])
        return upper + down * (lower - upper)


@dataclass(frozen=True)
class Arc:
    """The delay to one edge of an output, from any of the edges `causes` on the pin `source`."""

    source: str
    causes: tuple[int, ...]
    edge: int
    delay: Table
    slew: Table


@dataclass(frozen=True)
class Cell:
    name: str
    area: float
    loads: dict[str, tuple[float, ...]]
    """Of each input, for each edge."""
    arcs: dict[str, list[Arc]]
    """Of each output."""
    setups: dict[str, list[tuple[int, Table]]]
    clock: str | None
    """The pin whose rising edge clocks a flip-flop."""


@dataclass(frozen=True)
class Library:
    title: str
    """Its own name, and the start of its text's digest."""
    cells: dict[str, Cell]
    nand2: Cell
    buffer: Cell
    flip_flop: Cell
    """Each is the smallest of its kind."""
    nanoseconds: float
    femtofarads: float
    """In the library's units of time and of capacitance."""


def read_library(text: str) -> Library:
    """Parses a Liberty file. Raises `LibertyError` if it cannot be measured with."""
    library = parse(text)
    templates = {group.names[0]: group for group in library.each("lu_table_template")}
    usable = [group for group in library.each("cell") if group.text("dont_use") != "true"]
    try:
        cells = {group.names[0]: _cell(group, templates) for group in usable}
        nanoseconds = _unit(library.text("time_unit", "1ns"), _NANOSECONDS)
        femtofarads = _unit(library.text("capacitive_load_unit", "1 pf"), _FEMTOFARADS)
    except (ValueError, KeyError, IndexError) as error:
        raise LibertyError(f"a unit, an area or a table is malformed ({error})") from None

    def smallest(kind: str) -> Cell:
        found = [cells[group.names[0]] for group in usable if _kind(group) == kind]
        found = [cell for cell in found if cell.area > 0 and any(cell.arcs.values())]
        if not found:
            raise LibertyError(f"it has no {kind} with an area and delay tables")
        return min(found, key=lambda cell: (cell.area, cell.name))

    nand2, buffer, flip_flop = map(smallest, ("two-input NAND", "buffer", "plain flip-flop"))
    title = f"{''.join(library.names)[:60]} {digest_bytes(text.encode())[:8]}"
    return Library(title, cells, nand2, buffer, flip_flop, nanoseconds, femtofarads)


def _pins(cell: Group, direction: str) -> dict[str, Group]:
    pins = (pin for pin in cell.each("pin") if pin.text("direction") == direction)
    return {name: pin for pin in pins for name in pin.names}


def _clock(cell: Group) -> str | None:
    clocks = (ff.text("clocked_on").strip("()") for ff in cell.each("ff"))
    return next((pin for pin in clocks if pin in _pins(cell, "input")), None)


def _kind(cell: Group) -> str | None:
    inputs, outputs = _pins(cell, "input"), [*_pins(cell, "output").values()]
    if _clock(cell):
        return "plain flip-flop" if len(inputs) == 2 else None
    if len(outputs) != 1 or "three_state" in outputs[0].attributes:
        return None
    function = re.sub(r"\((!?\w+)\)", r"\1", outputs[0].text("function"))
    if function.startswith("(") and function.endswith(")"):
        function = function[1:-1]
    if [function] == [*inputs]:
        return "buffer"
    return "two-input NAND" if len(inputs) == 2 and _NAND2.fullmatch(function) else None


def _cell(cell: Group, templates: Mapping[str, Group]) -> Cell:
    def tables(timing: Group, *kinds: str) -> Iterator[tuple[int, list[Table]]]:
        for edge, word in zip(EDGES, _EDGE_NAMES, strict=True):
            groups = [group for kind in kinds for group in timing.each(kind.format(word))]
            if len(groups) == len(kinds):
                yield edge, [_table(group, templates) for group in groups]

    def timings(pin: Group, *starts: str) -> Iterator[Group]:
        every = pin.each("timing")
        return (t for t in every if t.text("timing_type", "combinational").startswith(starts))

    inputs = _pins(cell, "input")
    return Cell(
        name=cell.names[0],
        area=float(cell.text("area", "0")),
        loads={
            name: tuple(
                float(pin.text(f"{word}_capacitance", pin.text("capacitance", "0")))
                for word in _EDGE_NAMES
            )
            for name, pin in inputs.items()
        },
        arcs={
            name: [
                Arc(source, _CAUSES.get(t.text("timing_sense"), (EDGES, EDGES))[edge], edge, *found)
                for t in timings(pin, "combinational", "rising_edge")
                for source in t.text("related_pin").split()
                for edge, found in tables(t, "cell_{}", "{}_transition")
            ]
            for name, pin in _pins(cell, "output").items()
        },
        setups={
            name: [
                (edge, table)
                for timing in timings(pin, "setup_rising")
                for edge, (table,) in tables(timing, "{}_constraint")
            ]
            for name, pin in inputs.items()
        },
        clock=_clock(cell),
    )


def _table(table: Group, templates: Mapping[str, Group]) -> Table:
    template = templates.get(table.names[0], Group("scalar", []))
    first, second = (
        _numbers(table.text(name, template.text(name, "0"))) for name in ("index_1", "index_2")
    )
    values = _numbers(table.text("values"))
    if len(values) != len(first) * len(second):
        raise ValueError(f"{len(values)} values in a table of {len(first)} by {len(second)}")
    if template.text("variable_1") in _SLEWS:
        size = len(second)
        return Table(first, second, [values[i : i + size] for i in range(0, len(values), size)])
    return Table(second, first, [values[i :: len(second)] for i in range(len(second))])


def _segment(points: list[float], value: float) -> tuple[int, int, float]:
    """The two entries to read between, and how far from the first to the second `value` is."""
    if len(points) == 1:
        return 0, 0, 0.0
    after = bisect(points, value, 1, len(points) - 1)
    return after - 1, after, (value - points[after - 1]) / (points[after] - points[after - 1])


def _numbers(text: str) -> list[float]:
    return [float(word) for word in re.findall(r"[^\s,\\]+", text)]


def _unit(text: str, units: Mapping[str, float]) -> float:
    return float(text[:-2]) * units[text[-2:].lower()]
