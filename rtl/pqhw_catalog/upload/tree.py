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
    files: Mapping[str, bytes]

    @cached_property
    def digests(self) -> dict[str, str]:
        return {path: digest_bytes(self.files[path]) for path in sorted(self.files)}

    @cached_property
    def id(self) -> str:
        return digest(self.digests)[:_ID_LENGTH]

    def catalog(self) -> Catalog:
        return read_catalog(_designs_among(self.files), _reader(self.files), revision=self.id)

    def archive(self) -> bytes:
        data = io.BytesIO()
        with tarfile.open(fileobj=data, mode="w:gz") as archive:
            for path, content in self.files.items():
                entry = tarfile.TarInfo(path)
                entry.size = len(content)
                archive.addfile(entry, io.BytesIO(content))
        return data.getvalue()


def tree_of_files(files: Mapping[str, bytes]) -> Tree:
    """Raises `CatalogError`, as the next two do."""
    return tree_of(files, _reader(files), "")


def tree_of_folder(folder: Path) -> Tree:
    root = folder.resolve()

    def read(path: str) -> bytes:
        file = (root / path).resolve()
        if not file.is_relative_to(root):
            raise CatalogError(f"{folder / path} is a link that leaves the tree")
        return file.read_bytes()

    return tree_of((str(p.relative_to(root)) for p in root.glob("*/*.toml")), read, f"{folder}/")


def tree_of(paths: Iterable[str], read: Callable[[str], bytes], place: str) -> Tree:
    """`paths` must include the manifests. `place` goes before a path in an error."""
    files: dict[str, bytes] = {}
    names = _designs_among(paths)
    catalog = read_catalog(names, lambda path: files.setdefault(path, read(path)), place=place)
    sources = {path: data for each in catalog.designs.values() for path, data in each.files.items()}
    for path, data in sources.items():
        check_source(place + path, data)
    return Tree(files)


def _designs_among(paths: Iterable[str]) -> list[str]:
    return [name for name, _, rest in (p.partition("/") for p in paths) if rest == "design.toml"]


def _reader(files: Mapping[str, bytes]) -> Callable[[str], bytes]:
    def read(path: str) -> bytes:
        if path not in files:
            raise OSError(errno.ENOENT, "it is not in the tree")
        return files[path]

    return read
