"""Many results, for a person to read."""

from collections.abc import Iterable
from typing import Any

from pqhw_catalog.choices import assignments
from pqhw_catalog.text import figure
from pqhw_cli.terminal import print_whole, printable, table


def params_text(config: dict[str, Any]) -> str:
    return " ".join(assignments(config["params"]))


def print_results(results: Iterable[dict[str, Any]]) -> None:
    numbers = ("cycles", "LUT", "FF", "BRAM", "DSP", "area", "MHz", "us", "AT")
    view = table("design", "set", "params", "target", "operation", numbers=numbers)
    view.add_column("notes")
    for result in results:
        config, area, timing = result["config"], result["area"] or {}, result["timing"] or {}
        marks = ("bundled", "older", "does_not_fit")
        notes = [mark.replace("_", " ") for mark in marks if result.get(mark)]
        notes += filter(None, [result.get("caution")])
        notes += [f"revision {config['revision']}"] * bool(config["revision"])
        notes += result.get("labels") or filter(None, [config["label"]])
        for name, each in result["operations"].items():
            resources = (area.get(key) for key in ("lut", "ff", "bram", "dsp", "total"))
            values = (
                each["cycles"],
                *resources,
                timing.get("fmax_mhz"),
                each["latency_us"],
                each["at"],
            )
            subject = (config["design"], config["set"], params_text(config), config["target"], name)
            view.add_row(*subject, *map(figure, values), printable("; ".join(notes)))
    print_whole(view)
