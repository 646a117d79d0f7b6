"""JSON from users. What the standard parser would silently drop or choke on is an error."""

import json
from typing import Any, NoReturn

from pqhw_catalog.choices import quote_value

MAX_DEPTH = 8


class JsonError(ValueError):
    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def parse_json(data: bytes | str, depth: int = MAX_DEPTH) -> Any:
    """Takes UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    text = data.removeprefix("\ufeff") if isinstance(data, str) else data
    try:
        document = json.loads(text, object_pairs_hook=_unique, parse_constant=_refuse)
    except JsonError:
        raise
    except json.JSONDecodeError as error:
        raise JsonError(f"not JSON: {error.msg} (column {error.colno})", error.lineno) from None
    except RecursionError:
        raise _too_deep(depth) from None
    except UnicodeDecodeError:
        raise JsonError("not JSON: the text is not UTF-8") from None
    except ValueError:
        raise JsonError("a number has too many digits") from None
    check_depth(document, depth)
    return document


def check_depth(value: object, limit: int = MAX_DEPTH, depth: int = 0) -> None:
    if isinstance(value, dict | list):
        if depth == limit:
            raise _too_deep(limit)
        for child in value.values() if isinstance(value, dict) else value:
            check_depth(child, limit, depth + 1)


def _too_deep(limit: int) -> JsonError:
    return JsonError(f"the document is nested more than {limit} deep")


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise JsonError(f"the key {quote_value(key)} is given twice")
        entries[key] = value
    return entries


def _refuse(constant: str) -> NoReturn:
    raise JsonError(f"not JSON: {constant} is not a number")
