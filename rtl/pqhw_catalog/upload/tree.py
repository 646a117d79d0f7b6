"""A tree of cores as files in memory: only each `design.toml`, and the sources that they list."""

import errno
import io
import tarfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pqhw_catalog.catalog import Catalog, CatalogError, read_catalog
from pqhw_catalog.record import digest, digest_bytes
from pqhw_catalog.upload.rules import check_source

_ID_LENGTH = 20


@dataclass(frozen=True)
class Tree:
    """The files of a tree of cores, by their paths inside it."""

    files: Mapping[str, bytes]

    @cached_property
    def digests(self) -> dict[str, str]:
        return {path: digest_bytes(self.files[path]) for path in sorted(self.files)}

    @cached_property
    def id(self) -> str:
        """The revision's id, which depends only on the files' paths and contents."""
        return digest(self.digests)[:_ID_LENGTH]

    def catalog(self) -> Catalog:
        return read_catalog(_designs_among(self.files), _reader(self.files), revision=self.id)

    def archive(self) -> bytes:
        """Packs the tree as a tar.gz file."""
        data = io.BytesIO()
        with tarfile.open(fileobj=data, mode="w:gz") as archive:
            for path, content in self.files.items():
                entry = tarfile.TarInfo(path)
                entry.size = len(content)
                archive.addfile(entry, io.BytesIO(content))
        return data.getvalue()


def tree_of_files(files: Mapping[str, bytes]) -> Tree:
    """Picks the tree out of an upload's files. Raises `CatalogError`."""
    return tree_of(files, _reader(files), "")


def tree_of_folder(folder: Path, *, for_upload: bool = True) -> Tree:
    """Reads the tree in a folder. Raises `CatalogError`.

    A tree `for_upload` must keep the upload rules, and may not link to a file outside the folder.
    """
    root = folder.resolve()

    def read(path: str) -> bytes:
        file = (root / path).resolve()
        if for_upload and not file.is_relative_to(root):
            raise CatalogError(f"{folder / path} is a link that leaves the tree")
        return file.read_bytes()

    manifests = (str(path.relative_to(root)) for path in root.glob("*/*.toml"))
    return tree_of(manifests, read, f"{folder}/", for_upload=for_upload)


def tree_of(
    paths: Iterable[str], read: Callable[[str], bytes], place: str, *, for_upload: bool = True
) -> Tree:
    """Reads each `design.toml` among `paths`, and its sources. Raises `CatalogError`.

    `place` goes before a path in an error. A tree `for_upload` must keep the upload rules.
    """
    files: dict[str, bytes] = {}
    names = _designs_among(paths)
    catalog = read_catalog(names, lambda path: files.setdefault(path, read(path)), place=place)
    if for_upload:
        sources = {path for design in catalog.designs.values() for path in design.files}
        for path in sorted(sources):
            check_source(place + path, files[path])
    return Tree(files)


def _designs_among(paths: Iterable[str]) -> list[str]:
    """The names of the top-level folders that have a `design.toml`."""
    return [name for name, _, rest in (p.partition("/") for p in paths) if rest == "design.toml"]


def _reader(files: Mapping[str, bytes]) -> Callable[[str], bytes]:
    def read(path: str) -> bytes:
        if path not in files:
            raise OSError(errno.ENOENT, "it is not in the tree")
        return files[path]

    return read
