"""The catalogue: the designs in a tree of cores."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from pydantic import ValidationError

from pqhw_catalog.choices import Scalar, quote_value
from pqhw_catalog.fingerprints.models import model_digest
from pqhw_catalog.manifest import Manifest, Parameter
from pqhw_catalog.record import digest, digest_bytes
from pqhw_catalog.requests import Source
from pqhw_catalog.sets import ParameterSet
from pqhw_catalog.text import TomlError, decode, parse_toml
from pqhw_models.registry import MODELS, SCHEMES_BY_NAME


class CatalogError(ValueError):
    """A tree of cores cannot be read."""


@dataclass(frozen=True)
class Design:
    name: str
    manifest: Manifest
    files: Mapping[str, bytes]
    """The sources by path, read once so that what is hashed is what is built."""
    model_digest: str
    diagram: str | None = None
    """The block diagram from its README. It is no part of `digest`."""

    @cached_property
    def sets(self) -> list[ParameterSet]:
        return self.manifest.sets

    @property
    def operations(self) -> list[str]:
        return list(dict.fromkeys(each.name for each in MODELS[self.manifest.model].operations))

    @cached_property
    def sources(self) -> tuple[Source, ...]:
        return tuple(Source(path=p, digest=digest_bytes(data)) for p, data in self.files.items())

    @cached_property
    def digest(self) -> str:
        """A hash of all that could change a figure. Descriptions and defaults are left out."""
        prose = {"title": True, "summary": True, "params": {"__all__": {"summary", "default"}}}
        # Without defaults, so that a key which a later release adds changes no digest.
        manifest = self.manifest.model_dump(exclude=prose, exclude_defaults=True)  # type: ignore[arg-type]
        return digest(self.sources, manifest, [self.facts_of(each) for each in self.sets])

    def facts_of(self, parameter_set: ParameterSet) -> dict[str, int]:
        """The set's facts that this design uses, so that adding another ages no result."""
        used = MODELS[self.manifest.model].needs | set(self.manifest.set_params.values())
        return {name: parameter_set.facts[name] for name in sorted(used)}

    def set_parameters(
        self, parameter_set: ParameterSet, params: Mapping[str, Scalar]
    ) -> dict[str, int]:
        """The module parameters that the set fixes."""
        manifest = self.manifest
        if any(each.any_set == params.get(name, "") for name, each in manifest.params.items()):
            return {}
        return {name: parameter_set.facts[fact] for name, fact in manifest.set_params.items()}

    def sets_sharing(
        self, parameter_set: ParameterSet, params: Mapping[str, Scalar]
    ) -> list[ParameterSet]:
        """Every set that the circuit built for this one serves."""
        built = self.set_parameters(parameter_set, params)
        return [
            each
            for each in self.sets
            if self.set_parameters(each, params) == built
            and all(
                params[name] in param.values_for(each)
                for name, param in self.params_for(each).items()
                if name in params
            )
        ]

    def params_for(self, parameter_set: ParameterSet) -> dict[str, Parameter]:
        params = self.manifest.params
        return {name: param for name, param in params.items() if param.applies_to(parameter_set)}


@dataclass(frozen=True)
class Catalog:
    designs: Mapping[str, Design]
    revision: str | None = None
    """The id of an uploaded tree."""

    def serving(self, parameter_set: ParameterSet) -> list[Design]:
        """The designs that serve a set, the default one first.

        That is the design with the scheme's own name, else the scheme's `default_design`.
        """
        scheme = SCHEMES_BY_NAME.get(parameter_set.scheme)
        default = scheme.default_design if scheme else None
        designs = (design for design in self.designs.values() if parameter_set in design.sets)
        return sorted(designs, key=lambda d: (d.name != parameter_set.scheme, d.name != default))

    def digests(self) -> dict[str, str]:
        return {name: design.digest for name, design in self.designs.items()}

    def contents(self) -> dict[str, bytes]:
        """Every source file by its digest."""
        return {
            source.digest: design.files[source.path]
            for design in self.designs.values()
            for source in design.sources
        }


def bundled_tree() -> Path:
    """The path of `rtl/cores`: inside this package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / "cores" if (package / "cores").is_dir() else package.parent / "cores"


def load_catalog(tree: Path | None = None) -> Catalog:
    folder = tree or bundled_tree()
    names = [path.parent.name for path in folder.glob("*/design.toml")]
    read = read_catalog(names, lambda path: (folder / path).read_bytes(), place=f"{folder}/")
    return Catalog({n: replace(d, diagram=_diagram(folder / n)) for n, d in read.designs.items()})


def read_catalog(
    names: Iterable[str],
    read: Callable[[str], bytes],
    *,
    place: str = "",
    revision: str | None = None,
) -> Catalog:
    """Reads the named designs. `read` takes a path in the tree; errors put `place` before it."""
    designs = {name: _read_design(name, read, place) for name in sorted(names)}
    if not designs:
        tree = place.removesuffix("/") or "the tree"
        raise CatalogError(f"{tree} holds no <design>/design.toml; lay it out like rtl/cores")
    return Catalog(designs, revision)


def _read_design(name: str, read: Callable[[str], bytes], place: str) -> Design:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,63}", name):
        rule = "a design's name is lower-case letters, digits, - and _"
        raise CatalogError(f"{place}{quote_value(name)[1:-1]}: {rule}")
    wanted = f"{name}/design.toml"
    path, files = place + wanted, {}
    try:
        manifest = Manifest.model_validate(parse_toml(read(wanted)))
        for wanted in manifest.sources:
            files[wanted] = read(wanted)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(str(part) for part in first["loc"])
        message = first["msg"].removeprefix("Value error, ")
        raise CatalogError(": ".join(filter(None, (path, where, message)))) from None
    except TomlError as error:
        raise CatalogError(f"{path}: {error}") from None
    except OSError as error:
        raise CatalogError(f"{path}: cannot read {place}{wanted}: {error.strerror}") from None
    return Design(name, manifest, files, model_digest(manifest.model))


def _diagram(folder: Path) -> str | None:
    """The README's first fenced block that is not an example of a command."""
    try:
        readme = decode((folder / "README.md").read_bytes())
    except OSError:
        return None
    blocks: list[str] = re.findall(r"^```[^\n]*\n(.*?)^```", readme, re.DOTALL | re.MULTILINE)
    return next((b.rstrip() for b in blocks if not re.search(r"\bpqhw [a-z]+ ", b)), None)
