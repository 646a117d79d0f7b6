"""Results as files. CSV and LaTeX have a row for each operation, and keep a label text."""

from collections.abc import Iterable, Iterator

from pqhw_analysis.exports.cells import Cell, csv_line, latex_number, latex_text, no_formula
from pqhw_catalog.choices import assignments, format_value
from pqhw_db.results import StoredResult

_CONFIG = ("design", "scheme", "set", "level", "parallelism", "target", "until", "revision")
_COUNTS = ("cycles", "cycles_min", "cycles_max", "compute_cycles", "bus_cycles", "cycles_per_block")
_COSTS = ("latency_us", "gbps", "area_cycles", "at")
_AREA = ("lut", "ff", "bram", "dsp", "carry_bits")
_ASIC_AREA = ("um2", "memory_bits", "library")
_TIMING = ("fmax_mhz", "fmax_min_mhz", "fmax_max_mhz", "seeds")
_CSV_COLUMNS = (
    *("id", *_CONFIG, "params", "dsp_allowed", "label", "operation", *_COUNTS, *_AREA),
    *("area_total", "area_unit", "sec", *_TIMING, *_COSTS),
    *("derived_encaps_polymuls_cycles", "derived_decaps_polymuls_cycles"),
    *("verified", "netlist_verified", "does_not_fit", "older", "bundled", "scope", "caution"),
    *("verilator", "yosys", "nextpnr", "rtl_fingerprint", "tools_fingerprint"),
    *(*_ASIC_AREA, "pre_layout"),
)

_LATEX_TEXT = {"design": "Design", "set": "Set", "params": "Parameters", "target": "Target"}
_LATEX_TEXT |= {"operation": "Operation", "label": "Label", "area_unit": "Area unit"}
_LATEX_NUMBERS = {"cycles": "Cycles", "lut": "LUT", "ff": "FF", "bram": "BRAM", "dsp": "DSP"}
_LATEX_NUMBERS |= {"um2": r"$\mu$m$^2$", "memory_bits": "Memory bits"}
_LATEX_NUMBERS |= {"area_total": "Area", "fmax_mhz": "MHz", "latency_us": r"$\mu$s"}
_LATEX_NUMBERS |= {"at": r"Area $\times$ ms", "area_cycles": r"Area $\times$ cycles"}
_LATEX_SHARED = ("operation", "target", "area_unit")
_OLDER = "the RTL or the tools have changed since"
_PRE_LAYOUT = "the clock is before layout, and the memories are not in the area"


def as_json(results: Iterable[StoredResult]) -> Iterator[str]:
    yield "["
    for place, result in enumerate(results):
        yield f"{',' if place else ''}\n{result.model_dump_json()}"
    yield "\n]\n"


def as_csv(results: Iterable[StoredResult]) -> Iterator[str]:
    yield csv_line(_CSV_COLUMNS)
    for result in results:
        label = "; ".join(map(no_formula, result.labels))
        yield "".join(csv_line(row[name] for name in _CSV_COLUMNS) for row in _rows(result, label))


def as_latex(results: Iterable[StoredResult]) -> Iterator[str]:
    """As narrow as can be: no empty column, and what all rows share is said once, underneath."""
    notes: dict[str, str] = {}
    rows = [row for result in results for row in _latex_rows(result, notes)]
    shared = [name for name in _LATEX_SHARED if len({row[name] for row in rows}) == 1]
    filled = {name for row in rows for name, cell in row.items() if cell not in ("", "--")}
    if all(row["at"] != "--" or row["area_cycles"] == "--" for row in rows):
        filled.discard("area_cycles")
    headings = _LATEX_TEXT | _LATEX_NUMBERS
    names = [name for name in headings if name in filled - set(shared) or not rows]
    said = "; ".join(f"{headings[name]}: {rows[0][name]}" for name in shared if name in filled)

    alignment = "".join("l" if name in _LATEX_TEXT else "r" for name in names)
    yield f"% Needs \\usepackage{{booktabs}}.\n\\begin{{tabular}}{{{alignment}}}\n\\toprule\n"
    yield " & ".join(headings[name] for name in names) + " \\\\\n\\midrule\n"
    for row in rows:
        yield " & ".join(row[name] for name in names) + " \\\\\n"
    yield "\\bottomrule\n"
    for note in filter(None, [said, *(f"{mark} {text}" for text, mark in notes.items())]):
        yield f"\\multicolumn{{{len(names)}}}{{l}}{{\\footnotesize {note}.}} \\\\\n"
    yield "\\end{tabular}\n"


def _latex_rows(result: StoredResult, notes: dict[str, str]) -> Iterator[dict[str, str]]:
    """Adds each footnote that it needs to `notes`, which maps a text to its mark."""
    marks = {_OLDER: r"$^\dagger$"} if result.older else {}
    marks |= {latex_text(result.caution): r"$^\ddagger$"} if result.caution else {}
    if result.area and result.area.library:
        marks[latex_text(f"{result.config.target} is {result.area.library}; {_PRE_LAYOUT}")] = (
            "$^*$"
        )
    notes |= marks
    for row in _rows(result, "; ".join(result.labels)):
        row["params"] = " ".join([str(row["params"]), *_other_choices(result)]).strip()
        row["target"] = f"{row['target']}{' (does not fit)' if result.does_not_fit else ''}"
        cells = {name: latex_text(row[name]) for name in _LATEX_TEXT}
        cells["design"] += "".join(marks.values())
        yield cells | {name: latex_number(row[name]) for name in _LATEX_NUMBERS}


def _other_choices(result: StoredResult) -> list[str]:
    config = result.config
    choices = ["dsp"] * config.dsp + [f"seeds={config.seeds}"] * (config.seeds > 1)
    return choices + [f"revision={config.revision}"] * bool(config.revision)


def _rows(result: StoredResult, label: str) -> Iterator[dict[str, Cell]]:
    config, area = result.config, result.area
    shared: dict[str, Cell] = {
        "id": result.id,
        **{name: getattr(config, name) for name in _CONFIG},
        "params": " ".join(assignments(config.params)),
        "dsp_allowed": format_value(config.dsp),
        "label": label,
        **{name: getattr(area, name, None) for name in _AREA + _ASIC_AREA},
        "area_total": area.total if area else None,
        "area_unit": area.unit if area else None,
        "sec": area.sec if area else None,
        **{name: getattr(result.timing, name, None) for name in _TIMING},
        "pre_layout": format_value(result.timing.pre_layout) if result.timing else None,
        "verified": format_value(result.verified),
        "netlist_verified": result.verification.netlist,
        "does_not_fit": result.does_not_fit,
        "older": format_value(result.older),
        "bundled": format_value(result.bundled),
        "scope": result.scope,
        "caution": result.caution,
        **dict(result.tools),
        "rtl_fingerprint": result.fingerprints.rtl,
        "tools_fingerprint": result.fingerprints.tools,
    }
    for operation, figures in result.operations.items():
        row = shared | {"operation": operation} | {k: getattr(figures, k) for k in _COUNTS + _COSTS}
        for step in ("encaps", "decaps"):
            derived = result.derived.get(f"{step}-polymuls") if operation == "mul" else None
            row[f"derived_{step}_polymuls_cycles"] = derived.cycles if derived else None
        yield row


WRITERS = {"csv": as_csv, "json": as_json, "latex": as_latex}
