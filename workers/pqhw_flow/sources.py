"""Puts a circuit's sources into a workspace, if every tool would read them alike."""

import codecs
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path

from pqhw_catalog.record import digest_bytes
from pqhw_catalog.requests import Circuit
from pqhw_catalog.rtl_text import RtlEncodingError, Token, scan
from pqhw_flow.errors import StepError

Contents = Mapping[str, bytes]
"""Source files by digest."""

_PRAGMA = re.compile(r"\b(?:synthesis|synopsys|pragma|xilinx)\s+(?:translate|synthesis)_off\b")
_NOT_PORTABLE = re.compile(
    r"`(?:ifn?def|elsif|systemc_\w+)\b"
    r"|\$(?:system|c\d*|f(?:open|write|display|read|scanf|gets)|(?:read|write)mem[hb]|dump\w+)\b"
)
_TOOLS_WOULD_DIFFER = "is not allowed, since every tool must read the same circuit"
_NOT_LISTED = "must name a file as design.toml lists it in sources"


def write_sources(folder: Path, circuit: Circuit, contents: Contents) -> list[str]:
    """Checks and writes the sources. Returns all but the headers, relative to `folder`."""
    paths = [source.path for source in circuit.sources]
    for source in circuit.sources:
        data = contents[source.digest]
        if digest_bytes(data) != source.digest:
            raise StepError("tool", f"the stored copy of {source.path} is damaged")
        _check_portable(source.path, data, paths)
        (folder / "rtl" / source.path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "rtl" / source.path).write_bytes(data.removeprefix(codecs.BOM_UTF8))
    return [f"rtl/{path}" for path in paths if path.endswith((".sv", ".v"))]


def _check_portable(path: str, data: bytes, listed: list[str]) -> None:
    """Raises `StepError` for the first construct that the tools could read differently."""
    try:
        tokens = list(scan(data))
    except RtlEncodingError as error:
        raise StepError("compile", f"{path}: {error}") from None
    if refusal := min(_refusals(tokens, listed), default=None):
        line, reason = refusal
        raise StepError("compile", f"{path}:{line}: {reason}")


def _refusals(tokens: list[Token], listed: list[str]) -> Iterator[tuple[int, str]]:
    """Yields the line and the reason for each construct that is not portable."""
    for token in tokens:
        pattern = _PRAGMA if token.kind == "comment" else _NOT_PORTABLE
        if token.kind != "string" and (found := pattern.search(token.text)):
            line = token.line + token.text.count("\n", 0, found.start())
            yield line, f"{found[0]} {_TOOLS_WOULD_DIFFER}"

    code = [token for token in tokens if token.kind != "comment"]
    end_of_file = Token("other", "", 0)
    for token, following in pairwise([*code, end_of_file]):
        string = following.text if following.kind == "string" else ""
        construct = f"{token.text} {string}".strip()
        if token.text in ("import", "export") and string:
            yield token.line, f"{construct} {_TOOLS_WOULD_DIFFER}"
        if token.text == "`include" and string[1:-1] not in listed:
            yield token.line, f"{construct} {_NOT_LISTED}"
