"""What RTL may not do, since a simulator would do it on the machine that measures the design."""

import re

from pqhw_catalog.vhdl_text import vhdl_code

_FUNCTIONS = re.compile(
    r"\$(?:system|c\d*|cpure|writemem[hb]|dump\w*|sdf_annotate|ungetc|rewind"
    r"|f(?:open|close|flush|read|scanf|get[cs]|seek|tell|eof|error)"
    r"|f(?:write|display|strobe|monitor)[bho]?)"
)
_DIRECTIVES = re.compile(r"`(?:systemc_|verilator_)\w*")
_VHDL = re.compile(r"\b(?:write_mode|append_mode|foreign)\b|\bis\s+out\b", re.IGNORECASE)
_ADVICE = (
    "is not allowed, since RTL may not run programs or open files; leave it out of synthesis with"
)


def refusal(word: str) -> str | None:
    """Why a token of Verilog is not allowed, if it is not."""
    if word.startswith('"DPI'):
        word = "DPI"
    elif not (_FUNCTIONS.fullmatch(word) or _DIRECTIVES.fullmatch(word)):
        return None
    return f"{word[:40]} {_ADVICE} `ifndef SYNTHESIS"


def vhdl_refusal(text: str) -> tuple[int, str] | None:
    """The line of the first construct of VHDL that is not allowed, and the reason."""
    code = vhdl_code(text)
    if found := _VHDL.search(code):
        return code.count("\n", 0, found.start()) + 1, f"{found[0]} {_ADVICE} translate_off"
    return None
