"""Users' files as text, and figures as text."""

import codecs
import re

_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes, unmarked: str = "utf-8-sig") -> str:
    """By the byte-order mark, and with plain line ends. Raises `UnicodeDecodeError`."""
    encoding = next((each for mark, each in _ENCODINGS if data.startswith(mark)), unmarked)
    return re.sub(r"\r\n?", "\n", data.decode(encoding)).rstrip("\x1a")


def figure(value: float | None) -> str:
    """Whole counts in full; anything else to at least four significant digits."""
    if value is None:
        return "-"
    return f"{value:,.0f}" if value == int(value) or value >= 1000 else f"{value:.4g}"
