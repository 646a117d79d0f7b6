"""Brings a baseline file up to date with its sweeps, the RTL and the tools."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from pqhw.errors import CommandError, Status
from pqhw_catalog.catalog import Catalog
from pqhw_catalog.config import Config
from pqhw_catalog.plan import Plan, make_plan
from pqhw_catalog.progress import Steps
from pqhw_catalog.record import digest
from pqhw_catalog.reports import Failure
from pqhw_catalog.sweep import expand
from pqhw_catalog.text import TomlError, parse_toml
from pqhw_cli.baseline_reports import earlier_reports
from pqhw_db.baseline import read_baseline, write_baseline
from pqhw_db.results import Measurement
from pqhw_flow.local import LocalFlow
from pqhw_flow.recipes import compute_toolchain
from pqhw_flow.settings import FlowSettings
from pqhw_flow.tools import expected_tools, find_tools

_LARGEST_SWEEP = 5000
_NOT_FIGURES = ("fingerprints", "verification")


class Baseline:
    """A baseline file and the entries that it should have. An older one stays until replaced."""

    def __init__(self, catalog: Catalog, sweeps: Path, output: Path) -> None:
        self._catalog = catalog
        self._output = output
        self._plans = {digest(c): make_plan(catalog, c) for c in wanted_configs(catalog, sweeps)}
        kept = read_baseline(output) if output.exists() else []
        self._entries = {digest(each.result.config): each for each in kept}
        settings = FlowSettings()
        self._toolchain = compute_toolchain(expected_tools(settings) or find_tools(settings))

    def due(self) -> list[Plan]:
        """The entries that are missing or older."""
        return [plan for plan in self._plans.values() if not self._is_current(plan)]

    def current(self) -> list[Plan]:
        return [plan for plan in self._plans.values() if self._is_current(plan)]

    def lacks(self, plan: Plan) -> bool:
        """Whether the file has no entry for a plan, not even an older one."""
        return digest(plan.config) not in self._entries

    def measure(self, plan: Plan) -> Failure | None:
        """Measures an entry and saves the file. Only the runs that have changed are repeated."""
        earlier = self._entries.get(digest(plan.config))
        known = earlier_reports(earlier) if earlier else {}
        flow = LocalFlow(FlowSettings())
        progress = flow.measure(plan, self._catalog.contents(), known=known)
        if not (progress.is_listed and progress.result):
            return progress.failure
        entry = Measurement.of(Steps(plan, flow.toolchain), progress.result, progress.netlist)
        seconds = (earlier.seconds if earlier else {}) | _mean_seconds(flow.durations)
        self._entries[digest(plan.config)] = entry.model_copy(update={"seconds": seconds})
        self.save()
        return None

    def repeat(self, plan: Plan) -> Failure | None:
        """Measures a current entry again with no cache. It fails if any stored figure differs."""
        with TemporaryDirectory() as cache:
            flow = LocalFlow(FlowSettings(stage_cache=Path(cache)))
            progress = flow.measure(plan, self._catalog.contents())
        if not (progress.is_listed and progress.result):
            return progress.failure
        stored = dict(self._entries[digest(plan.config)].result)
        fresh = dict(progress.result)
        if stored["area"] and fresh["area"] and stored["area"].lut_sites is None:
            fresh["area"] = fresh["area"].model_copy(update={"lut_sites": None})
        differing = [n for n in fresh if n not in _NOT_FIGURES and fresh[n] != stored[n]]
        message = f"the stored entry has other values in {', '.join(differing)}"
        return Failure(kind="mismatch", message=message) if differing else None

    def save(self) -> None:
        write_baseline(self._output, filter(None, map(self._entries.get, self._plans)))

    def _is_current(self, plan: Plan) -> bool:
        entry = self._entries.get(digest(plan.config))
        return bool(entry and entry.lineage.is_current_in_baseline(self._catalog, self._toolchain))


def _mean_seconds(durations: Sequence[tuple[str, float]]) -> dict[str, float]:
    """By step. Routing has a run for each seed."""
    return {
        step: round(mean(seconds for name, seconds in durations if name == step), 1)
        for step, _ in durations
    }


def wanted_configs(catalog: Catalog, sweeps: Path) -> list[Config]:
    """The configurations of a file of sweeps. Of two that differ only in `by_module`, the one
    with it."""
    try:
        document = parse_toml(sweeps.read_bytes())
    except TomlError as error:
        raise CommandError(Status.USAGE, f"{sweeps}: {error}") from None
    if list(document) != ["sweeps"] or not isinstance(document["sweeps"], list):
        raise CommandError(Status.USAGE, f"{sweeps} must hold [[sweeps]] tables, and nothing else")
    configs: dict[str, Config] = {}
    for each in document["sweeps"]:
        sweep = expand(catalog, each, _LARGEST_SWEEP)
        if not sweep.configs and sweep.first_refusal:
            raise sweep.first_refusal
        for config in sweep.configs:
            key = digest(config.model_dump(exclude={"by_module"}))
            if config.by_module or key not in configs:
                configs[key] = config
    return list(configs.values())
