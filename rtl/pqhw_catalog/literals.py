"""The values of module parameters and macros, as a user gives them and as a tool takes them."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, StrictStr

from pqhw_catalog.choices import quote_value

_STRING = re.compile(r'"[^"\'\\$`\x00-\x1f\x7f]*"')
_SIZED = re.compile(
    r"\d{0,6}'s?(?:b[01][01_]*|o[0-7][0-7_]*|d\d[\d_]*|h[\da-f][\da-f_]*)", re.ASCII | re.IGNORECASE
)
_REAL = re.compile(r"-?\d+\.\d+(?:e[-+]?\d+)?", re.ASCII | re.IGNORECASE)
_INTEGER = re.compile(r"[-+]?(?:0x[\da-f]+|0b[01]+|\d+)", re.ASCII | re.IGNORECASE)
_INTEGER_BITS = 32


def _checked_literal(text: str) -> str:
    if not any(form.fullmatch(text) for form in (_STRING, _SIZED, _REAL)):
        raise ValueError(
            f"{quote_value(text)} must be a number such as 12 or 64'hFF,"
            " or a text without quotes, backslashes, backticks or $"
        )
    return text


def _macro_text(value: object) -> object:
    if value is False:
        raise ValueError("a macro with any value counts as defined; leave it out instead")
    if isinstance(value, str) and re.search(r"[\x00-\x1f]|\\ *$|/\*", value):
        raise ValueError("a macro's text must be one line, without a comment")
    return str(int(value)) if isinstance(value, int) else value


ParameterValue = int | Annotated[StrictStr, AfterValidator(_checked_literal)]
"""A number, or a Verilog literal: `64'hFF`, `1.5`, or `"text"` with its quotes."""
MacroText = Annotated[StrictStr, BeforeValidator(_macro_text)]


def parameter_value(text: str) -> int | str:
    """Reads the value in `-G NAME=VALUE`. What is no number is a string. Raises `ValueError`."""
    text = text.strip()
    if text.lower() in ("true", "false"):
        return int(text.lower() == "true")
    if _INTEGER.fullmatch(digits := text.replace("_", "")):
        return int(digits, 0 if re.search("[xb]", digits, re.IGNORECASE) else 10)
    is_literal = text.startswith('"') or "'" in text or _REAL.fullmatch(text)
    return _checked_literal(text if is_literal else f'"{text}"')


def literal(value: int | str) -> str:
    """A parameter's value in Verilog. A number gets a size if a tool would cut it to 32 bits."""
    if isinstance(value, str) or -(2 ** (_INTEGER_BITS - 1)) < value < 2 ** (_INTEGER_BITS - 1):
        return str(value)
    if value > 0:
        return f"{value.bit_length()}'h{value:x}"
    bits = max(value.bit_length() + 1, 2 * _INTEGER_BITS)
    return f"{bits}'sh{value % 2**bits:x}"
