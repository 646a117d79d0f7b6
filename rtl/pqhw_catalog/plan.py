"""The runs that a configuration needs, and where it stands given the outcomes so far.

`pqhw run` and the service both decide here, so they cannot disagree.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pqhw_catalog.catalog import Catalog
from pqhw_catalog.config import Config
from pqhw_catalog.record import Record, digest
from pqhw_catalog.result import Fingerprints, Result, Tools, operation_figures, timing_over_seeds
from pqhw_catalog.sets import SETS
from pqhw_catalog.stages import (
    Circuit,
    Failure,
    Outcome,
    Report,
    Request,
    RouteReport,
    RouteRequest,
    SimulateReport,
    SimulateRequest,
    SynthesizeReport,
    SynthesizeRequest,
    Toolchain,
)
from pqhw_catalog.targets import STAGES, TARGETS, Stage


class Plan(Record):
    """A configuration tied to the RTL of the moment. It needs no catalogue to be carried out."""

    config: Config
    rtl: str
    simulate: SimulateRequest
    synthesize: SynthesizeRequest

    def requests(self, stage: Stage) -> list[Request]:
        if stage == "simulate":
            return [self.simulate]
        if stage == "synthesize":
            return [self.synthesize]
        route = {"synthesis": self.synthesize, "target": self.config.target}
        seeds = range(1, self.config.seeds + 1)
        return [RouteRequest.model_validate(route | {"seed": seed}) for seed in seeds]


def make_plan(catalog: Catalog, config: Config) -> Plan:
    design = catalog.designs[config.design]
    manifest = design.manifest
    facts = SETS[config.set].facts
    family = TARGETS[config.target].family
    parameters = {name: facts[fact] for name, fact in manifest.set_params.items()}
    for name, value in config.params.items():
        parameters[manifest.params[name].rtl] = manifest.params[name].rtl_value(value)
    circuit = Circuit(top=manifest.top, sources=design.sources, parameters=parameters)
    return Plan(
        config=config,
        rtl=design.digest,
        simulate=SimulateRequest(
            circuit=circuit,
            model=manifest.model,
            set=config.set,
            facts=dict(facts),
            params=config.params,
            units=len(manifest.units),
            max_cycles=manifest.max_cycles,
        ),
        synthesize=SynthesizeRequest(
            circuit=circuit, family=family, dsp=config.dsp, flags=manifest.synthesis.get(family, ())
        ),
    )


def tools_fingerprint(toolchain: Toolchain, model: str, until: Stage) -> str:
    """The recipes of the stages up to `until`, so a new router leaves area-only results current."""
    keys = [f"simulate:{model}", *STAGES[1 : STAGES.index(until) + 1]]
    return digest([toolchain.recipes.get(key) for key in keys])


@dataclass(frozen=True)
class Progress:
    stage: Stage
    pending: dict[str, Request]
    """What must run next, by fingerprint. Empty once the job has ended."""
    failure: Failure | None
    result: Result | None


class Steps:
    """A plan's runs under one toolchain."""

    def __init__(self, plan: Plan, toolchain: Toolchain) -> None:
        self.plan = plan
        self.toolchain = toolchain
        self.by_stage = {
            stage: {toolchain.fingerprint(request): request for request in plan.requests(stage)}
            for stage in plan.config.stages
        }

    @property
    def fingerprints(self) -> list[str]:
        return [fingerprint for runs in self.by_stage.values() for fingerprint in runs]

    def progress(self, outcomes: Mapping[str, Outcome], extra_args: Sequence[str] = ()) -> Progress:
        """`extra_args` end the command that a failure offers for reproducing it."""
        reports: dict[str, Report] = {}
        pending: dict[str, Request] = {}
        failure: Failure | None = None
        for stage, runs in self.by_stage.items():  # noqa: B007 (the last stage reached is returned)
            known = {key: outcomes[key] for key in runs if key in outcomes}
            failures = (each for each in known.values() if isinstance(each, Failure))
            failure = self._too_large(stage, reports) or next(failures, None)
            if failure:
                break
            if pending := {key: request for key, request in runs.items() if key not in known}:
                break
            reports |= {key: each for key, each in known.items() if not isinstance(each, Failure)}

        if failure and failure.rtl_is_wrong:
            command = self.plan.config.command(stage, *extra_args)
            message = f"{failure.message}\nReproduce with: {command}"
            return Progress(stage, {}, Failure(kind=failure.kind, message=message), None)
        return Progress(stage, pending, failure, self._result(reports, failure))

    def _too_large(self, stage: Stage, reports: Mapping[str, Report]) -> Failure | None:
        for report in reports.values():
            if stage == "route" and isinstance(report, SynthesizeReport):
                shortfall = TARGETS[self.plan.config.target].shortfall(report.resources)
                return Failure(kind="does-not-fit", message=shortfall) if shortfall else None
        return None

    def _result(self, reports: Mapping[str, Report], failure: Failure | None) -> Result | None:
        config = self.plan.config
        simulation = next((r for r in reports.values() if isinstance(r, SimulateReport)), None)
        synthesis = next((r for r in reports.values() if isinstance(r, SynthesizeReport)), None)
        routes = [r for r in reports.values() if isinstance(r, RouteReport)]
        if simulation is None:
            return None
        area = TARGETS[config.target].area(synthesis.resources) if synthesis else None
        timing = timing_over_seeds(routes) if routes else None
        return Result(
            config=config,
            verified=True,
            verification=simulation.verification,
            operations={
                name: operation_figures(counts, area, timing)
                for name, counts in sorted(simulation.benchmarks.items())
            },
            area=area,
            timing=timing,
            does_not_fit=failure.message if failure and failure.kind == "does-not-fit" else None,
            tools=Tools(
                verilator=simulation.verilator,
                yosys=synthesis.yosys if synthesis else None,
                nextpnr=routes[0].nextpnr if routes else None,
            ),
            fingerprints=Fingerprints(
                rtl=self.plan.rtl,
                tools=tools_fingerprint(self.toolchain, self.plan.simulate.model, config.until),
                runs=tuple(reports),
            ),
        )
