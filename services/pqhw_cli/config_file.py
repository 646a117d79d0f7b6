"""A configuration or a sweep in YAML, TOML or JSON, as people save such files."""

import re
import sys
import tomllib
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.events import AliasEvent

from pqhw_catalog.choices import normalize
from pqhw_catalog.strict_json import JsonError, check_depth, parse_json
from pqhw_catalog.text import decode
from pqhw_cli.exits import CommandError, Status

_LARGEST_FILE = 2**20
_MOST_ALIASES = 20
_KEY = re.compile(
    r"""(?:"([^"\n]+)"|'([^'\n]+)'|([^\s"'\[\]{},:=.#][^"'\[\]{},:=.#\n]*))\s*[:=.\]]"""
)
_PASTED = {
    "\u00a0": "the file has no-break spaces; use plain ones",
    "\u201c": "the file has curly quotes; use straight ones",
}


@dataclass(frozen=True)
class ConfigFile:
    name: str
    text: str
    document: dict[str, Any]

    def place_of(self, field: str | None) -> str:
        """`file:line` of a field such as `params.beta`, or the file alone."""
        keys = [
            (number, normalize(next(filter(None, found.groups()))))
            for number, line in enumerate(self.text.split("\n"), 1)
            if not line.lstrip().startswith("#")
            for found in _KEY.finditer(line)
        ]
        line = None
        for part in (field or "").split("."):
            line = next((n for n, key in keys if key == normalize(part) and n >= (line or 0)), line)
        return f"{self.name}, line {line}" if line else self.name


def read_config_file(path: Path) -> ConfigFile:
    """`-` is standard input. Without a known suffix, the text tells the format."""
    name = "standard input" if str(path) == "-" else str(path)
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as stream:
            data = stream.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise CommandError(Status.USAGE, f"cannot read {name}: {error.strerror}") from None
    if len(data) > _LARGEST_FILE:
        raise CommandError(Status.USAGE, f"{name} is over {_LARGEST_FILE:,} bytes")
    return parse_config(path, data, name)


def parse_config(path: Path, data: bytes, name: str = "") -> ConfigFile:
    text = _decode(name, data)
    try:
        document = _parse(path.suffix.lower(), text)
        check_depth(document)
    except (ValueError, YAMLError, RecursionError) as error:
        hint = f" ({_PASTED[odd[0]]})" if (odd := [c for c in _PASTED if c in text]) else ""
        raise CommandError(Status.USAGE, _explain(name, error) + hint) from None
    if not isinstance(document, dict):
        found = (
            "is empty" if document is None else "must hold names and values, such as scheme: ntru"
        )
        raise CommandError(Status.USAGE, f"{name} {found}")
    return ConfigFile(name, text, _plain(document))


def _decode(name: str, data: bytes) -> str:
    try:
        return decode(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise CommandError(Status.USAGE, f"{name}, line {line}: not UTF-8; save it so") from None


def _parse(suffix: str, text: str) -> Any:
    if suffix not in (".json", ".toml", ".yaml", ".yml"):
        is_toml = re.search(r"^\s*[\w.\"-]+\s*=", text, re.MULTILINE)
        suffix = ".json" if text.lstrip().startswith('{"') else ".toml" if is_toml else ".yaml"
    if suffix == ".json":
        return parse_json(text)
    if suffix == ".toml":
        return tomllib.loads(text)
    # Every scalar is read as text, so that `label: 1.10` and `label: no` stay as typed.
    if sum(isinstance(e, AliasEvent) for e in YAML(typ="base").parse(text)) > _MOST_ALIASES:
        raise ValueError(f"over {_MOST_ALIASES} aliases")
    return _nulls(YAML(typ="base").load(text))


def _nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _nulls(child) for key, child in value.items()}
    return None if value in ("", "~", "null") else value


def _plain(value: Any) -> Any:
    """As JSON values; TOML also has dates."""
    if isinstance(value, dict):
        return {str(key): _plain(child) for key, child in value.items()}
    if isinstance(value, list):
        return [_plain(child) for child in value]
    return value if isinstance(value, str | int | float | None) else str(value)


def _explain(name: str, error: Exception) -> str:
    if isinstance(error, MarkedYAMLError) and error.problem_mark:
        return f"{name}, line {error.problem_mark.line + 1}: {error.problem}"
    if isinstance(error, JsonError) and error.line:
        return f"{name}, line {error.line}: {error}"
    return f"{name}: {'nested too deep' if isinstance(error, RecursionError) else error}"
