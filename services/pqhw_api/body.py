"""Reads request bodies. The catalogue validates them, so the API and the CLI give one answer."""

from typing import Annotated, Any

from fastapi import Depends, Request
from starlette.requests import ClientDisconnect

from pqhw_api.context import Shared
from pqhw_api.problems import ProblemError
from pqhw_catalog.config_fields import CONFIG_FIELDS
from pqhw_catalog.strict_json import MAX_DEPTH, JsonError, parse_json


def documented_body(example: dict[str, Any], *, lists: bool) -> dict[str, Any]:
    """A route's `openapi_extra`. Any value may also be spelled as a string."""

    def values(*kinds: str) -> dict[str, Any]:
        one = {"type": list(dict.fromkeys([*kinds, "string"]))}
        forms: list[object] = [one, {"type": "null"}]
        if lists:
            forms.append({"type": "array", "items": one})
        return {"anyOf": forms}

    params = {"type": "object", "additionalProperties": values("integer", "boolean")}
    properties = {
        name: (params if field.type == "object" else values(field.type))
        | {"description": field.help}
        for name, field in CONFIG_FIELDS.items()
    }
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    content = {"application/json": {"schema": schema, "example": example}}
    return {"requestBody": {"required": True, "content": content}}


async def _data(request: Request, service: Shared) -> bytes:
    return await read_body(request, service.settings.max_body_bytes)


async def read_body(request: Request, limit: int) -> bytes:
    """Reads the body, and answers 413 if it has more than `limit` bytes."""
    too_large = ProblemError(413, f"the body is over the limit of {limit:,} bytes")
    if float(request.headers.get("content-length", 0)) > limit:
        raise too_large
    data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > limit:
                raise too_large
    except ClientDisconnect:
        raise ProblemError(400, "the body was cut short") from None
    return bytes(data)


Data = Annotated[bytes, Depends(_data)]


async def _document(data: Data) -> Any:
    return parse_body(data)


def parse_body(data: bytes, depth: int = MAX_DEPTH) -> Any:
    """Parses a JSON body, and answers 422 if that fails."""
    try:
        return parse_json(data, depth)
    except JsonError as error:
        raise ProblemError(
            422, f"line {error.line}: {error}" if error.line else str(error)
        ) from None


Document = Annotated[Any, Depends(_document)]
