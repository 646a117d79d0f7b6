"""The runs that a configuration needs."""

from collections.abc import Iterable
from pathlib import Path

from pqhw_catalog.catalog import Catalog
from pqhw_catalog.config import Config
from pqhw_catalog.record import Record, digest, digest_files
from pqhw_catalog.requests import (
    Circuit,
    ModulesRequest,
    NetlistRequest,
    Request,
    RouteRequest,
    SimulateRequest,
    SynthesizeRequest,
    Toolchain,
    recipe_key,
)
from pqhw_catalog.sets import SETS
from pqhw_catalog.targets import target_named
from pqhw_models.registry import MODELS, Scope

# The code from reports to figures. A fix to it makes results older, but repeats no run.
_ARITHMETIC = digest_files(
    Path(__file__).with_name(name) for name in ("targets.py", "result.py", "kem_products.py")
)


class Plan(Record):
    """A configuration tied to the RTL of the moment. It needs no catalogue to be carried out."""

    config: Config
    rtl: str
    simulate: SimulateRequest
    synthesize: SynthesizeRequest
    multiplies_for_kem: bool
    units: tuple[str, ...] = ()
    scope: Scope | None = None

    @property
    def netlist(self) -> NetlistRequest:
        return NetlistRequest(synthesis=self.synthesize, simulation=self.simulate)

    def phases(self) -> list[list[Request]]:
        """The runs of one phase may go side by side, once the phase before it has succeeded."""
        config, synthesis = self.config, self.synthesize
        if config.until == "simulate":
            return [[self.simulate]]
        last: list[Request] = []
        if config.verify_netlist:
            last.append(self.netlist)
        if config.by_module:
            last.append(ModulesRequest(synthesis=synthesis))
        if config.until == "route":
            route = {"synthesis": synthesis, "target": config.target}
            seeds = range(1, config.seeds + 1)
            last += [RouteRequest.model_validate(route | {"seed": seed}) for seed in seeds]
        return [[self.simulate], [synthesis], last]

    def recipe_keys(self) -> list[str]:
        return sorted({recipe_key(request) for phase in self.phases() for request in phase})


def make_plan(catalog: Catalog, config: Config) -> Plan:
    design = catalog.designs[config.design]
    manifest = design.manifest
    facts = design.facts_of(SETS[config.set])
    family = target_named(config.target).family
    flags = next((each for name, each in manifest.synthesis.items() if name == family), ())
    parameters = design.set_parameters(SETS[config.set], config.params)
    for name, value in config.params.items():
        if rtl_name := manifest.params[name].rtl:
            parameters[rtl_name] = manifest.params[name].rtl_value(value)
    circuit = Circuit(top=manifest.top, sources=design.sources, parameters=parameters)
    return Plan(
        config=config,
        rtl=design.digest,
        simulate=SimulateRequest(
            circuit=circuit,
            model=manifest.model,
            model_digest=design.model_digest,
            set=config.set,
            facts=facts,
            params=config.params,
            units=len(manifest.units),
            max_cycles=manifest.max_cycles,
            secrets=manifest.secrets,
        ),
        synthesize=SynthesizeRequest(circuit=circuit, family=family, dsp=config.dsp, flags=flags),
        multiplies_for_kem=MODELS[manifest.model].multiplies_for_kem,
        units=manifest.units,
        scope=MODELS[manifest.model].scope,
    )


def tools_fingerprint(toolchain: Toolchain, recipe_keys: Iterable[str]) -> str:
    """Covers only the steps named, so a new router leaves area-only results current."""
    return digest({key: toolchain.recipes.get(key) for key in recipe_keys}, _ARITHMETIC)
