"""Reads an uploaded tar or zip file in memory, within limits. Nothing is written."""

import gzip
import io
import posixpath
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from pqhw_catalog.catalog import CatalogError
from pqhw_catalog.choices import quote_value
from pqhw_catalog.upload.tree import Tree, tree_of_files

MAX_FILES = 2000
MAX_UNPACKED_BYTES = 32 * 2**20

_TOO_LARGE = f"the archive unpacks to over {MAX_UNPACKED_BYTES:,} bytes"
_DAMAGED = (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)


@dataclass(frozen=True)
class _Entry:
    path: str
    size: int = 0
    read: Callable[[], bytes] | None = None
    link: str | None = None
    """For a link, the path of its target from the top of the archive."""


def read_archive(data: bytes) -> Tree:
    """Reads the tree of cores in an archive, at any depth. Raises `CatalogError`."""
    try:
        entries = _entries_by_path(_archive_entries(data))
        root = _tree_folder(entries)
        files = {}
        for path, entry in entries.items():
            if entry.link is not None and (
                _leaves_archive(entry.link) or not entry.link.startswith(root)
            ):
                raise CatalogError(f"{quote_value(path)} is a link that leaves the tree")
            target = entries.get(entry.link or "", entry)
            if target.read and path.startswith(root):
                files[path.removeprefix(root)] = target
        if sum(entry.size for entry in files.values()) > MAX_UNPACKED_BYTES:
            raise CatalogError(_TOO_LARGE)
        return tree_of_files({path: entry.read() for path, entry in files.items() if entry.read})
    except CatalogError:
        raise
    except (*_DAMAGED, ValueError):
        raise CatalogError("the upload is not a whole tar, tar.gz or zip file") from None


def _entries_by_path(entries: Iterator[_Entry]) -> dict[str, _Entry]:
    """Collects the entries, and checks their number, total size and paths."""
    found: dict[str, _Entry] = {}
    size = 0
    for count, entry in enumerate(entries, 1):
        path = posixpath.normpath(entry.path)
        if count > MAX_FILES:
            raise CatalogError(f"the archive has over {MAX_FILES:,} files and folders")
        if (size := size + entry.size) > MAX_UNPACKED_BYTES:
            raise CatalogError(_TOO_LARGE)
        if _leaves_archive(entry.path):
            raise CatalogError(f"the path {quote_value(entry.path)} leaves the archive")
        if path in found and (entry.read or entry.link):
            raise CatalogError(f"the archive holds {quote_value(path)} twice")
        found[path] = entry
    return found


def _leaves_archive(path: str) -> bool:
    return path.startswith("/") or ".." in path.split("/")


def _tree_folder(entries: dict[str, _Entry]) -> str:
    """The folder that holds the designs' folders, with a final slash. Empty for the top."""
    manifests = (path for path in entries if path.endswith("/design.toml"))
    roots = sorted({posixpath.dirname(posixpath.dirname(path)) for path in manifests})
    if len(roots) > 1:
        raise CatalogError(
            f"the archive holds trees in {quote_value(roots[0])} and {quote_value(roots[1])}"
        )
    return posixpath.join(roots[0], "") if roots else ""


def _symlink(path: str, target: str) -> _Entry:
    return _Entry(path, link=posixpath.normpath(posixpath.join(posixpath.dirname(path), target)))


def _archive_entries(data: bytes) -> Iterator[_Entry]:
    """Lists a tar, tar.gz or zip file.

    `tarfile` is asked first, because `zipfile` also accepts a tar that has a zip file near its end.
    """
    with suppress(gzip.BadGzipFile):  # `tarfile` would decompress without a limit.
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED_BYTES + 1)
    if len(data) > MAX_UNPACKED_BYTES:
        raise CatalogError(_TOO_LARGE)
    try:
        return _tar_entries(tarfile.TarFile(fileobj=io.BytesIO(data)))
    except tarfile.ReadError:
        return _zip_entries(zipfile.ZipFile(io.BytesIO(data)))


def _tar_entries(archive: tarfile.TarFile) -> Iterator[_Entry]:
    for each in archive:
        if each.issym():
            yield _symlink(each.name, each.linkname)
        elif each.islnk():
            yield _Entry(each.name, link=posixpath.normpath(each.linkname))
        elif each.isfile():
            yield _Entry(each.name, each.size, partial(_tar_content, archive, each))
        else:
            yield _Entry(each.name)


def _tar_content(archive: tarfile.TarFile, member: tarfile.TarInfo) -> bytes:
    file = archive.extractfile(member)
    return file.read() if file else b""


def _zip_entries(archive: zipfile.ZipFile) -> Iterator[_Entry]:
    for each in archive.infolist():
        path = each.filename.replace("\\", "/")
        if each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise CatalogError(f"{quote_value(path)} is not stored or deflated")
        if stat.S_ISLNK(each.external_attr >> 16):
            yield _symlink(path, archive.open(each).read(4096).decode(errors="replace"))
        elif each.is_dir():
            yield _Entry(path)
        else:
            yield _Entry(path, each.file_size, partial(_zip_content, archive, each))


def _zip_content(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Reads a member up to the size in its header, so that a false header cannot fill memory."""
    return archive.open(member).read(member.file_size + 1)
