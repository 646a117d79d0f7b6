"""The runs that a configuration needs."""

from operator import not_

from pydantic import Field

from pqhw_catalog.catalog import Catalog
from pqhw_catalog.choices import ConfigError
from pqhw_catalog.config import Config
from pqhw_catalog.families import RoutingFlag, family_named
from pqhw_catalog.fingerprints.released import is_known_faultless
from pqhw_catalog.processor import Processor
from pqhw_catalog.record import Record
from pqhw_catalog.requests import (
    ModulesRequest,
    NetlistRequest,
    Request,
    RouteRequest,
    SimulateRequest,
    SynthesizeRequest,
    recipe_key,
)
from pqhw_catalog.targets import target_named
from pqhw_models.registry import Scope


class Plan(Record):
    """A configuration tied to the RTL of the moment. It needs no catalogue to be carried out."""

    config: Config
    rtl: str
    simulate: SimulateRequest | None
    """None for a design without a model."""
    synthesize: SynthesizeRequest
    multiplies_for_kem: bool
    units: tuple[str, ...] = ()
    scope: Scope | None = None
    processor: Processor | None = Field(default=None, exclude_if=not_)
    routing_flags: tuple[RoutingFlag, ...] = Field(default=(), exclude_if=not_)

    @property
    def simulation(self) -> SimulateRequest:
        """The request to simulate. Raises `ConfigError` if the design has no model."""
        if self.simulate is None:
            raise ConfigError("design", f"{self.config.design} has no model to simulate it with")
        return self.simulate

    @property
    def netlist(self) -> NetlistRequest:
        """The request that checks the netlist, whether or not the configuration asks for it."""
        return NetlistRequest(synthesis=self.synthesize, simulation=self.simulation)

    def phases(self, netlist: str | None = None) -> list[list[Request]]:
        """The runs in groups. A group's may go side by side, once the one before has succeeded.

        `netlist` is the digest of the synthesised netlist, once that is known.
        """
        config, synthesis = self.config, self.synthesize
        if config.until == "simulate":
            return [[self.simulation]]
        last: list[Request] = []
        if config.verify_netlist:
            last.append(self.netlist)
        if config.by_module:
            last.append(ModulesRequest(synthesis=synthesis))
        if config.until == "route":
            last += [
                RouteRequest(
                    synthesis=synthesis,
                    target=config.target,
                    seed=seed,
                    flags=self.routing_flags,
                    netlist=netlist,
                )
                for seed in range(1, config.seeds + 1)
            ]
        if self.simulate is None:
            return [[synthesis], last]
        return [[self.simulate], [synthesis], last]

    def recipe_keys(self) -> list[str]:
        """The names of the recipes that its runs use."""
        return sorted({recipe_key(request) for phase in self.phases() for request in phase})


def make_plan(catalog: Catalog, config: Config) -> Plan:
    """Ties a configuration to the catalogue's RTL."""
    design = catalog.designs[config.design]
    manifest, model = design.manifest, design.model
    parameter_set = design.set_named(config.set)
    family = target_named(config.target).family
    if manifest.latches and not family_named(family).latches:
        message = f"{design.name} has latches, which {config.target} cannot build; choose xc7"
        raise ConfigError("target", message)
    flags = manifest.synthesis.get(family, ())
    parameters = design.set_parameters(parameter_set, config.params)
    for name, value in config.params.items():
        if rtl_name := manifest.params[name].rtl:
            parameters[rtl_name] = manifest.params[name].rtl_value(value)
    circuit = design.with_firmware(design.circuit(parameters), parameter_set, config.params)
    simulate = None
    if manifest.model:
        simulate = SimulateRequest(
            circuit=circuit,
            model=manifest.model,
            model_digest=design.model_digest,
            set=config.set,
            facts=design.facts_of(parameter_set),
            params=config.params,
            units=len(manifest.units),
            max_cycles=manifest.max_cycles,
            secrets=manifest.secrets,
            operations=tuple(sorted(set(manifest.operations))),
            declined_checks=design.declined_checks(parameter_set, config.params),
        )
    return Plan(
        config=config,
        rtl=design.digest,
        simulate=simulate,
        synthesize=SynthesizeRequest(
            circuit=circuit,
            family=family,
            dsp=config.dsp,
            flags=flags,
            core=manifest.core,
            clock=manifest.clock,
            any_clocking=model is None,
            needs_fault_check=not is_known_faultless(design.digest),
        ),
        multiplies_for_kem=model.multiplies_for_kem if model else False,
        units=manifest.units,
        scope=model.scope if model else None,
        processor=manifest.processor,
        routing_flags=manifest.routing.get(family, ()),
    )
