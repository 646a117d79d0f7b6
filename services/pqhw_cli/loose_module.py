"""A module in files that belong to no tree, as `pqhw synth` and `pqhw init` take it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from pqhw.errors import CommandError, Status, status_of
from pqhw_catalog.catalog import Catalog, Design
from pqhw_catalog.choices import listing, quote_value
from pqhw_catalog.config import resolve
from pqhw_catalog.families import family_named
from pqhw_catalog.literals import parameter_value
from pqhw_catalog.manifest import Manifest
from pqhw_catalog.plan import Plan, make_plan
from pqhw_catalog.requests import Circuit
from pqhw_catalog.source_files import SourceError, SourceFiles, gather_from_disk
from pqhw_flow.errors import StepError
from pqhw_flow.settings import FlowSettings
from pqhw_flow.sources import prepare_sources
from pqhw_flow.tools import find_tools
from pqhw_flow.workspace import open_workspace
from pqhw_flow.yosys.ports import Port, read_ports

_FLAG_OF_FIELD = {"top": "--top", "clock": "--clock", "defines": "-D", "parameters": "-G"}


@dataclass(frozen=True)
class LooseModule:
    found: SourceFiles
    design: Design
    """A design without a model, named after the module."""
    circuit: Circuit

    @property
    def catalog(self) -> Catalog:
        return Catalog({self.design.name: self.design})

    def plan(
        self,
        flow_fields: Mapping[str, object],
        flags: Sequence[str] = (),
        routing_flags: Sequence[str] = (),
    ) -> Plan:
        """The plan that measures it. `flow_fields` are a configuration's target and options."""
        config = resolve(self.catalog, {"design": self.design.name, **flow_fields})
        plan = make_plan(self.catalog, config)
        family = family_named(plan.synthesize.family)
        flags = _checked_flags("--yosys-flag", flags, family.flags, family.name)
        routing = _checked_flags("--routing-flag", routing_flags, family.routing_flags, family.name)
        synthesis = {"circuit": self.circuit, "flags": flags}
        return plan.model_copy(
            update={
                "config": config.model_copy(update={"params": self.circuit.parameters}),
                "synthesize": plan.synthesize.model_copy(update=synthesis),
                "routing_flags": routing,
            }
        )

    def ports(self) -> list[Port]:
        """Elaborates the module, and returns its ports in their order."""
        settings = FlowSettings()
        try:
            with open_workspace("synthesize", find_tools(settings), settings) as workspace:
                files = prepare_sources(workspace, self.circuit, self.catalog.contents())
                return read_ports(workspace, self.circuit, files)
        except StepError as error:
            kind = error.failure.kind
            raise CommandError(status_of(kind), f"{kind}: {error}") from None


def read_module(
    files: Sequence[Path],
    top: str,
    *,
    defines: Sequence[str],
    include_dirs: Sequence[Path],
    parameters: Sequence[str],
    clock: str | None = None,
    latches: bool = False,
) -> LooseModule:
    """Reads a module from a command's arguments. Raises `CommandError` for a bad one."""
    macros = _assignments("-D", defines, default="1")
    try:
        values = {n: parameter_value(text) for n, text in _assignments("-G", parameters).items()}
    except ValueError as error:
        raise CommandError(Status.USAGE, f"-G: {error}") from None
    try:
        found = gather_from_disk(files, include_dirs, [*macros.values(), *values.values()])
        manifest = Manifest(
            title=top,
            top=top,
            clock=clock,
            latches=latches,
            sources=found.listed,
            defines=macros,
            include_dirs=found.include_dirs,
        )
        unlisted = frozenset(found.files) - frozenset(found.listed)
        design = Design(top, manifest, found.files, model_digest="", unlisted=unlisted)
        return LooseModule(found, design, design.circuit(values))
    except SourceError as error:
        raise CommandError(Status.USAGE, str(error)) from None
    except ValidationError as error:
        first = error.errors()[0]
        field = str(first["loc"][0])
        reason = first["msg"].removeprefix("Value error, ")
        raise CommandError(Status.USAGE, f"{_FLAG_OF_FIELD.get(field, field)}: {reason}") from None


def _checked_flags(
    option: str, flags: Sequence[str], offered: Sequence[str], family: str
) -> tuple[str, ...]:
    """The flags, each once. Raises `CommandError` for one that the family does not offer."""
    for flag in flags:
        if flag not in offered:
            advice = f"choose {listing(offered)}" if offered else "it takes none"
            reason = f"{quote_value(flag)} is not a flag of {family}; {advice}"
            raise CommandError(Status.USAGE, f"{option}: {reason}")
    return tuple(dict.fromkeys(flags))


def _assignments(flag: str, texts: Sequence[str], default: str | None = None) -> dict[str, str]:
    """Reads options of the form NAME=VALUE. With a `default`, the name alone will do."""
    values: dict[str, str] = {}
    for text in texts:
        name, equals, value = text.partition("=")
        if name in values:
            raise CommandError(Status.USAGE, f"{flag} {name} is given twice")
        if equals:
            values[name] = value
        elif default is not None:
            values[name] = default
        else:
            raise CommandError(Status.USAGE, f"{flag} takes NAME=VALUE, not {text!r}")
    return values
