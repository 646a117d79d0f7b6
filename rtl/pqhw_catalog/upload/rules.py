"""Checks that uploaded RTL uses only the system functions and directives that are allowed.

The sandbox is what protects the worker. These rules give the user a clear error before a job runs.
They are stricter than the flow's portability check, which refuses only a list of constructs.
"""

import re

from pqhw_catalog.catalog import CatalogError
from pqhw_catalog.rtl_text import RtlEncodingError, Token, scan

_FUNCTIONS = """
    bits bitstoreal ceil clog2 countbits countones dimensions display error exp fatal fell floor
    high increment info isunbounded isunknown itor left ln log10 low onehot onehot0 past pow
    realtobits right rose rtoi sformatf signed size sqrt stable unit unpacked_dimensions unsigned
    warning
"""
_ALLOWED_FUNCTIONS = {f"${name}" for name in _FUNCTIONS.split()}
_TWO_CIRCUITS = "could simulate one circuit and synthesise another"
_PRAGMA = re.compile(r"\b(?:translate|synthesis)_off\b")
_FOR_VERILATOR = re.compile(r"/[/*]\s*(verilator\s+(?!lint_)\w+)", re.ASCII | re.IGNORECASE)


def check_source(path: str, data: bytes) -> None:
    """Raises `CatalogError` with the line of the first construct that is not allowed."""
    try:
        for token in scan(data):
            if refusal := _refusal(token):
                raise CatalogError(f"{path}:{token.line}: {refusal}")
    except RtlEncodingError as error:
        raise CatalogError(f"{path}: {error}") from None


def _refusal(token: Token) -> str | None:
    word = token.text
    match token.kind:
        case "function" if word not in _ALLOWED_FUNCTIONS:
            return f"{word[:40]} is not allowed in uploaded RTL"
        case "string" if word.startswith('"DPI'):
            return "DPI is not allowed in uploaded RTL"
        case "comment" if pragma := _PRAGMA.search(word):
            return f"{pragma[0]} is not allowed, since it {_TWO_CIRCUITS}"
        case "comment" if pragma := _FOR_VERILATOR.match(word):
            return (
                f"{pragma[1]} is not allowed: a comment that begins so is a directive to Verilator"
            )
        case "directive" if word in ("`ifdef", "`ifndef", "`elsif"):
            return f"{word} is not allowed, since it {_TWO_CIRCUITS}"
        case "directive" if re.match(r"`(\W|$|systemc_|verilator_|line$)", word):
            return f"{word} is not allowed in uploaded RTL"
    return None
