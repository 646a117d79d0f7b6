"""Results as CSV and LaTeX: one row for each measured operation. A label stays text in both."""

from collections.abc import Iterable, Iterator

from pqhw_api.cells import Cell, csv_line, latex_number, latex_text, no_formula
from pqhw_catalog.choices import assignments, spelled
from pqhw_db.results import StoredResult

_CONFIG = ("design", "scheme", "set", "level", "parallelism", "target", "until")
_COUNTS = ("cycles", "cycles_min", "cycles_max", "compute_cycles", "cycles_per_block")
_COSTS = ("latency_us", "gbps", "area_cycles", "at")
_AREA = ("lut", "ff", "bram", "dsp", "carry_bits")
_TIMING = ("fmax_mhz", "fmax_min_mhz", "fmax_max_mhz", "seeds")
_CSV_COLUMNS = (
    *("id", *_CONFIG, "params", "dsp_allowed", "label", "operation", *_COUNTS, *_AREA),
    *("area_total", "area_unit", *_TIMING, *_COSTS),
    *("derived_encaps_polymuls_cycles", "derived_decaps_polymuls_cycles"),
    *("verified", "netlist_verified", "does_not_fit", "older"),
    *("verilator", "yosys", "nextpnr", "rtl_fingerprint", "tools_fingerprint"),
)

_LATEX_TEXT = {"design": "Design", "set": "Set", "params": "Parameters", "target": "Target"}
_LATEX_TEXT |= {"operation": "Operation", "label": "Label", "area_unit": "Area unit"}
_LATEX_NUMBERS = {"cycles": "Cycles", "lut": "LUT", "ff": "FF", "bram": "BRAM", "dsp": "DSP"}
_LATEX_NUMBERS |= {"area_total": "Area", "fmax_mhz": "MHz", "latency_us": r"$\mu$s"}
_LATEX_NUMBERS |= {"at": r"Area $\times$ ms"}


def as_csv(results: Iterable[StoredResult]) -> Iterator[str]:
    yield csv_line(_CSV_COLUMNS)
    for result in results:
        label = "; ".join(map(no_formula, result.labels))
        yield "".join(csv_line(row[name] for name in _CSV_COLUMNS) for row in _rows(result, label))


def as_latex(results: Iterable[StoredResult]) -> Iterator[str]:
    yield "% Needs \\usepackage{booktabs}. A dagger marks a result of older RTL or tools.\n"
    yield f"\\begin{{tabular}}{{{'l' * len(_LATEX_TEXT)}{'r' * len(_LATEX_NUMBERS)}}}\n\\toprule\n"
    yield " & ".join([*_LATEX_TEXT.values(), *_LATEX_NUMBERS.values()]) + " \\\\\n\\midrule\n"
    for result in results:
        for row in _rows(result, "; ".join(result.labels)):
            row["params"] = " ".join([str(row["params"]), *_other_choices(result)]).strip()
            row["target"] = (
                f"{row['target']} (does not fit)" if result.does_not_fit else row["target"]
            )
            cells = [latex_text(row[name]) for name in _LATEX_TEXT]
            cells += [latex_number(row[name]) for name in _LATEX_NUMBERS]
            cells[0] += "$^\\dagger$" if result.older else ""
            yield " & ".join(cells) + " \\\\\n"
    yield "\\bottomrule\n\\end{tabular}\n"


def _other_choices(result: StoredResult) -> list[str]:
    config = result.config
    return ["dsp"] * config.dsp + [f"seeds={config.seeds}"] * (config.seeds > 1)


def _rows(result: StoredResult, label: str) -> Iterator[dict[str, Cell]]:
    config, area = result.config, result.area
    shared: dict[str, Cell] = {
        "id": result.id,
        **{name: getattr(config, name) for name in _CONFIG},
        "params": " ".join(assignments(config.params)),
        "dsp_allowed": spelled(config.dsp),
        "label": label,
        **{name: getattr(area, name, None) for name in _AREA},
        "area_total": area.total if area else None,
        "area_unit": area.unit if area else None,
        **{name: getattr(result.timing, name, None) for name in _TIMING},
        "verified": spelled(result.verified),
        "netlist_verified": result.verification.netlist,
        "does_not_fit": result.does_not_fit,
        "older": spelled(result.older),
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
