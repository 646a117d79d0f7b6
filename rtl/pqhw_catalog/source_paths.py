"""The paths of source files: which are allowed, what a suffix means, and what a name refers to."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import partial
from typing import Annotated

from pydantic import AfterValidator

from pqhw_catalog.choices import quote_value

VERILOG = (".v", ".sv")
HEADERS = (".vh", ".svh")
VHDL = (".vhd", ".vhdl")

_LONGEST_PATH = 1000
_PART = re.compile(r"(?![-. ])[\w .+,@()=~-]{1,200}(?<! )")
_RULE = (
    "a path inside the tree, like common/fifo.sv, of letters, digits, spaces and . _ - + , @ ( )"
    " = ~, in which no name starts with . or -"
)


def has_suffix(path: str, suffixes: tuple[str, ...]) -> bool:
    return path.lower().endswith(suffixes)


def is_source_path(path: str) -> bool:
    """Whether a path stays inside its tree, and every tool can take it."""
    return len(path) <= _LONGEST_PATH and all(map(_PART.fullmatch, path.split("/")))


def is_pattern(path: str) -> bool:
    return "*" in path or "?" in path


def checked_path(path: str, *, patterns: bool = False) -> str:
    """The path without `./` and a final slash. Raises `ValueError` if it is not allowed."""
    plain = path.removeprefix("./").removesuffix("/")
    if not is_source_path(re.sub(r"[*?]", "x", plain) if patterns else plain):
        raise ValueError(f"{quote_value(path)} must be {_RULE}")
    if plain.split("/").count("**") > 1:
        raise ValueError(f"{quote_value(path)} may have ** only once")
    return plain


def _checked_folder(path: str) -> str:
    return path if path == "." else checked_path(path)


SourcePath = Annotated[str, AfterValidator(checked_path)]
SourcePattern = Annotated[str, AfterValidator(partial(checked_path, patterns=True))]
FolderPath = Annotated[str, AfterValidator(_checked_folder)]


def matches(pattern: str, path: str) -> bool:
    """Whether a path fits a pattern. `*` and `?` stay within a name, and `**` is any folders."""
    wanted, parts = pattern.split("/"), path.split("/")
    if "**" in wanted:
        place = wanted.index("**")
        wanted[place : place + 1] = ["*"] * (len(parts) - len(wanted) + 1)
    return len(wanted) == len(parts) and all(map(fnmatchcase, parts, wanted))


def candidates(name: str, folders: Iterable[str]) -> Iterator[str]:
    """The paths that a name in the RTL would have in each of these folders."""
    for folder in folders:
        yield posixpath.normpath(posixpath.join(folder, re.sub(r"\\+", "/", name)))


def search_folders(path: str, include_dirs: Iterable[str], others: Iterable[str]) -> list[str]:
    """Where a name in the file `path` is looked for, in order. `others` are the design's files."""
    beside_others = map(posixpath.dirname, others)
    return list(dict.fromkeys([posixpath.dirname(path), *include_dirs, "", *beside_others]))


def last_part(name: str) -> str:
    """A file's name without its folders, which may be those of Windows."""
    return re.split(r"[/\\]", name)[-1]
