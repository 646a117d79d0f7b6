"""Reads lines from a pipe as they arrive, so that another program can hold a dialogue."""

import os
from collections.abc import Iterator

from pqhw_catalog.text import decode

_READ_BYTES = 2**16
_START_BYTES = 4  # Enough for any byte order mark, and whole characters of UTF-16.
_LINE_ENDS = (b"\n", b"\n\0")


def numbered_lines(descriptor: int) -> Iterator[tuple[int, str]]:
    """Yields each line that is not blank, with its number."""
    lines = (line for text in _texts(descriptor) for line in text.removesuffix("\n").split("\n"))
    for number, line in enumerate(lines, 1):
        if line.strip("\x1a \t"):
            yield number, line


def _texts(descriptor: int) -> Iterator[str]:
    """Decodes each batch of lines behind the input's first bytes, which give its encoding."""
    start = b""
    for batch in _batches(descriptor):
        yield decode(start + batch)[len(decode(start)) :]
        start = start or batch[:_START_BYTES]


def _batches(descriptor: int) -> Iterator[bytes]:
    """Yields what has arrived, whenever that ends with a whole line."""
    pending = bytearray()
    while data := os.read(descriptor, _READ_BYTES):
        pending += data
        if pending.endswith(_LINE_ENDS):
            yield bytes(pending)
            pending.clear()
    yield bytes(pending)
