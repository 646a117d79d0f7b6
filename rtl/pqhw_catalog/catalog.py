"""The catalogue: the designs in a tree of cores."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from pqhw_catalog.choices import ConfigError
from pqhw_catalog.design import Design
from pqhw_catalog.design_files import CatalogError, read_design, schemes_named, with_readmes
from pqhw_catalog.sets import SETS, ParameterSet
from pqhw_catalog.source_files import Listing, folder_listing
from pqhw_models.registry import SCHEMES_BY_NAME

__all__ = [
    "BrokenDesign",
    "Catalog",
    "CatalogError",
    "Design",
    "bundled_tree",
    "load_catalog",
    "read_catalog",
]


@dataclass(frozen=True)
class BrokenDesign:
    error: str
    schemes: tuple[object, ...] | None
    """Those that its `design.toml` names. None if it names only sets, or is not even TOML."""


@dataclass(frozen=True)
class Catalog:
    designs: Mapping[str, Design]
    revision: str | None = None
    """The id of an uploaded tree."""
    broken: Mapping[str, BrokenDesign] = field(default_factory=dict)
    """The designs that cannot be read. Each is an error only for those who ask for it."""

    def serving(self, parameter_set: ParameterSet) -> list[Design]:
        """The designs that serve a set, the default one first.

        That is the design with the scheme's own name, else the scheme's `default_design`.
        Designs without a model come last.
        """
        designs = (design for design in self.designs.values() if parameter_set in design.sets)
        return sorted(designs, key=lambda d: (not d.model, _precedence(d.name, parameter_set)))

    def default_design(self, parameter_set: ParameterSet) -> Design:
        """The first that serves a set. Raises `ConfigError` if a broken one would go before it."""
        first = self.serving(parameter_set)[0]
        for name, broken in self.broken.items():
            may_serve = broken.schemes is None or parameter_set.scheme in broken.schemes
            ranks = [(_precedence(each, parameter_set), each) for each in (name, first.name)]
            if may_serve and ranks[0] < ranks[1]:
                message = f"name a design, since the default one is broken: {broken.error}"
                raise ConfigError("design", message)
        return first

    def known_sets(self) -> dict[str, ParameterSet]:
        """The installed sets by name, and those that the tree's own models add."""
        own = (design.sets for design in self.designs.values() if design.manifest.tree_model)
        return SETS | {each.name: each for sets in own for each in sets}

    def digests(self) -> dict[str, str]:
        return {name: design.digest for name, design in self.designs.items()}

    def contents(self) -> dict[str, bytes]:
        """Every source file by its digest."""
        return {
            source.digest: design.files[source.path]
            for design in self.designs.values()
            for source in design.sources
        }


def _precedence(design: str, parameter_set: ParameterSet) -> tuple[bool, bool]:
    scheme = SCHEMES_BY_NAME.get(parameter_set.scheme)
    return design != parameter_set.scheme, design != (scheme.default_design if scheme else None)


def bundled_tree() -> Path:
    """The path of `rtl/cores`: inside this package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / "cores" if (package / "cores").is_dir() else package.parent / "cores"


def load_catalog(tree: Path | None = None, *, runs_python: bool = True) -> Catalog:
    """Reads the tree in a folder. A server turns off `runs_python`; see `read_catalog`."""
    folder = tree or bundled_tree()
    names = [path.parent.name for path in folder.glob("*/design.toml")]
    read = read_catalog(
        names,
        lambda path: (folder / path).read_bytes(),
        place=f"{folder}/",
        listing=folder_listing(folder),
        runs_python=runs_python,
    )
    designs = {n: with_readmes(d, folder) for n, d in read.designs.items()}
    return replace(read, designs=designs)


def read_catalog(
    names: Iterable[str],
    read: Callable[[str], bytes],
    *,
    place: str = "",
    revision: str | None = None,
    listing: Listing = lambda folder: (),
    runs_python: bool = False,
) -> Catalog:
    """Reads the named designs. `read` takes a path in the tree; errors put `place` before it.

    `listing` is for the patterns in `sources`. Without `runs_python`, a design with a model of its
    own is broken. Raises `CatalogError` if no design can be read.
    """
    designs, broken = {}, {}
    for name in sorted(names):
        try:
            designs[name] = read_design(name, read, listing, place, runs_python)
        except CatalogError as error:
            broken[name] = BrokenDesign(str(error), schemes_named(name, read))
    if broken and not designs:
        raise CatalogError("\n".join(each.error for each in broken.values()))
    if not designs:
        tree = place.removesuffix("/") or "the tree"
        raise CatalogError(f"{tree} holds no <design>/design.toml; lay it out like rtl/cores")
    return Catalog(designs, revision, broken)
