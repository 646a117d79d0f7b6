"""Sends exported tables as file downloads."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from fastapi.responses import StreamingResponse

_FORMATS = {
    "csv": ("text/csv", "csv"),
    "latex": ("text/x-tex", "tex"),
    "json": ("application/json", "json"),
}
_LINES_A_CHUNK = 1000


def download(lines: Iterator[str], form: str, name: str) -> StreamingResponse:
    """Streams the lines as a file named `pqhw-<name>`, with the format's extension."""
    media_type, extension = _FORMATS[form]
    chunks = iter(lambda: "".join(islice(lines, _LINES_A_CHUNK)), "")
    headers = {"Content-Disposition": f'attachment; filename="pqhw-{name}.{extension}"'}
    return StreamingResponse(chunks, media_type=media_type, headers=headers)


def media_types(*forms: str) -> dict[int | str, dict[str, Any]]:
    """The `responses` argument that documents a route's export formats."""
    return {200: {"content": {_FORMATS[form][0]: {} for form in forms}}}
