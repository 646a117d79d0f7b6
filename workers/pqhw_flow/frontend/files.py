"""A circuit's files, and which of them a name in the RTL refers to."""

from collections.abc import Mapping
from dataclasses import dataclass

from pqhw_catalog.requests import Circuit
from pqhw_catalog.rtl_text import source_text
from pqhw_catalog.source_paths import (
    HEADERS,
    VERILOG,
    VHDL,
    candidates,
    has_suffix,
    last_part,
    search_folders,
)


@dataclass(frozen=True)
class CircuitFiles:
    circuit: Circuit
    contents: Mapping[str, bytes]
    """By path."""

    def text(self, path: str) -> str:
        return source_text(path, self.contents[path])

    def compiled(self, suffixes: tuple[str, ...]) -> list[str]:
        """The listed files with these suffixes, in their order."""
        sources = self.circuit.sources
        return [each.path for each in sources if each.listed and has_suffix(each.path, suffixes)]

    def data_paths(self) -> list[str]:
        """The files that are no RTL."""
        return [p for p in self.contents if not has_suffix(p, VERILOG + HEADERS + VHDL)]

    def find(self, name: str, named_in: str) -> str | None:
        """The file that a name in another file refers to."""
        folders = search_folders(named_in, self.circuit.include_dirs, self.contents)
        return next((path for path in candidates(name, folders) if path in self.contents), None)

    def find_data(self, name: str, named_in: str) -> str | None:
        """The same for a data file. Its folders may be those of its author's machine."""
        path = self.find(name, named_in) or self.find(last_part(name), named_in)
        return path if path in self.data_paths() else None
