"""Finds each ASIC target's Liberty file. The default one comes from a Debian package."""

import gzip
import subprocess
import tempfile
import zlib
from functools import lru_cache
from pathlib import Path

from filelock import FileLock

from pqhw_catalog.cell_libraries import DEFAULT_ASIC, named_libraries
from pqhw_catalog.record import digest_bytes
from pqhw_flow.backends.asic.library import read_library
from pqhw_flow.backends.asic.syntax import LibertyError
from pqhw_flow.errors import StepError
from pqhw_flow.folders import SetupError, cache_folder

LIBERTY = "cells.lib"

_PACKAGE = "qflow-tech-osu018"
_IN_PACKAGE = "usr/share/qflow/tech/osu018/osu018_stdcells.lib"
_DEFAULT_DIGEST = "86f79b2000f1ac46715a9f6dfd5f5a596906418e9ee8a8611077bbaaad3de4e9"
_APT_SECONDS = 300


def liberty_digests() -> dict[str, str]:
    """The digest of each target's file. The default's is pinned, so the file is not needed."""
    named = {target: _digest(path, _stamp(path)) for target, path in named_libraries().items()}
    return {DEFAULT_ASIC: _DEFAULT_DIGEST} | named


def check_libraries() -> None:
    """Raises `SetupError` if a file that the operator names could not be measured with."""
    for path in named_libraries().values():
        try:
            read_library(_read(path).decode(errors="replace"))
        except LibertyError as error:
            raise SetupError(f"{path} is no usable Liberty file: {error}") from None


def copy_liberty(target: str, folder: Path) -> str:
    """Copies a target's file into a folder as `LIBERTY`, for the tools, and returns its text."""
    try:
        path = named_libraries().get(target)
        if not path and target != DEFAULT_ASIC:
            raise SetupError(f"PQHW_LIBERTY names no file for {target}")
        data = _read(path) if path else _default_library()
        (folder / LIBERTY).write_bytes(data)
        return data.decode(errors="replace")
    except SetupError as error:
        raise StepError("tool", str(error)) from None


@lru_cache
def _digest(path: Path, stamp: object) -> str:
    """The digest of a file. It is cached, since workers ask often and a file may have 100 MB."""
    return digest_bytes(_read(path))


def _stamp(path: Path) -> object:
    """A value that changes when the file does. None if it is missing, which `_read` reports."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_ctime_ns


def _read(path: Path) -> bytes:
    try:
        data = path.read_bytes()
        return gzip.decompress(data) if path.suffix == ".gz" else data
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise SetupError(f"PQHW_LIBERTY names {path}, which cannot be read: {reason}") from None


def _default_library() -> bytes:
    installed, fetched = Path("/", _IN_PACKAGE), cache_folder() / f"{_PACKAGE}.lib"
    if not installed.exists():
        with FileLock(fetched.with_suffix(".lock")):
            if not fetched.exists():
                _fetch(fetched)
    path = installed if installed.exists() else fetched
    if digest_bytes(data := path.read_bytes()) != _DEFAULT_DIGEST:
        raise SetupError(
            f"{path} is not the pinned file; to use it, give it a name in PQHW_LIBERTY"
        )
    return data


def _fetch(destination: Path) -> None:
    """Downloads the default library. With package lists of its own, apt needs no root."""
    with tempfile.TemporaryDirectory(dir=destination.parent) as folder:
        apt = ("apt-get", "-qq", "-o", f"Dir::State::Lists={folder}", "-o", f"Dir::Cache={folder}")

        def run(*command: str | Path) -> None:
            subprocess.run(
                command, cwd=folder, check=True, capture_output=True, timeout=_APT_SECONDS
            )

        try:
            run(*apt, "update")
            run(*apt, "download", _PACKAGE)
            run("dpkg-deb", "--extract", *Path(folder).glob("*.deb"), ".")
            Path(folder, _IN_PACKAGE).replace(destination)
        except (OSError, subprocess.SubprocessError):
            raise SetupError(
                f"{DEFAULT_ASIC} needs Debian's package {_PACKAGE}, which apt could not fetch;"
                " install it, or name a Liberty file in PQHW_LIBERTY"
            ) from None
