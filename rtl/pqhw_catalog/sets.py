"""The parameter sets of all schemes, and the other names that users may give them.

Each scheme declares its own in `pqhw_models/<scheme>/definition.py`.
"""

from pqhw_catalog.choices import choose, normalize
from pqhw_models.registry import SCHEMES_BY_NAME
from pqhw_models.scheme import ParameterSet

__all__ = [
    "LEVELS",
    "SCHEMES",
    "SCHEME_ALIASES",
    "SETS",
    "SET_ALIASES",
    "ParameterSet",
    "choose_level",
]

SETS = {each.name: each for scheme in SCHEMES_BY_NAME.values() for each in scheme.sets}
"""By name. If a user gives only a scheme and a level, the first set that fits is chosen."""
SCHEMES = tuple(SCHEMES_BY_NAME)
LEVELS = (1, 2, 3, 4, 5)

SCHEME_ALIASES = {
    normalize(alias): scheme.name for scheme in SCHEMES_BY_NAME.values() for alias in scheme.aliases
}
SET_ALIASES = {
    normalize(alias): name
    for scheme in SCHEMES_BY_NAME.values()
    for alias, name in scheme.set_aliases.items()
}
_LEVEL_ALIASES = {f"{word}{level}": str(level) for word in ("l", "level") for level in LEVELS}


def choose_level(value: object) -> int:
    """Reads a security level that a user wrote, such as `3`, `L3` or `level 3`."""
    return choose("level", value, LEVELS, _LEVEL_ALIASES)
