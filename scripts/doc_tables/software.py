"""The tables of designs with a processor, and of speed-ups over its software."""

from collections.abc import Iterable, Sequence

from doc_tables.markdown import command_of, natural_order, table
from pqhw_analysis.literature.library import bundled_rows
from pqhw_analysis.literature.row import Published
from pqhw_analysis.speedups import Speedup
from pqhw_catalog.catalog import Catalog
from pqhw_catalog.config import Config
from pqhw_catalog.kinds import WHOLE_SCHEME
from pqhw_catalog.result import Result
from pqhw_catalog.text import figure

_KEM = WHOLE_SCHEME["kem"]
_PRINTED_SPEEDUPS = {
    "ml-kem-512": (1.14, 1.30, 1.38),
    "ml-kem-768": (1.15, 1.25, 1.33),
    "ml-kem-1024": (1.14, 1.22, 1.28),
}
"""From Ras et al., "PHOENIX" (2025), who print no cycles of their ML-KEM software."""


def speedup_table(catalog: Catalog, speedups: Iterable[Speedup], *, of_cores: bool) -> str:
    """Those of the processor's accelerators or, at their defaults, of the complete cores."""
    published = bundled_rows()
    lines: dict[str, tuple[Config, dict[str, float]]] = {}
    for each in speedups:
        config = each.circuit.config
        subject = command_of(catalog, config)
        is_core = catalog.designs[config.design].manifest.processor is None
        if is_core == of_cores and not (is_core and " -p " in subject):
            lines.setdefault(subject, (config, {}))[1][each.operation] = each.speedup
    rows = []
    for subject, (config, ours) in lines.items():
        cells = [f"{ours[name]:,.{0 if of_cores else 2}f}" for name in _KEM]
        rows.append([subject, *cells, *([] if of_cores else [_phoenix_talk(config, published)])])
    headings = ("`pqhw run`", *(f">{name}" for name in _KEM), *([] if of_cores else ["published"]))
    return table(headings, rows)


def _phoenix_talk(config: Config, published: Sequence[Published]) -> str:
    """The speed-ups of Ras et al., for a configuration that is like their system."""
    params = config.params
    if params.get("accelerator") != "phoenix":
        return ""
    if config.set in _PRINTED_SPEEDUPS:
        return ", ".join(f"{each:.2f}" for each in _PRINTED_SPEEDUPS[config.set])
    if params["conversion"] != "host":
        return ""
    variant = "optimized" if params["key"] == "transformed" else "standard"
    cycles = {
        (row.kind, row.operation): row.cycles
        for row in published
        if (row.source, row.set) == ("ras2025", config.set)
        and row.config == f"multiplier=fafft variant={variant}"
    }
    pairs = ((cycles.get(("software", name)), cycles.get(("fpga", name))) for name in _KEM)
    return ", ".join(
        f"{alone / helped:.2f}" if alone and helped else "none" for alone, helped in pairs
    )


def processor_cycles(catalog: Catalog, results: Iterable[Result]) -> str:
    """The cycles of each configuration with a processor, and where those of `encaps` go."""
    rows = {}
    units: tuple[str, ...] = ()
    for result in (each for each in results if each.processor):
        config = result.config
        active = result.schedules["encaps"].units
        units = catalog.designs[config.design].manifest.units
        counts = [result.operations[name].cycles for name in _KEM]
        counts += [active[unit].active_cycles for unit in units]
        subject = command_of(catalog, config)
        rows[subject] = [subject, *(f"{count:,}" for count in counts)]
    headings = (*_KEM, *(f"encaps: {unit}" for unit in units))
    in_order = (
        rows[subject] for subject in sorted(rows, key=lambda s: natural_order(s.strip("`")))
    )
    return table(("`pqhw run`", *(f">{each}" for each in headings)), in_order)


def processor_areas(catalog: Catalog, results: Iterable[Result]) -> str:
    rows = []
    for result in results:
        config, area = result.config, result.area
        memory = result.processor.memory if result.processor else None
        if area and memory and config.target == "xc7":
            amounts = (area.lut, area.ff, area.bram, area.total, memory.bram, memory.total)
            subject = command_of(catalog, config)
            rows.append([subject, *map(figure, amounts)])
    headings = ("LUT", "FF", "BRAM", "eSlice", "memory: BRAM", "memory: eSlice")
    return table(("`pqhw run`", *(f">{each}" for each in headings)), rows)
