"""Parses users' JSON. Repeated keys, NaN, huge numbers and deep nesting are errors."""

import json
from typing import Any, NoReturn

from pqhw_catalog.choices import quote_value
from pqhw_catalog.text import paste_hint

MAX_DEPTH = 8


class JsonError(ValueError):
    """A document is refused. `line` is set for an error of syntax."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def parse_json(data: bytes | str, depth: int = MAX_DEPTH) -> Any:
    """Parses a document nested at most `depth` deep. Raises `JsonError`.

    Bytes are read by JSON's own rule: UTF-8, UTF-16 or UTF-32, with or without a byte order mark.
    """
    try:
        document = json.loads(
            data.removeprefix("\ufeff") if isinstance(data, str) else data,
            object_pairs_hook=_without_repeated_keys,
            parse_constant=_refuse_constant,
        )
    except JsonError:
        raise
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise JsonError("not JSON: it is empty") from None
        message = f"not JSON: {error.msg} (column {error.colno}){paste_hint(error.doc)}"
        raise JsonError(message, error.lineno) from None
    except RecursionError:
        raise _too_deep(depth) from None
    except UnicodeDecodeError:
        raise JsonError("not JSON: the text is not UTF-8") from None
    except ValueError:
        raise JsonError("a number has too many digits") from None
    check_depth(document, depth)
    return document


def check_depth(value: object, limit: int = MAX_DEPTH, depth: int = 0) -> None:
    """Raises `JsonError` if lists and objects are nested more than `limit` deep."""
    if isinstance(value, dict | list):
        if depth == limit:
            raise _too_deep(limit)
        for child in value.values() if isinstance(value, dict) else value:
            check_depth(child, limit, depth + 1)


def _too_deep(limit: int) -> JsonError:
    return JsonError(f"the document is nested more than {limit} deep")


def _without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise JsonError(f"the key {quote_value(key)} is given twice")
        entries[key] = value
    return entries


def _refuse_constant(constant: str) -> NoReturn:
    raise JsonError(f"not JSON: {constant} is not a number")
