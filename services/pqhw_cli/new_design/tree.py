"""Writes a new design into a tree: a copy of its sources, an adapter, and its `design.toml`."""

import posixpath
import shlex
from importlib.resources import files
from pathlib import Path

from pqhw.errors import CommandError, Status
from pqhw_catalog.choices import ConfigError, choose
from pqhw_catalog.sets import SET_ALIASES, SETS
from pqhw_cli.loose_module import LooseModule
from pqhw_cli.new_design.manifest_text import (
    Checks,
    common_keys,
    keys_with_model,
    keys_without_model,
)
from pqhw_cli.new_design.outline import guess_adapter, outline
from pqhw_models.registry import MODELS

_LONGEST_NAME = 64
_LARGEST_PARAMETER = 2**31 - 1


def choose_checks(model: str | None, set_name: str | None) -> Checks | None:
    """Reads `--model` and `--set`. Raises `ConfigError`, which lists the choices."""
    if model is None:
        if set_name:
            raise ConfigError("set", "--set needs a --model", list(MODELS))
        return None
    model = choose("model", model, MODELS)
    sets = {n: each for n, each in SETS.items() if each.scheme in (MODELS[model].schemes or ())}
    if set_name is None:
        return Checks(model, list(sets.values()), is_whole_model=True)
    return Checks(model, [sets[choose("set", set_name, sets, SET_ALIASES)]], is_whole_model=False)


def write_design(
    folder: Path, module: LooseModule, checks: Checks | None, adapter: str | None
) -> str:
    """Writes the design, and returns what to tell the user. No file is overwritten."""
    circuit = module.circuit
    name = circuit.top.lower().lstrip("_")[:_LONGEST_NAME] or "core"
    bus_top = f"{circuit.top}_on_bus"
    manifest_path, outline_path = f"{name}/design.toml", f"{name}/{bus_top}.sv"
    for path in (folder / manifest_path, folder / outline_path):
        if path.exists():
            raise CommandError(Status.USAGE, f"{path} exists; remove it, or name another folder")

    ports = module.ports()
    adapter = adapter or guess_adapter(ports)
    takes_coefficients = checks is not None and MODELS[checks.model].scope == "multiplier"
    top_text = outline(bus_top, circuit, ports, adapter, beat_bytes=2 if takes_coefficients else 8)
    adapter_paths = ["adapter/pqhw_call_tracker.v", f"adapter/pqhw_{adapter}_adapter.v"]

    home = _home_of_sources(folder, module, name)
    sources = [posixpath.normpath(f"{home}/{path}") for path in module.found.listed]
    folders = [posixpath.normpath(f"{home}/{path}") for path in module.found.include_dirs]
    glue = [*adapter_paths, outline_path]
    if checks:
        lines = common_keys(circuit.top, bus_top, [*sources, *glue], folders, circuit.defines)
        lines += keys_with_model(checks)
    else:
        lines = common_keys(circuit.top, circuit.top, sources, folders, circuit.defines)
        lines += keys_without_model(_whole_numbers(module), bus_top, glue)

    new = {f"{home}/{path}": data for path, data in module.found.files.items()}
    _require_no_other_content(folder, new)
    new |= {path: (files(__package__) / path).read_bytes() for path in adapter_paths}
    new |= {outline_path: top_text.encode(), manifest_path: "\n".join([*lines, ""]).encode()}
    for relative, data in new.items():
        if not (folder / relative).exists():
            (folder / relative).parent.mkdir(parents=True, exist_ok=True)
            (folder / relative).write_bytes(data)
    for include_dir in folders:
        (folder / include_dir).mkdir(parents=True, exist_ok=True)

    return "\n".join(
        [
            f"{folder / manifest_path} describes the design {name}.",
            f"Its sources are in {folder / home}.",
            f"{folder / outline_path} joins its {len(ports)} ports to the {adapter} adapter.",
            "",
            *_next_steps(folder, name, checks, top_text.count("// TODO")),
        ]
    )


def _home_of_sources(folder: Path, module: LooseModule, name: str) -> str:
    """Where the sources go in the tree. Those that are in it already stay where they are."""
    tree, root = folder.resolve(), module.found.root.resolve()
    return root.relative_to(tree).as_posix() if root.is_relative_to(tree) else f"{name}/src"


def _require_no_other_content(folder: Path, sources: dict[str, bytes]) -> None:
    for path, data in sources.items():
        if (folder / path).exists() and (folder / path).read_bytes() != data:
            raise CommandError(Status.USAGE, f"{folder / path} exists, with other content")


def _whole_numbers(module: LooseModule) -> dict[str, int]:
    """The values of `-G`, if `design.toml` can hold them. An adapter can hold any."""
    numbers = {}
    for name, value in module.circuit.parameters.items():
        if not isinstance(value, int) or not 0 <= value <= _LARGEST_PARAMETER:
            message = f"-G {name}: without --model, a value is a number up to {_LARGEST_PARAMETER}"
            raise CommandError(Status.USAGE, message)
        numbers[name] = value
    return numbers


def _next_steps(folder: Path, name: str, checks: Checks | None, marked_lines: int) -> list[str]:
    tree = f"--rtl {shlex.quote(str(folder))}"
    if checks is None:
        return [
            "Next:",
            f"1. Measure its area and clock: pqhw run {name} {tree}",
            "2. To verify it and count its cycles, follow the comment in its design.toml.",
            f"   The models are {', '.join(MODELS)}.",
        ]
    run = f"pqhw run {name} --set {checks.sets[0].name} {tree}"
    return [
        "Next:",
        f"1. See the packets of each operation: pqhw designs --model {checks.model} {tree}",
        "2. In design.toml, keep only the sets and operations that the core has.",
        f"3. Decide the {marked_lines} lines marked TODO in the top module.",
        f"4. Verify it and count its cycles: {run} --until simulate",
        f"5. Measure its area and clock: {run}",
    ]
