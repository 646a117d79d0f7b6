"""Splits SystemVerilog into tokens, for the flow's portability check and the upload rules."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from pqhw_catalog.text import bytes_to_text

TokenKind = Literal["string", "comment", "directive", "function", "number", "name", "other"]

_TOKEN = re.compile(
    r"""
      (?P<string>    "(?:\\.|[^"\\\n])*" )
    | (?P<comment>   //[^\n]* | /\*.*?(?:\*/|\Z) )
    | (?P<directive> `(?:[`"\\]|\w*) )
    | (?P<function>  \$[\w$]* )
    | (?P<number>    \d[\w.]* | '(?:[sS]?[bodhBODH]\s*)?\w+ )
    | (?P<name>      \\\S+ | [A-Za-z_][\w$]* )
    | (?P<other>     [^\s\w"/`$'\\]+ | \S )
    """,
    re.VERBOSE | re.DOTALL | re.ASCII,
)


class Token(NamedTuple):
    kind: TokenKind
    """A `directive` starts with a backtick, and a system `function` with a dollar sign."""
    text: str
    line: int


class RtlEncodingError(ValueError):
    """A source file is saved in a form that the tools cannot read."""


def scan(data: bytes) -> Iterator[Token]:
    """Yields all of a source file but its white space. Raises `RtlEncodingError`."""
    text = _as_the_tools_read_it(data)
    line, position = 1, 0
    for found in _TOKEN.finditer(text):
        line += text.count("\n", position, found.start())
        position = found.start()
        yield Token(cast(TokenKind, found.lastgroup), found[0], line)


def _as_the_tools_read_it(data: bytes) -> str:
    """The file's text without carriage returns, which Verilator and Yosys drop.

    The tools get the bytes, so a file whose text has other ASCII characters than its bytes is
    refused: a check would see one program, and the tools another.
    """
    text = bytes_to_text(data)
    if b"\0" in data or text.encode("ascii", "ignore") != re.sub(rb"[\x80-\xff]", b"", data):
        raise RtlEncodingError("the tools cannot read UTF-16 or NUL bytes; save the file as UTF-8")
    if "\n" not in text and re.search(r"\r\S", text):
        raise RtlEncodingError("its lines end in CR alone; save the file with LF or CRLF")
    return text.replace("\r", "")
