"""Turns users' files into text, and formats figures as text."""

import re
from typing import cast

from bs4.dammit import UnicodeDammit

NOT_TEXT = "it is not text, or is UTF-16 without a byte order mark; save it as UTF-8"
"""What to tell the user about a file that has NUL characters once it is decoded."""


def bytes_to_text(data: bytes, unmarked: str = "utf-8") -> str:
    """Decodes UTF-8, Windows-1252, or UTF-16 or UTF-32 with a byte order mark. It never fails.

    `unmarked` is the first choice for data without a byte order mark. Latin-1 covers the five
    bytes that Windows-1252 leaves out, so that the library never guesses from statistics.
    """
    encodings = [unmarked, "windows-1252", "latin-1"]
    return cast(str, UnicodeDammit(data, user_encodings=encodings).unicode_markup)


def decode(data: bytes, unmarked: str = "utf-8-sig") -> str:
    """A user's file as text, with LF line ends and without DOS's end-of-file character."""
    return re.sub(r"\r\n?", "\n", bytes_to_text(data, unmarked)).rstrip("\x1a")


def figure(value: float | None) -> str:
    """Formats a number: a whole one in full, any other to at least four significant digits."""
    if value is None:
        return "-"
    return f"{value:,.0f}" if value == int(value) or value >= 1000 else f"{value:.4g}"
