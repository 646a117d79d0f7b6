"""The names of the ASIC targets: the default, and those of the operator's Liberty files."""

import os
import re
from pathlib import Path

from pqhw_catalog.choices import ConfigError, quote_value

ASIC_PATTERN = r"^asic-[a-z0-9][a-z0-9-]{0,39}$"
DEFAULT_ASIC = "asic-osu018"

_VARIABLE = "PQHW_LIBERTY"


def is_asic(target_or_family: str) -> bool:
    return target_or_family.startswith("asic-")


def named_libraries() -> dict[str, Path]:
    """The operator's Liberty files by target. No file is opened.

    The setting has entries `NAME=FILE` or `FILE`, with commas between them.
    """
    libraries: dict[str, Path] = {}
    for entry in filter(None, map(str.strip, os.environ.get(_VARIABLE, "").split(","))):
        name, named, file = entry.partition("=")
        path = Path(file.strip() if named else entry).expanduser()
        words = re.findall(r"[a-z0-9]+", (name if named else path.name.split(".")[0]).lower())
        target = "-".join(words if words[:1] == ["asic"] else ["asic", *words])
        is_taken = target in (DEFAULT_ASIC, *libraries)
        if not re.fullmatch(ASIC_PATTERN, target) or is_taken or not path.name:
            rule = "NAME=FILE, with a name of its own of up to 40 letters, digits and hyphens"
            raise ConfigError(_VARIABLE, f"{quote_value(entry)} in {_VARIABLE} must be {rule}")
        libraries[target] = path
    return libraries
