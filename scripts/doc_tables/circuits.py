"""The tables of the baseline's areas and clocks, and the warnings about what it lacks."""

from collections.abc import Iterable, Sequence

from doc_tables.markdown import command, command_of, natural_order, table
from pqhw_catalog.catalog import Catalog
from pqhw_catalog.cell_libraries import DEFAULT_ASIC
from pqhw_catalog.kinds import WHOLE_SCHEME
from pqhw_catalog.result import Result
from pqhw_catalog.text import figure
from pqhw_db.results import StoredResult

_SHOWN = ("decaps", "sign", "mul", "sha3-256")
ROUTED = "ecp5-85"
ARTIX = "artix7-100"
_SIZES = {
    ROUTED: {"LUT": "lut", "BRAM": "bram", "LUT-eq": "total"},
    ARTIX: {"LUT": "lut", "FF": "ff", "BRAM": "bram", "slices": "slices", "eSlice": "total"},
    DEFAULT_ASIC: {"µm²": "um2", "memory bits": "memory_bits", "GE": "total"},
}
"""For each target with a clock, its table's headings of area and the fields that fill them."""


def complete_cores(catalog: Catalog, results: Sequence[StoredResult]) -> str:
    """Each complete core at its defaults and its first set, with a dagger on older figures."""

    def cell(result: StoredResult, text: str) -> str:
        return f"{text} †" if result.older else text

    rows = []
    for design in catalog.designs.values():
        subject = command(catalog, design.name, design.sets[0].name, {})
        own = [each for each in results if command_of(catalog, each.config) == subject]
        built = next((r for r in own if r.area and r.config.target in ("xc7", "xcup")), None)
        if not built or not built.area or built.processor or built.scope not in WHOLE_SCHEME:
            continue
        cycles = (built.operations[name].cycles for name in WHOLE_SCHEME[built.scope or ""])
        clocks = (
            cell(each, f"{each.timing.fmax_mhz:.0f}")
            for each in own
            if each.timing and each.config.target == ROUTED
        )
        counts = (cell(built, f"{count:,.0f}") for count in (*cycles, built.area.total))
        row = [f"{subject} `--target {built.config.target}`", *counts, next(clocks, "not routed")]
        rows.append((built.scope, row))
    headings = ("keygen", "encaps or sign", "decaps or verify", "eSlice", f"MHz on `{ROUTED}`")
    in_order = (row for _, row in sorted(rows))
    return table(("`pqhw run`", *(f">{each}" for each in headings)), in_order)


def clocked(catalog: Catalog, results: Iterable[StoredResult], target: str) -> str:
    """Each result with a clock on that target, with a dagger on older ones."""
    sizes = _SIZES[target]
    rows = []
    for result in results:
        config, area, timing = result.config, result.area, result.timing
        if not (area and timing) or config.target != target:
            continue
        subject = command_of(catalog, config)
        clock = f"{timing.fmax_mhz:.1f}"
        if timing.seeds > 1:
            subject += f" `--seeds {timing.seeds}`"
            clock += f" ({timing.fmax_min_mhz:.1f} to {timing.fmax_max_mhz:.1f})"
        name = next((n for n in _SHOWN if n in result.operations), next(iter(result.operations)))
        cost = result.operations[name]
        areas = (figure(getattr(area, field)) for field in sizes.values())
        cells = [*areas, clock, name, figure(cost.latency_us), figure(cost.at)]
        rows.append([f"{subject} †" if result.older else subject, *cells])
    rows.sort(
        key=lambda row: natural_order(row[0].replace("`", " ").split(" --seeds")[0].strip(" †"))
    )
    headings = (*(f">{each}" for each in sizes), ">MHz", "operation", ">µs", ">AT")
    return table(("`pqhw run`", *headings), rows)


def earlier_rtl(results: Iterable[StoredResult]) -> str:
    """A warning that names the designs whose figures are not those of today's RTL."""
    designs = {each.config.design for each in results if each.older}
    if not designs:
        return ""
    names = ", ".join(f"`{name}`" for name in sorted(designs))
    return (
        f"**Some figures are of earlier RTL:** {names}. These cores have changed, and their area\n"
        "and clock may be worse today. Each core's README has today's cycles. The tables of our\n"
        "own circuits mark such figures with a †, and `pqhw baseline --check` lists the entries.\n"
    )


def unmeasured(catalog: Catalog, results: Sequence[Result]) -> str:
    """Names the designs to which the baseline gives no clock on one of its targets."""
    sentences = []
    for target in _SIZES:
        have = {r.config.design for r in results if r.timing and r.config.target == target}
        if names := ", ".join(f"`{name}`" for name in sorted(catalog.designs.keys() - have)):
            sentences.append(f"**No clock on `{target}` in the baseline:** {names}.\n")
    return "".join(sentences)
