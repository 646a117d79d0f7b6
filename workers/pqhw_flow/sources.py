"""Puts a circuit's sources into a workspace, if every tool would read them alike."""

import re
from collections.abc import Mapping
from pathlib import Path

from pqhw_catalog.record import digest_bytes
from pqhw_catalog.requests import Circuit
from pqhw_flow.errors import StepError

Contents = Mapping[str, bytes]
"""Source files by digest."""

_STRING_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\\n])*"|//[^\n]*|/\*.*?\*/', re.DOTALL)
_PRAGMA = re.compile(r"\b(?:synthesis|synopsys|pragma|xilinx)\s+(?:translate|synthesis)_off\b")
_NOT_PORTABLE = re.compile(
    r"`(?:ifn?def|elsif|systemc_\w+)\b"
    r"|\$(?:system|c\d*|f(?:open|write|display|read|scanf|gets)|(?:read|write)mem[hb]|dump\w+)\b"
    r'|\b(?:import|export)\s*"'
)
_INCLUDE = re.compile(r'`include\b\s*(?:"([^"\n]*)")?')


def write_sources(folder: Path, circuit: Circuit, contents: Contents) -> list[str]:
    """Returns the files to compile, relative to `folder`; headers are only written."""
    paths = [source.path for source in circuit.sources]
    for source in circuit.sources:
        data = contents[source.digest]
        if digest_bytes(data) != source.digest:
            raise StepError("tool", f"the stored copy of {source.path} is damaged")
        data = data.removeprefix(b"\xef\xbb\xbf")
        _check_portable(source.path, data.decode(errors="replace"), paths)
        (folder / "rtl" / source.path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "rtl" / source.path).write_bytes(data)
    return [f"rtl/{path}" for path in paths if path.endswith((".sv", ".v"))]


def _check_portable(path: str, text: str, listed: list[str]) -> None:
    def refuse(found: re.Match[str], reason: str) -> StepError:
        line = text.count("\n", 0, found.start()) + 1
        return StepError("compile", f"{path}:{line}: {found[0].strip()} {reason}")

    code = _STRING_OR_COMMENT.sub(_blank, text)
    if found := _PRAGMA.search(text) or _NOT_PORTABLE.search(code):
        raise refuse(found, "is not allowed, since every tool must read the same circuit")
    for directive in _INCLUDE.finditer(code):
        found = _INCLUDE.match(text, directive.start())
        if found and found[1] not in listed:
            raise refuse(found, "must name a file as design.toml lists it in sources")


def _blank(found: re.Match[str]) -> str:
    """Keeps the offsets, and a string's opening quote."""
    return (found[0][0] if found[0][0] == '"' else "").ljust(len(found[0]))
