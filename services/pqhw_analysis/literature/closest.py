"""The text of a row's `closest` and `best_with` columns, such as `xnet rotate=operand beta=2`.

Only these columns hold a configuration as text, and only this module writes and reads it.
"""

from dataclasses import dataclass

from pqhw_catalog.choices import assignments
from pqhw_catalog.config import Config

_CONFIG_FIELDS = ("set", "target", "dsp")


@dataclass(frozen=True)
class NamedConfig:
    """The parts of a configuration that a row names. They are not yet checked."""

    design: str
    """Empty if the row names no configuration."""
    fields: dict[str, str]
    params: dict[str, str]


def read_closest(text: str | None) -> NamedConfig:
    design, _, rest = (text or "").partition(" ")
    params = read_assignments(rest)
    fields = {name: params.pop(name) for name in _CONFIG_FIELDS if name in params}
    return NamedConfig(design, fields, params)


def write_closest(config: Config) -> str:
    """Leaves out the set and the target, which a row has columns for."""
    words = [config.design, *assignments(config.params)]
    if config.dsp:
        words.append("dsp=true")
    return " ".join(words)


def read_assignments(text: str | None) -> dict[str, str]:
    """Reads words like `beta=2`."""
    pairs = (word.partition("=") for word in (text or "").split())
    return {name: value for name, _, value in pairs}
