"""The headings of figures for a terminal: in ASCII, and in lower case but for abbreviations."""

import re

from pqhw_catalog.figure import AREA_UNIT, Figure

_ASCII = str.maketrans({"µ": "u", "²": "2", "×": "x"})


def short_heading(figure: Figure) -> str:
    """For example `MHz`, `LUT` or `memory bits`."""
    return _for_terminal(figure.short_heading)


def full_heading(figure: Figure) -> str:
    """With the unit, unless that only repeats the heading. For example `AT (area x ms)`."""
    heading = _for_terminal(figure.heading)
    unit = (figure.unit or "").replace(AREA_UNIT, "area").translate(_ASCII)
    return heading if unit in ("", heading) else f"{heading} ({unit})"


def _for_terminal(heading: str) -> str:
    first_word = r"^[A-Z][a-z]+(?= |$)"
    return re.sub(first_word, lambda word: word[0].lower(), heading).translate(_ASCII)
