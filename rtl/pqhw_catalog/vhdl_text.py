"""Removes from VHDL what no tool is to see."""

import re

from pqhw_catalog.rtl_text import TRANSLATE, RtlTextError

_PIECE = re.compile(r"""--[^\n]*|/\*.*?\*/|'[^\n]'|"[^"\n]*"|[^-/'"]+|.""", re.DOTALL)


def vhdl_for_synthesis(path: str, text: str) -> str:
    """The text without its comments and `translate_off` regions, and with the same lines.

    Raises `RtlTextError`.
    """
    kept, off_since = [], None
    for found in _PIECE.finditer(text):
        piece = found[0]
        is_comment = piece.startswith(("--", "/*"))
        if is_comment and (switch := TRANSLATE.match(piece)):
            off_since = found.start() if switch[1].lower() == "off" else None
        is_kept = off_since is None and not is_comment
        kept.append(piece if is_kept else " " + "\n" * piece.count("\n"))
    if off_since is not None:
        line = text.count("\n", 0, off_since) + 1
        raise RtlTextError(f"{path}:{line}: this translate_off has no translate_on")
    return "".join(kept)
