"""The catalogue: the designs in a tree of cores."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pydantic import ValidationError

from pqhw_catalog.choices import Scalar
from pqhw_catalog.manifest import Manifest, Parameter
from pqhw_catalog.record import digest, digest_bytes
from pqhw_catalog.requests import Source, model_digest
from pqhw_catalog.sets import ParameterSet
from pqhw_models.registry import MODELS

_FALLBACK_DESIGN = "xnet"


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
    """From its README, and no part of `digest`."""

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
        """Changes with anything that could change a figure, and not with prose or defaults."""
        prose = {"title": True, "summary": True, "params": {"__all__": {"summary", "default"}}}
        manifest = self.manifest.model_dump(exclude=prose)  # type: ignore[arg-type]
        return digest(self.sources, manifest, [self.facts_of(each) for each in self.sets])

    def facts_of(self, parameter_set: ParameterSet) -> dict[str, int]:
        """Only those that it uses, so that a fact added for another design changes nothing here."""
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

    def serving(self, parameter_set: ParameterSet) -> list[Design]:
        """The designs for a set, the default one first: the scheme's complete core, else x-net."""
        designs = (design for design in self.designs.values() if parameter_set in design.sets)
        return sorted(
            designs, key=lambda d: (d.name != parameter_set.scheme, d.name != _FALLBACK_DESIGN)
        )

    def contents(self) -> dict[str, bytes]:
        """Every source file by its digest."""
        return {
            source.digest: design.files[source.path]
            for design in self.designs.values()
            for source in design.sources
        }


def bundled_tree() -> Path:
    """`rtl/cores`: inside this package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / "cores" if (package / "cores").is_dir() else package.parent / "cores"


def load_catalog(tree: Path | None = None) -> Catalog:
    tree = tree or bundled_tree()
    manifests = sorted(tree.glob("*/design.toml"))
    if not manifests:
        raise CatalogError(f"{tree} holds no <design>/design.toml; lay it out like rtl/cores")
    return Catalog({path.parent.name: _load_design(tree, path) for path in manifests})


def _load_design(tree: Path, path: Path) -> Design:
    name = path.parent.name
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name):
        raise CatalogError(f"{path.parent}: a design's name is lower-case letters, digits, - and _")
    try:
        manifest = Manifest.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
        files = {source: (tree / source).read_bytes() for source in manifest.sources}
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(str(part) for part in first["loc"])
        message = first["msg"].removeprefix("Value error, ")
        raise CatalogError(": ".join(filter(None, (str(path), where, message)))) from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise CatalogError(f"{path}: {error}") from None
    except OSError as error:
        raise CatalogError(f"{path}: cannot read {error.filename}: {error.strerror}") from None
    return Design(name, manifest, files, model_digest(manifest.model), _diagram(path.parent))


def _diagram(folder: Path) -> str | None:
    """The README's first fenced block that is not an example of a command."""
    try:
        readme = (folder / "README.md").read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        return None
    blocks: list[str] = re.findall(r"^```[^\n]*\n(.*?)^```", readme, re.DOTALL | re.MULTILINE)
    return next((b.rstrip() for b in blocks if not re.search(r"\bpqhw [a-z]+ ", b)), None)
