"""Gathers a design's files: those that it lists, and the headers and data files that they name."""

import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pqhw_catalog.choices import quote_value
from pqhw_catalog.record import digest_bytes
from pqhw_catalog.requests import Source
from pqhw_catalog.rtl_text import scan
from pqhw_catalog.source_paths import (
    HEADERS,
    VERILOG,
    VHDL,
    candidates,
    checked_path,
    has_suffix,
    is_pattern,
    is_source_path,
    last_part,
    matches,
    search_folders,
)
from pqhw_catalog.text import decode
from pqhw_catalog.vhdl_text import vhdl_strings

Listing = Callable[[str], Iterable[str]]
"""Gives the paths in a tree, or at least those of the files under the folder that it is given."""

_MOST_NAMES = 2000
_FILE_NAME = re.compile(r'"([^"\n]{0,1000}\.\w{1,10})"')


class SourceError(ValueError):
    """A design's files cannot be gathered."""


@dataclass(frozen=True)
class SourceFiles:
    files: Mapping[str, bytes]
    """By path: the listed files in their order, and then those that they name."""
    listed: tuple[str, ...]
    include_dirs: tuple[str, ...] = ()
    root: Path = Path()
    """The folder that the paths start from, for files that are in no tree."""

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(
            Source(path=path, digest=digest_bytes(data), listed=path in self.listed)
            for path, data in self.files.items()
        )


def gather(
    patterns: Sequence[str],
    include_dirs: Sequence[str],
    read: Callable[[str], bytes],
    listing: Listing,
    *,
    home: str = "",
    values: Iterable[object] = (),
    place: str = "",
) -> SourceFiles:
    """Reads a design's files from a tree. Raises `SourceError`.

    `home` is the design's own folder, and `values` are those of its macros and parameters, which
    may name files too. Errors put `place` before a path.
    """
    files = read_listed(patterns, read, listing, place)
    listed = tuple(files)
    if not any(has_suffix(path, VERILOG + VHDL) for path in listed):
        raise SourceError("no source is a .v, .sv, .vhd or .vhdl file")
    _add_named(files, include_dirs, read, home, values, is_source_path)
    return SourceFiles(files, listed, tuple(include_dirs))


def read_listed(
    patterns: Sequence[str], read: Callable[[str], bytes], listing: Listing, place: str
) -> dict[str, bytes]:
    """Reads the files that paths and patterns stand for, in their order. Raises `SourceError`."""
    files = {}
    for path in dict.fromkeys(each for p in patterns for each in _expand(p, listing, place)):
        try:
            files[path] = read(path)
        except OSError as error:
            raise SourceError(f"cannot read {place}{path}: {error.strerror}") from None
    return files


def gather_from_disk(
    files: Sequence[Path], include_dirs: Sequence[Path] = (), values: Iterable[object] = ()
) -> SourceFiles:
    """Reads files that are in no tree, with the files that they name. Raises `SourceError`."""
    found = {}
    for file in files:
        try:
            found[_absolute(file)] = file.read_bytes()
        except OSError as error:
            raise SourceError(f"cannot read {file}: {error.strerror}") from None
    if not any(has_suffix(path, VERILOG + VHDL) for path in found):
        raise SourceError("no source is a .v, .sv, .vhd or .vhdl file")
    if missing := [folder for folder in include_dirs if not folder.is_dir()]:
        raise SourceError(f"{missing[0]} is not a folder")
    listed, folders = list(found), [_absolute(folder) for folder in include_dirs]
    _add_named(found, folders, _read_plain_file, str(Path.cwd()), values, posixpath.isabs)
    root = os.path.commonpath([*map(os.path.dirname, found), *folders])

    def inside(path: str) -> str:
        try:
            return "." if path == root else checked_path(os.path.relpath(path, root))
        except ValueError as error:
            raise SourceError(str(error)) from None

    return SourceFiles(
        {inside(path): data for path, data in found.items()},
        tuple(map(inside, listed)),
        tuple(map(inside, folders)),
        Path(root),
    )


def folder_listing(root: Path) -> Listing:
    """Lists the tree in a folder."""

    def listing(folder: str) -> Iterator[str]:
        for parent, inner, names in os.walk(root / folder):
            inner[:] = [name for name in inner if not name.startswith(".")]
            yield from (os.path.relpath(Path(parent, name), root) for name in names)

    return listing


def file_names(path: str, text: str) -> list[str]:
    """The strings in a source that look like the names of files."""
    if not _FILE_NAME.search(text):
        return []
    is_vhdl = has_suffix(path, VHDL)
    words = vhdl_strings(text) if is_vhdl else (token.text for token in scan(text))
    return list(dict.fromkeys(each[1:-1] for each in words if _FILE_NAME.fullmatch(each)))


def _absolute(path: Path) -> str:
    """The absolute path with its links kept, so that a file keeps its name and neighbours."""
    return os.path.normpath(path.absolute())


def _read_plain_file(path: str) -> bytes:
    if not Path(path).is_file():
        raise FileNotFoundError(path)
    return Path(path).read_bytes()


def _expand(pattern: str, listing: Listing, place: str) -> list[str]:
    """The paths that an entry of `sources` stands for, in alphabetical order."""
    if not is_pattern(pattern):
        return [pattern]
    folder = posixpath.dirname(re.split(r"[*?]", pattern)[0])
    paths = sorted(p for p in listing(folder) if matches(pattern, p) and "/." not in f"/{p}")
    if not paths:
        raise SourceError(f"no file matches {place}{pattern}")
    if odd := [path for path in paths if not is_source_path(path)]:
        raise SourceError(f"{pattern} matches {quote_value(odd[0])}, which a tool cannot take")
    return paths


def _add_named(
    files: dict[str, bytes],
    include_dirs: Sequence[str],
    read: Callable[[str], bytes],
    home: str,
    values: Iterable[object],
    is_allowed: Callable[[str], bool],
) -> None:
    """Adds each file that a string names, so that includes and memory files need no listing.

    Whether the string is used is not known before the macros are expanded, so a name that matches
    no file is no error here.
    """
    others = [*files, f"{home}/"]
    waiting = [(path, files[path]) for path in files if has_suffix(path, VERILOG + HEADERS + VHDL)]
    waiting.append((others[0], " ".join(map(str, values)).encode()))
    looked_up = 0
    for path, data in waiting:
        for name in file_names(path, decode(data)):
            if (looked_up := looked_up + 1) > _MOST_NAMES:
                raise SourceError(f"the sources name over {_MOST_NAMES:,} files")
            folders = search_folders(path, include_dirs, others)
            paths = (*candidates(name, folders), *candidates(last_part(name), folders))
            for each in filter(is_allowed, paths):
                if each in files:
                    break
                with suppress(OSError):
                    files[each] = read(each)
                    waiting.append((each, files[each]))
                    break
