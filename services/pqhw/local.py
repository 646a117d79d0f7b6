"""Measuring on this machine, with no server. The tools are installed on first use."""

from pathlib import Path
from typing import Any

from pqhw.arguments import as_document, refusing_bad_input
from pqhw.client import AnyPath
from pqhw.console import err, printable, warn_of_broken_designs
from pqhw.errors import MeasurementError
from pqhw.gates.run import GateArguments, judge_locally
from pqhw.local_many import ManyRuns
from pqhw.progress import Bar
from pqhw.results import Result, Results, SearchReport
from pqhw_analysis.gate.report import Verdict
from pqhw_catalog.catalog import Catalog, load_catalog
from pqhw_catalog.config import resolve
from pqhw_catalog.plan import make_plan
from pqhw_catalog.progress import Progress
from pqhw_catalog.reports import RunProgress
from pqhw_catalog.result import Result as Measured
from pqhw_catalog.targets import STAGES
from pqhw_catalog.title import title_of
from pqhw_flow.exploring import plan_search, plan_sweep
from pqhw_flow.local import LocalFlow
from pqhw_flow.settings import FlowSettings


def run(
    design: str | None = None,
    *,
    rtl: AnyPath | None = None,
    again: bool = False,
    progress: bool = True,
    **config: Any,
) -> Result:
    """Measures one configuration, as `pqhw run` does. Raises `MeasurementError` if that fails.

    `rtl` is a tree of your own cores. With `again`, each step whose failure is in the cache is
    measured again.
    """
    with refusing_bad_input(), Bar(show=progress) as bar:
        catalog = _catalog(rtl, design)
        plan = make_plan(catalog, resolve(catalog, as_document(config | {"design": design})))
        stages = STAGES.index(plan.config.until) + 1

        def show(state: Progress) -> None:
            bar.update(f"{state.stage}...", STAGES.index(state.stage), stages)

        def show_call(call: RunProgress | None) -> None:
            bar.show_run(*((call.text, call.share) if call else ("simulate...", None)))

        flow = LocalFlow(FlowSettings(), again=again)
        ended = flow.measure(
            plan,
            catalog.contents(),
            on_progress=show,
            on_run_progress=show_call,
            extra_args=_flags(rtl),
        )
    result = Result.from_json(_document_of(ended.result, rtl)) if ended.result else None
    if ended.failure:
        raise MeasurementError(ended.failure.kind, ended.failure.message, result)
    assert result
    return result


def sweep(
    design: str | list[str] | None = None,
    *,
    rtl: AnyPath | None = None,
    again: bool = False,
    progress: bool = True,
    **config: Any,
) -> Results:
    """Measures each combination. A value may be a list, or "all".

    It warns of each combination that is skipped or fails, and goes on.
    """
    found = Results()
    with refusing_bad_input():
        catalog = _catalog(rtl, design)
        space = plan_sweep(catalog, as_document(config | {"design": design}))
        for reason in dict.fromkeys(each.reason for each in space.skipped):
            err.print(printable(f"skipped: {reason}"))
        for each, ended in ManyRuns(catalog, _flags(rtl), again, progress).sweep(space):
            if failure := ended.failure:
                err.print(printable(f"{title_of(each).text}: {failure.kind}: {failure.message}"))
            if ended.is_listed and ended.result:
                found.append(Result.from_json(_document_of(ended.result, rtl)))
    return found


def search(
    design: str | list[str] | None = None,
    *,
    rtl: AnyPath | None = None,
    again: bool = False,
    progress: bool = True,
    **config: Any,
) -> SearchReport:
    """Searches a sweep for its best configurations. It takes the keywords of `Client.search`."""
    with refusing_bad_input():
        catalog = _catalog(rtl, design)
        goal, space = plan_search(catalog, as_document(config | {"design": design}))
        ended = ManyRuns(catalog, _flags(rtl), again, progress).search(goal, space)
    found = {
        "front": [_document_of(each, rtl) for each in ended.front],
        "best": [_document_of(each, rtl) for each in ended.best],
    }
    report = SearchReport.from_json(ended.model_dump(exclude=set(found)) | found)
    report.warn_of_gaps()
    return report


def gate(
    file: AnyPath, *, rtl: AnyPath | None = None, base: AnyPath | None = None, again: bool = False
) -> Verdict:
    """Judges a tree by the checks of a gate file, as `pqhw gate --local` does."""
    with refusing_bad_input():
        return judge_locally(GateArguments.of(file, rtl, base, again=again, local=True))


def _catalog(rtl: AnyPath | None, design: object) -> Catalog:
    catalog = load_catalog(Path(rtl) if rtl else None)
    warn_of_broken_designs(catalog, but=design)
    return catalog


def _flags(rtl: AnyPath | None) -> tuple[str, ...]:
    """What a command needs beside the configuration, to measure the same RTL."""
    return ("--rtl", str(Path(rtl))) if rtl else ()


def _document_of(result: Measured, rtl: AnyPath | None) -> dict[str, Any]:
    command = result.config.command(result.config.until, *_flags(rtl))
    return result.model_dump() | {"command": command}
