"""The document that `pqhw submit` sends, from a file and flags. The server validates it."""

from collections.abc import Mapping
from typing import Any

from pqhw_catalog.choices import normalize


def split_values(given: list[str] | None) -> str | list[str] | None:
    values = [value.strip() for text in given or () for value in text.split(",")]
    return values[0] if len(values) == 1 else values or None


def overlay(document: Mapping[str, Any], flags: Mapping[str, Any]) -> dict[str, Any]:
    """A flag replaces the file's entry of that name, however the file spells it."""
    merged = dict(document)
    for name, value in flags.items():
        if value is not None:
            former = [merged.pop(key) for key in list(merged) if normalize(key) == normalize(name)]
            nested = isinstance(value, dict) and former and isinstance(former[0], dict)
            merged[name] = overlay(former[0], value) if nested else value
    return merged


def is_sweep(document: Mapping[str, Any]) -> bool:
    return any(
        is_sweep(value)
        if isinstance(value, dict)
        else isinstance(value, list) or (normalize(value) == "all" and normalize(name) != "label")
        for name, value in document.items()
    )
