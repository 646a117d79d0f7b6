"""Where a plan stands, given the outcomes so far.

`pqhw run` and the service both decide here, so they cannot disagree.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pqhw_catalog.plan import Plan, tools_fingerprint
from pqhw_catalog.reports import (
    AsicReport,
    Cycles,
    Failure,
    ModulesReport,
    NetlistReport,
    Outcome,
    Report,
    RouteReport,
    SimulateReport,
    SynthesizeReport,
)
from pqhw_catalog.requests import Request, Toolchain
from pqhw_catalog.result import (
    Fingerprints,
    Result,
    Tools,
    Verification,
    asic_figures,
    kem_product_figures,
    operation_figures,
    schedule,
    timing_over_seeds,
)
from pqhw_catalog.sets import SETS
from pqhw_catalog.targets import Stage, target_named

_Report = TypeVar("_Report")


@dataclass(frozen=True)
class Progress:
    stage: Stage
    pending: dict[str, Request]
    """What must run next, by fingerprint. Empty once the job has ended."""
    used: list[str]
    """The finished runs that count, failed ones too."""
    failure: Failure | None
    result: Result | None
    failed_run: str | None = None

    @property
    def is_listed(self) -> bool:
        """Whether the result is final, and belongs among the results."""
        return not self.pending and (self.failure is None or self.failure.kind == "does-not-fit")


class Steps:
    """A plan's runs under one toolchain."""

    def __init__(self, plan: Plan, toolchain: Toolchain) -> None:
        self.plan = plan
        self.toolchain = toolchain
        self._phases = [{toolchain.fingerprint(r): r for r in phase} for phase in plan.phases()]
        self.requests = {key: request for phase in self._phases for key, request in phase.items()}
        self.netlist_check = toolchain.fingerprint(plan.netlist) if len(self._phases) > 1 else None
        """If this run has found the netlist wrong, that holds whether or not the plan asks."""
        self.fingerprints = {*self.requests, *filter(None, [self.netlist_check])}
        """Every run whose outcome matters."""

    def progress(self, outcomes: Mapping[str, Outcome], extra_args: Sequence[str] = ()) -> Progress:
        """`extra_args` end the command that a failure offers for reproducing it."""
        known: dict[str, Outcome] = {}
        pending: dict[str, Request] = {}
        too_large = None
        for phase in self._phases:
            if too_large := self._too_large(known, phase, outcomes):
                phase = {key: each for key, each in phase.items() if each.stage != "route"}
            known |= {key: self._checked(outcomes[key], known) for key in phase if key in outcomes}
            check = outcomes.get(self.netlist_check or "")
            if self.netlist_check and isinstance(check, Failure) and check.rtl_is_wrong:
                known[self.netlist_check] = check
            if failed := self._worst_failure(known):
                return self._failed(*failed, known, extra_args)
            if pending := {key: each for key, each in phase.items() if key not in outcomes}:
                break
        if pending:
            stage = next(iter(pending.values())).stage
            return Progress(stage, pending, list(known), None, self._result(known, None))
        result = self._result(known, too_large)
        return Progress(self.plan.config.until, {}, list(known), too_large, result)

    def _worst_failure(self, known: Mapping[str, Outcome]) -> tuple[str, Failure] | None:
        """Area by module is an extra, whose failure must not end hours of routing."""
        extras = {key for key, request in self.requests.items() if request.step == "modules"}
        failures = [(k, o) for k, o in known.items() if isinstance(o, Failure) and k not in extras]
        return max(failures, key=lambda pair: pair[1].rtl_is_wrong, default=None)

    def _failed(
        self, key: str, failure: Failure, known: Mapping[str, Outcome], extra_args: Sequence[str]
    ) -> Progress:
        request = self.requests.get(key, self.plan.netlist)
        stage = request.stage
        if not failure.rtl_is_wrong:
            return Progress(stage, {}, list(known), failure, self._result(known, None), key)
        config = self.plan.config.model_copy(update={"verify_netlist": request.step == "netlist"})
        command = config.command(stage, *extra_args)
        message = f"{failure.message}\nReproduce with: {command}"
        failure = Failure(kind=failure.kind, message=message)
        return Progress(stage, {}, list(known), failure, None, key)

    def _too_large(
        self, known: Mapping[str, Outcome], phase: Iterable[str], outcomes: Mapping[str, Outcome]
    ) -> Failure | None:
        """Judged from the area, or else by a seed whose placement found no room."""
        if self.plan.config.until != "route":
            return None
        for synthesis in _each(SynthesizeReport, known.values()):
            if shortfall := target_named(self.plan.config.target).shortfall(synthesis.resources):
                return Failure(kind="does-not-fit", message=shortfall)
        failures = _each(Failure, (outcomes.get(key) for key in phase))
        return next((each for each in failures if each.kind == "does-not-fit"), None)

    @staticmethod
    def _checked(outcome: Outcome, known: Mapping[str, Outcome]) -> Outcome:
        if isinstance(outcome, NetlistReport):
            (simulation,) = _each(SimulateReport, known.values())
            if outcome.benchmarks != simulation.benchmarks:
                message = "the netlist gives the right outputs, but not the RTL's cycle counts"
                return Failure(kind="mismatch", message=message)
        return outcome

    def _result(self, known: Mapping[str, Outcome], too_large: Failure | None) -> Result | None:
        config = self.plan.config
        reports = {key: each for key, each in known.items() if isinstance(each, Report)}
        simulation = _first(SimulateReport, reports.values())
        if simulation is None:
            return None
        synthesis = _first(SynthesizeReport, reports.values())
        modules = _first(ModulesReport, reports.values())
        netlist = _first(NetlistReport, reports.values())
        routes = _each(RouteReport, reports.values())
        target = target_named(config.target)
        area = target.area(synthesis.resources, synthesis.cells) if synthesis else None
        timing = timing_over_seeds(routes) if len(routes) == config.seeds else None
        if asic := _first(AsicReport, reports.values()):
            area, timing = asic_figures(asic)
        benchmarks = simulation.benchmarks
        if self.plan.scope == "codesign":
            benchmarks = {name: _with_bus_cycles(each) for name, each in benchmarks.items()}
        derived = {}
        if self.plan.multiplies_for_kem:
            derived = kem_product_figures(SETS[config.set], benchmarks["mul"], area, timing)
        return Result(
            config=config,
            scope=self.plan.scope,
            verified=True,
            verification=Verification(
                calls=simulation.calls,
                passes=simulation.passes,
                netlist=netlist.cells if netlist else None,
                timing_checks=simulation.timing_checks,
                port_check=simulation.port_check,
                secrets_checks=simulation.secrets_checks,
            ),
            operations={
                k: operation_figures(benchmarks[k], area, timing) for k in sorted(benchmarks)
            },
            schedules={
                name: schedule(activities, self.plan.units)
                for name, activities in sorted(simulation.activities.items())
            },
            derived=derived,
            area=area,
            modules=modules.modules if modules else None,
            timing=timing,
            does_not_fit=too_large.message if too_large else None,
            tools=Tools(
                verilator=simulation.verilator,
                yosys=mapped.yosys if (mapped := synthesis or asic) else None,
                nextpnr=routes[0].nextpnr if timing and routes else None,
            ),
            fingerprints=Fingerprints(
                rtl=self.plan.rtl,
                tools=tools_fingerprint(self.toolchain, self.plan.recipe_keys()),
                runs=tuple(reports),
            ),
        )


def _with_bus_cycles(counts: Cycles) -> Cycles:
    return counts.model_copy(update={"bus_cycles": counts.cycles - counts.compute_cycles})


def _each(kind: type[_Report], outcomes: Iterable[object]) -> list[_Report]:
    return [each for each in outcomes if isinstance(each, kind)]


def _first(kind: type[_Report], outcomes: Iterable[object]) -> _Report | None:
    return next(iter(_each(kind, outcomes)), None)
