"""Tables as files."""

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
    media_type, extension = _FORMATS[form]
    chunks = iter(lambda: "".join(islice(lines, _LINES_A_CHUNK)), "")
    headers = {"Content-Disposition": f'attachment; filename="pqhw-{name}.{extension}"'}
    return StreamingResponse(chunks, media_type=media_type, headers=headers)


def media_types(*forms: str) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`."""
    return {200: {"content": {_FORMATS[form][0]: {} for form in forms}}}
