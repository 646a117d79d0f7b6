"""Reads one design from the files of its tree."""

import posixpath
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from pqhw_catalog.choices import quote_value
from pqhw_catalog.design import Design
from pqhw_catalog.fingerprints.models import model_digest
from pqhw_catalog.manifest import Manifest
from pqhw_catalog.packages import PackageError, reading_packages
from pqhw_catalog.source_files import Listing, SourceError, gather, read_listed
from pqhw_catalog.text import TomlError, decode, parse_toml
from pqhw_catalog.tree_model import NOT_ON_A_SERVER, TreeModel, is_tree_model, load_tree_model


class CatalogError(ValueError):
    """A tree of cores cannot be read."""


def read_design(
    name: str, read: Callable[[str], bytes], listing: Listing, place: str, runs_python: bool
) -> Design:
    """Raises `CatalogError`. The arguments are those of `read_catalog`."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,63}", name):
        rule = "a design's name is lower-case letters, digits, - and _"
        raise CatalogError(f"{place}{quote_value(name)[1:-1]}: {rule}")
    wanted = f"{name}/design.toml"
    path = place + wanted
    try:
        keys = parse_toml(read(wanted))
        own_model = _own_model(keys.get("model"), name, read, listing, runs_python)
        manifest = Manifest.model_validate(keys, context=own_model)
        found = gather(
            manifest.sources,
            manifest.include_dirs,
            reading_packages(manifest.packages, read, is_trusted=runs_python),
            listing,
            home=name,
            values=manifest.defines.values(),
            place=place,
        )
        firmware = _firmware_by_scheme(manifest, read, listing, place)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(str(part) for part in first["loc"])
        message = first["msg"].removeprefix("Value error, ")
        raise CatalogError(": ".join(filter(None, (path, where, message)))) from None
    except (TomlError, SourceError, PackageError) as error:
        raise CatalogError(f"{path}: {error}") from None
    except OSError as error:
        raise CatalogError(f"{path}: cannot read {place}{wanted}: {error.strerror}") from None
    files = dict(found.files)
    for each in firmware.values():
        files |= each
    unlisted = frozenset(files) - frozenset(found.listed)
    model = own_model.digest if own_model else manifest.model and model_digest(manifest.model)
    paths = {scheme: tuple(each) for scheme, each in firmware.items()}
    return Design(name, manifest, files, model or "", unlisted=unlisted, firmware_files=paths)


def _firmware_by_scheme(
    manifest: Manifest, read: Callable[[str], bytes], listing: Listing, place: str
) -> dict[str, dict[str, bytes]]:
    """The files of the firmware, by path, for each scheme that the design serves."""
    firmware = manifest.firmware
    if firmware is None:
        return {}
    common = read_listed((*firmware.sources, firmware.linker_script), read, listing, place)
    return {
        scheme: common | read_listed(firmware.scheme_sources.get(scheme, ()), read, listing, place)
        for scheme in dict.fromkeys(each.scheme for each in manifest.sets)
    }


def _own_model(
    model: object, home: str, read: Callable[[str], bytes], listing: Listing, runs_python: bool
) -> TreeModel | None:
    """Loads the tree's own model, if `model` names one. Raises `SourceError`."""
    if not isinstance(model, str) or not is_tree_model(model):
        return None
    if not runs_python:
        raise SourceError(f"model {quote_value(model)}: {NOT_ON_A_SERVER}")
    try:
        return load_tree_model(model, home, read, listing)
    except ValueError as error:
        raise SourceError(f"model: {error}") from None


def schemes_named(name: str, read: Callable[[str], bytes]) -> tuple[object, ...] | None:
    """The schemes that a broken design names, or None if that cannot be told."""
    try:
        keys = parse_toml(read(f"{name}/design.toml"))
    except (TomlError, CatalogError, OSError):
        return None
    if "sets" in keys and "schemes" not in keys:
        return None
    schemes = keys.get("schemes", [])
    return tuple(schemes) if isinstance(schemes, list) else (schemes,)


def with_readmes(design: Design, tree: Path) -> Design:
    """The design with its READMEs from a folder, and the block diagram from its own."""
    readmes = {}
    for folder in sorted({design.name, *map(posixpath.dirname, design.files)} - {""}):
        with suppress(OSError):
            readmes[f"{folder}/README.md"] = (tree / folder / "README.md").read_bytes()
    own = decode(readmes.get(f"{design.name}/README.md", b""))
    return replace(design, readmes=readmes, diagram=_diagram(own))


def _diagram(readme: str) -> str | None:
    """The README's first fenced block that is not an example of a command."""
    blocks: list[str] = re.findall(r"^```[^\n]*\n(.*?)^```", readme, re.DOTALL | re.MULTILINE)
    return next((b.rstrip() for b in blocks if not re.search(r"\bpqhw [a-z]+ ", b)), None)
