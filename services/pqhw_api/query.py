"""Checks and documents the query parameters of routes."""

from collections.abc import Iterable
from typing import Any

from fastapi import Depends, Request
from fastapi.params import Depends as Dependency

from pqhw_catalog.choices import ConfigError, quote_value


def only_query(*names: str) -> Dependency:
    """A dependency that refuses any query parameter but these.

    If a misspelt one were ignored, a dry run would queue work, or a list would be unfiltered.
    """

    async def check(request: Request) -> None:
        for name in request.query_params.keys() - names:
            raise ConfigError(name, f"unknown query parameter {quote_value(name)}", names)

    dependency: Dependency = Depends(check)
    return dependency


def documented_lists(names: Iterable[str]) -> dict[str, Any]:
    """The `openapi_extra` of a route that reads these filters itself."""
    schema = {"type": "array", "items": {"type": "string"}}
    return {"parameters": [{"name": name, "in": "query", "schema": schema} for name in names]}
