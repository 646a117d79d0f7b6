"""Many results, for a person to read."""

from collections.abc import Iterable
from typing import Any

from pqhw_catalog.choices import assignments
from pqhw_catalog.text import figure
from pqhw_cli.result_view import RESOURCES
from pqhw_cli.terminal import print_whole, printable, table


def params_text(config: dict[str, Any]) -> str:
    return " ".join(assignments(config["params"]))


def print_results(results: Iterable[dict[str, Any]]) -> None:
    results = list(results)
    areas = [result["area"] or {} for result in results]
    keys = [key for key in RESOURCES if any(area.get(key) is not None for area in areas)]
    numbers = ("cycles", *(RESOURCES[key] for key in keys), "area", "MHz", "us", "AT")
    view = table("design", "set", "params", "target", "operation", numbers=numbers)
    view.add_column("notes")
    for result, area in zip(results, areas, strict=True):
        config, timing = result["config"], result["timing"] or {}
        marks = ("bundled", "older", "does_not_fit")
        unit = f" {area['unit']}" if area else ""
        notes = [mark.replace("_", " ") for mark in marks if result.get(mark)]
        notes += ["before layout, and no memory in the area"] * bool(timing.get("pre_layout"))
        notes += filter(None, [result.get("caution")])
        notes += [f"revision {config['revision']}"] * bool(config["revision"])
        notes += result.get("labels") or filter(None, [config["label"]])
        for name, each in result["operations"].items():
            counts = map(figure, (each["cycles"], *map(area.get, keys)))
            times = map(figure, (timing.get("fmax_mhz"), each["latency_us"], each["at"]))
            values = (*counts, figure(area.get("total")) + unit, *times)
            subject = (config["design"], config["set"], params_text(config), config["target"], name)
            view.add_row(*subject, *values, printable("; ".join(notes)))
    print_whole(view)
