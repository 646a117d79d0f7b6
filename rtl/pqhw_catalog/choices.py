"""Matches what a user typed against the offered values, and words the errors."""

import re
import reprlib
from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

Scalar = bool | int | str
_Choice = TypeVar("_Choice", bound=Scalar)

_BOOLEAN_WORDS = {
    "yes": "true",
    "on": "true",
    "1": "true",
    "no": "false",
    "off": "false",
    "0": "false",
}
_shortener = reprlib.Repr()
_shortener.maxstring = 60


class ConfigError(ValueError):
    """A configuration is refused. `field` is a path such as `params.beta`."""

    def __init__(self, field: str, message: str, accepts: Collection[Scalar] = ()) -> None:
        self.field = field
        self.accepts = list(accepts)
        super().__init__(f"{message}; choose {listing(self.accepts)}" if accepts else message)


def format_value(value: Scalar) -> str:
    """Writes a value as a user would type it, so `True` is `true`."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def assignments(params: Mapping[str, Scalar]) -> list[str]:
    """Writes each parameter as `name=value`."""
    return [f"{name}={format_value(value)}" for name, value in params.items()]


def quote_value(value: object) -> str:
    """Quotes a user's value for a message, shortened and with control characters escaped."""
    if value is None:
        return "null"
    return format_value(value) if isinstance(value, bool) else _shortener.repr(value)


def listing(values: Sequence[Scalar]) -> str:
    """Joins values as in `1, 2 or 4`."""
    *rest, last = (format_value(value) for value in values)
    return f"{', '.join(rest)} or {last}" if rest else last


def normalize(value: object) -> str:
    """Lowers a value's case and drops its spaces, hyphens and underscores, for comparing."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, Scalar | float):
        return ""
    text = str(value).strip().casefold()
    # Text without letters keeps its hyphens, so that 1-2 differs from 12, and -1 from 1.
    return re.sub(r"(?<=.)[\s_-]+", "", text) if re.search("[a-z]", text) else text


def match(
    value: object, choices: Collection[_Choice], aliases: Mapping[str, str] | None = None
) -> _Choice | None:
    """The choice that `value` means, or None. `aliases` maps normalized spellings to choices."""
    key = normalize(value)
    if aliases and key in aliases:
        key = normalize(aliases[key])
    for choice in choices:
        if normalize(choice) == (_BOOLEAN_WORDS.get(key, key) if isinstance(choice, bool) else key):
            return choice
    return None


def choose(
    field: str,
    value: object,
    choices: Collection[_Choice],
    aliases: Mapping[str, str] | None = None,
) -> _Choice:
    """Like `match`, but raises a `ConfigError` that lists the choices if none matches."""
    choice = match(value, choices, aliases)
    if choice is not None:
        return choice
    if isinstance(value, list) or normalize(value) == "all":
        raise ConfigError(field, f"{field} takes one value here; only a sweep takes more", choices)
    raise ConfigError(field, f"unknown {field} {quote_value(value)}", choices)


def by_known_keys(
    document: object, keys: Collection[str], *, within: str = "", what: str = "key"
) -> dict[str, object]:
    """Renames an object's keys to the spellings in `keys`, and drops entries that are null.

    Raises `ConfigError` for an unknown or repeated key. In that error, `within` is the object's own
    field, and `what` is the word for a key.
    """
    if not isinstance(document, Mapping):
        whole = within or "a configuration"
        raise ConfigError(within, f"{whole} must be an object of names and values")
    entries: dict[str, object] = {}
    for key, value in document.items():
        name = match(key, keys)
        if name is None:
            typed = str(key).encode(errors="replace").decode()
            field = f"{within}.{typed}" if within else typed
            raise ConfigError(field, f"unknown {what} {quote_value(key)}", keys)
        if name in entries:
            raise ConfigError(f"{within}.{name}" if within else name, f"{name} is given twice")
        entries[name] = value
    return {name: value for name, value in entries.items() if value is not None}
