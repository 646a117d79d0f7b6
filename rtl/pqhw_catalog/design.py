"""One design: its description, its files, and the circuits that they make."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from pqhw_catalog.choices import ConfigError, Scalar
from pqhw_catalog.firmware import firmware_build
from pqhw_catalog.manifest import Manifest, Parameter
from pqhw_catalog.record import digest, digest_bytes
from pqhw_catalog.requests import Circuit, Source
from pqhw_catalog.sets import ParameterSet
from pqhw_models.interface import Operation
from pqhw_models.registry import Model
from pqhw_models.user_code import explain_anywhere


@dataclass(frozen=True)
class Design:
    name: str
    manifest: Manifest
    files: Mapping[str, bytes]
    """The sources by path, read once so that what is hashed is what is built."""
    model_digest: str
    diagram: str | None = None
    """The block diagram from its README. It is no part of `digest`."""
    unlisted: frozenset[str] = frozenset()
    """The files that the sources include or read, and that `design.toml` does not list."""
    readmes: Mapping[str, bytes] = field(default_factory=dict)
    """The READMEs in its folder and beside its sources, by path. They are no part of `digest`."""
    firmware_files: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By scheme, those of `files` that its firmware is built from."""

    @cached_property
    def sets(self) -> list[ParameterSet]:
        return self.manifest.sets

    @property
    def model(self) -> Model | None:
        """What checks it. A design without one has area and clock only."""
        return self.manifest.found_model

    @property
    def operations(self) -> list[str]:
        names = self.model.operation_names if self.model else []
        return [name for name in names if name in (self.manifest.operations or names)]

    def offered(self, parameter_set: ParameterSet, params: Mapping[str, Scalar]) -> list[Operation]:
        """The operations that it has for this set and with these parameters."""
        if self.model is None:
            return []
        facts = self.facts_of(parameter_set)
        try:
            return self.model.offered(facts, params, self.manifest.operations)
        except Exception as error:
            message = f"the model {self.manifest.model} cannot work with {self.name}"
            raise ConfigError("design", f"{message}: {explain_anywhere(error)}") from None

    def declined_checks(
        self, parameter_set: ParameterSet, params: Mapping[str, Scalar]
    ) -> tuple[str, ...]:
        """The checks that it declines, of the operations that it has in this configuration."""
        if not self.manifest.declined_checks:
            return ()
        optional = {
            name for each in self.offered(parameter_set, params) for name in each.optional_checks
        }
        return tuple(sorted(optional.intersection(self.manifest.declined_checks)))

    def set_named(self, name: str) -> ParameterSet:
        """One of the sets that it serves."""
        return {each.name: each for each in self.sets}[name]

    @cached_property
    def sources(self) -> tuple[Source, ...]:
        return tuple(
            Source(path=path, digest=digest_bytes(data), listed=path not in self.unlisted)
            for path, data in self.files.items()
        )

    def circuit(self, parameters: Mapping[str, int | str]) -> Circuit:
        """Its top module with these module parameters."""
        return Circuit(
            top=self.manifest.top,
            sources=self.sources,
            parameters=dict(parameters),
            defines=self.manifest.defines,
            include_dirs=self.manifest.include_dirs,
            latches=self.manifest.latches,
        )

    def with_firmware(
        self, circuit: Circuit, parameter_set: ParameterSet, params: Mapping[str, Scalar]
    ) -> Circuit:
        """Its circuit with the firmware of one configuration, and no other scheme's files."""
        if self.manifest.firmware is None:
            return circuit
        own = self.firmware_files[parameter_set.scheme]
        others = {path for paths in self.firmware_files.values() for path in paths} - set(own)
        sources = tuple(each for each in circuit.sources if each.path not in others)
        build = firmware_build(self.manifest.firmware, own, parameter_set, params)
        return circuit.model_copy(update={"sources": sources, "firmware": build})

    @cached_property
    def digest(self) -> str:
        """A hash of all that could change a figure. Descriptions and defaults are left out."""
        prose = {"title": True, "summary": True, "params": {"__all__": {"summary", "default"}}}
        # Without defaults, so that a key which a later release adds changes no digest.
        manifest = self.manifest.model_dump(exclude=prose, exclude_defaults=True)  # type: ignore[arg-type]
        if self.manifest.tree_model:
            manifest["model"] = self.manifest.tree_model.digest
        if self.manifest.firmware:  # Its build adds the compiler, and the options that are fixed.
            manifest["build"] = firmware_build(self.manifest.firmware, (), self.sets[0], {})
        return digest(self.sources, manifest, [self.facts_of(each) for each in self.sets])

    def facts_of(self, parameter_set: ParameterSet) -> dict[str, int]:
        """The set's facts that this design uses, so that adding another ages no result."""
        used = {*(self.model.needs if self.model else ()), *self.manifest.set_params.values()}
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
