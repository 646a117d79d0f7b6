"""Many results, for a person to read."""

from collections.abc import Iterable
from typing import Any

from pqhw_catalog.choices import spelled
from pqhw_cli.terminal import figure, out, printable, table


def params_text(config: dict[str, Any]) -> str:
    return " ".join(f"{name}={spelled(value)}" for name, value in config["params"].items())


def print_results(results: Iterable[dict[str, Any]]) -> None:
    numbers = ("cycles", "LUT", "FF", "BRAM", "DSP", "area", "MHz", "us", "AT")
    view = table("design", "set", "params", "target", "operation", numbers=numbers)
    view.add_column("notes")
    for result in results:
        config, area, timing = result["config"], result["area"] or {}, result["timing"] or {}
        marks = ("bundled", "older", "does_not_fit")
        notes = [mark.replace("_", " ") for mark in marks if result.get(mark)]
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
    # Wrapped by the terminal rather than squeezed, so that no figure is cut.
    view.width = out.measure(view, options=out.options.update_width(1000)).maximum
    out.print(view, crop=False)
