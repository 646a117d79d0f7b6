"""What uploaded RTL may not hold. The sandbox is the defence; this gives the clear error.

Where the flow refuses a list of known constructs, this allows only a list of known ones.
"""

import re

from pqhw_catalog.catalog import CatalogError

_FUNCTIONS = """
    bits bitstoreal ceil clog2 countbits countones dimensions display error exp fatal fell floor
    high increment info isunbounded isunknown itor left ln log10 low onehot onehot0 past pow
    realtobits right rose rtoi sformatf signed size sqrt stable unit unpacked_dimensions unsigned
    warning
"""
_ALLOWED = {f"${name}" for name in _FUNCTIONS.split()}
_TWO_CIRCUITS = "could simulate one circuit and synthesise another"
_TOKEN = re.compile(
    r'(?P<string>"(?:\\.|[^"\\\n])*")|(?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z))|\\\S+'
    r"|(?P<directive>`(?:[`\"\\]|\w*))|(?P<function>\$[\w$]*)|[A-Za-z_][\w$]*",
    re.DOTALL | re.ASCII,
)
_PRAGMA = re.compile(r"\b(?:translate|synthesis)_off\b")
_FOR_VERILATOR = re.compile(r"/[/*]\s*(verilator\s+(?!lint_)\w+)", re.ASCII | re.IGNORECASE)


def check_source(path: str, data: bytes) -> None:
    text = data.decode(errors="replace")
    for token in _TOKEN.finditer(text):
        if refusal := _refusal(token):
            line = text.count("\n", 0, token.start()) + 1
            raise CatalogError(f"{path}:{line}: {refusal}")


def _refusal(token: re.Match[str]) -> str | None:
    word = token[0]
    match token.lastgroup:
        case "function" if word not in _ALLOWED:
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
