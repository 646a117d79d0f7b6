"""Tells apart the comments, strings and code of VHDL, and removes what no tool is to see."""

import re

from pqhw_catalog.rtl_text import TRANSLATE, RtlTextError

_PIECE = re.compile(r"""--[^\n]*|/\*.*?\*/|'[^\n]'|"[^"\n]*"|[^-/'"]+|.""", re.DOTALL)
"""Matches a comment, a character, a string, or code between those."""
_COMMENT_STARTS = ("--", "/*")


def vhdl_for_synthesis(path: str, text: str) -> str:
    """The text without its comments and `translate_off` regions, and with the same lines.

    Raises `RtlTextError`.
    """
    kept, off_since = [], None
    for found in _PIECE.finditer(text):
        piece = found[0]
        is_comment = piece.startswith(_COMMENT_STARTS)
        if is_comment and (switch := TRANSLATE.match(piece)):
            off_since = found.start() if switch[1].lower() == "off" else None
        is_kept = off_since is None and not is_comment
        kept.append(piece if is_kept else _blank(piece))
    if off_since is not None:
        line = text.count("\n", 0, off_since) + 1
        raise RtlTextError(f"{path}:{line}: this translate_off has no translate_on")
    return "".join(kept)


def vhdl_strings(text: str) -> list[str]:
    """The strings outside comments, with their quotes."""
    return [piece for piece in _PIECE.findall(text) if piece.startswith('"')]


def vhdl_code(text: str) -> str:
    """The text without its comments, strings and characters, and with the same lines."""
    left_out = (*_COMMENT_STARTS, '"', "'")
    return _PIECE.sub(lambda p: _blank(p[0]) if p[0].startswith(left_out) else p[0], text)


def _blank(piece: str) -> str:
    return " " + "\n" * piece.count("\n")
