"""Reads request bodies. The catalogue validates them, so the API and the CLI give one answer."""

from typing import Annotated, Any

from fastapi import Depends, Request
from starlette.requests import ClientDisconnect

from pqhw_api.context import Shared
from pqhw_api.problems import ProblemError
from pqhw_catalog.strict_json import MAX_DEPTH, JsonError, parse_json

_FIELDS = {
    "design": ("string", "By default the first design that /sets lists for the set."),
    "scheme": ("string", "With `level`, picks the parameter set."),
    "set": ("string", "A parameter set by name."),
    "level": ("integer", "The NIST security level."),
    "parallelism": ("integer", "Sets the design's main parameter."),
    "target": ("string", "By default ecp5-85."),
    "until": ("string", "simulate, synthesize or route; by default the target's last stage."),
    "seeds": ("integer", "Routing runs; by default 1."),
    "dsp": ("boolean", "May synthesis use DSP blocks; by default not."),
    "by_module": ("boolean", "Also measure area by module; by default true."),
    "verify_netlist": ("boolean", "Also run the test calls on the netlist."),
    "revision": ("string", "The id of an uploaded tree; by default the bundled one."),
    "label": ("string", "Your own text, up to 200 characters."),
}


def documented_body(example: dict[str, Any], *, lists: bool) -> dict[str, Any]:
    """A route's `openapi_extra`. Any value may also be spelled as a string."""

    def values(*kinds: str) -> dict[str, Any]:
        one = {"type": list(dict.fromkeys([*kinds, "string"]))}
        return {"anyOf": [one, {"type": "null"}, *([{"type": "array", "items": one}] * lists)]}

    properties = {k: values(kind) | {"description": text} for k, (kind, text) in _FIELDS.items()}
    properties["params"] = {"type": "object", "additionalProperties": values("integer", "boolean")}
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
