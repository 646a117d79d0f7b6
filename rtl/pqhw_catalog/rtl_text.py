"""Splits Verilog and SystemVerilog into tokens, and removes what no tool is to see."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from pqhw_catalog.text import NOT_TEXT, decode

TokenKind = Literal["string", "comment", "directive", "function", "number", "name", "other"]

_TOKEN = re.compile(
    r"""
      (?P<string>    "(?:\\.|[^"\\\n])*" )
    | (?P<comment>   //[^\n]* | /\*.*?(?:\*/|\Z) )
    | (?P<directive> `(?:\\`"|[`"\\]|\w*) )
    | (?P<function>  \$[\w$]* )
    | (?P<number>    \d[\w.]* | '(?:[sS]?[bodhBODH][ \t]*)?\w+ )
    | (?P<name>      \\\S+ | [A-Za-z_][\w$]* )
    | (?P<other>     \S )
    """,
    re.VERBOSE | re.DOTALL | re.ASCII,
)
TRANSLATE = re.compile(
    r"\W*(?:synthesis|synopsys|pragma|xilinx|cadence|rtl_synthesis)\s+"
    r"(?:translate[_ ]|synthesis_)?(off|on)\b",
    re.IGNORECASE,
)
"""Matches a comment that starts or ends a region which is only for simulation."""
SWITCH_OFF, SWITCH_ON = "`pqhw_translate_off", "`pqhw_translate_on"
"""They stand for such comments where an `ifdef` decides whether those count."""
LINT_COMMENT = re.compile(r"/[/*]\s*(verilator lint_o(?:ff|n) [A-Z0-9_]+)\s*(?:\*/)?", re.ASCII)


class Token(NamedTuple):
    kind: TokenKind
    """A `directive` starts with a backtick, and a system `function` with a dollar sign."""
    text: str
    line: int
    space: str = ""
    """The white space before it."""


class RtlTextError(ValueError):
    """A source file cannot be read. The message starts with its path."""


def source_text(path: str, data: bytes) -> str:
    """A source file as text. Raises `RtlTextError`."""
    text = decode(data)
    if "\0" in text:
        raise RtlTextError(f"{path}: {NOT_TEXT}")
    return text


def scan(text: str) -> Iterator[Token]:
    """Yields the tokens of a text, its comments included."""
    line, end = 1, 0
    for found in _TOKEN.finditer(text):
        space, word = text[end : found.start()], found[0]
        line += space.count("\n")
        yield Token(cast(TokenKind, found.lastgroup), word, line, space)
        line += word.count("\n")
        end = found.end()


def for_synthesis(path: str, text: str) -> Iterator[Token]:
    """Yields the tokens that are outside comments and `translate_off` regions.

    Their white space stands for what is left out, so every token keeps its line. Comments that
    turn off one of Verilator's warnings stay. Raises `RtlTextError`.
    """
    off_since, in_macro, space, previous = 0, False, "", ""
    tokens = list(scan(text))
    left_to_macros = _switches_in_conditionals(tokens)
    for place, token in enumerate(tokens):
        if "\n" in token.space:
            in_macro &= previous == "\\" and token.space.count("\n") == 1
        in_macro |= token.text == "`define"
        space += token.space
        previous = token.text
        if token.kind != "comment" and not off_since:
            yield token._replace(space=space)
            space = ""
        elif token.kind != "comment":
            space += "\n" * token.text.count("\n")
        elif token.text.startswith("/*") and not token.text[2:].endswith("*/"):
            raise RtlTextError(f"{path}:{token.line}: this comment has no end")
        elif place in left_to_macros:
            yield Token("directive", left_to_macros[place], token.line, space)
            space = " " + "\n" * token.text.count("\n")
        elif switch := TRANSLATE.match(token.text):
            off_since = (off_since or token.line) if switch[1].lower() == "off" else 0
            space += " " + "\n" * token.text.count("\n")
        elif not off_since and (lint := LINT_COMMENT.fullmatch(token.text)):
            yield Token("comment", f"/*{lint[1]}*/", token.line, space)
            space = "\n" * token.text.count("\n")
        elif in_macro and not off_since and token.text.endswith("\\"):
            space, previous = space + " \\", "\\"
        else:
            line_end = "\\\n" if in_macro and not off_since else "\n"
            space += line_end * token.text.count("\n") or " " * min(len(token.text), 100)
    if off_since:
        raise RtlTextError(f"{path}:{off_since}: this translate_off has no translate_on")


def _switches_in_conditionals(tokens: list[Token]) -> dict[int, str]:
    """The comments of each `translate_off` region that starts and ends in different branches."""
    found: dict[int, str] = {}
    branches, start = [0], None
    for place, token in enumerate(tokens):
        if token.text in ("`else", "`elsif", "`endif") and len(branches) > 1:
            branches.pop()
        if token.text in ("`ifdef", "`ifndef", "`else", "`elsif"):
            branches.append(place + 1)
        if token.kind == "comment" and (switch := TRANSLATE.match(token.text)):
            if switch[1].lower() == "off":
                start = start or (place, branches[-1])
            elif start:
                if start[1] != branches[-1]:
                    found |= {start[0]: SWITCH_OFF, place: SWITCH_ON}
                start = None
    return found
