"""The text of a new design's `design.toml`."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pqhw_catalog.sets import ParameterSet

_MAX_CYCLES = 1_000_000


@dataclass(frozen=True)
class Checks:
    """What a design is to be verified against."""

    model: str
    sets: Sequence[ParameterSet]
    is_whole_model: bool
    """Whether those are all the sets that the model checks."""


def common_keys(
    title: str,
    top: str,
    sources: Sequence[str],
    include_dirs: Sequence[str],
    defines: Mapping[str, str],
) -> list[str]:
    """The lines that every design has."""
    lines = [f"title = {_toml(title)}", f"top = {_toml(top)}"]
    lines += ["sources = [", *(f"  {_toml(path)}," for path in sources), "]"]
    if include_dirs:
        lines.append(f"include_dirs = {_toml(include_dirs)}")
    if defines:
        macros = ", ".join(f"{name} = {_toml(text)}" for name, text in defines.items())
        lines.append(f"defines = {{ {macros} }}")
    return lines


def keys_with_model(checks: Checks) -> list[str]:
    """The lines of a design that is verified, and measured without its adapter."""
    schemes = list(dict.fromkeys(each.scheme for each in checks.sets))
    sets = [f"sets = {_toml([checks.sets[0].name])}"]
    if checks.is_whole_model:
        sets = [f"schemes = {_toml(schemes)}", f"# {sets[0]} # If it serves only some of theirs."]
    return [
        'core = "u_core" # Area and clock are this instance\'s.',
        f"model = {_toml(checks.model)}",
        *sets,
        '# operations = ["..."] # If it has only some of the model\'s.',
        'units = ["core"] # A name for each bit of busy_o.',
        f"max_cycles = {_MAX_CYCLES} # The longest that it computes with no beat on either stream.",
    ]


def keys_without_model(
    parameters: Mapping[str, int], bus_top: str, adapter_files: Sequence[str]
) -> list[str]:
    """The lines of a design with area and clock only, and a comment on how to verify it."""
    lines = [
        "",
        "# With no model it has area and clock only, and is not verified. To verify it, add",
        *(f"#   {_toml(path)}," for path in adapter_files),
        f"# to its sources, make {bus_top} its top, and fill in these:",
        '# core = "u_core"',
        '# model = "..."',
        '# schemes = ["..."]',
        '# units = ["core"]',
        f"# max_cycles = {_MAX_CYCLES}",
    ]
    for name, value in parameters.items():
        lines += ["", f"[params.{name}]", f"rtl = {_toml(name)}"]
        lines += [f"values = [{value}]", f"default = {value}"]
    return lines


def _toml(value: str | Sequence[str]) -> str:
    """A string or an array of strings, which TOML writes as JSON does."""
    return json.dumps(value, ensure_ascii=False)
