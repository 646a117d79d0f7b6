"""`pqhw run`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pqhw.console import err, printable, warn_of_broken_designs
from pqhw.errors import CommandError, Status, status_of
from pqhw_catalog.config_fields import FLOW_FIELDS
from pqhw_cli import options, search_flags
from pqhw_cli.config_flags import with_config_flags
from pqhw_cli.terminal import print_json

if TYPE_CHECKING:
    from pqhw_catalog.catalog import Catalog
    from pqhw_catalog.plan import Plan
    from pqhw_catalog.progress import Progress
    from pqhw_catalog.reports import RunProgress

_LOG_TAIL_LINES = 25


@with_config_flags(FLOW_FIELDS)
def run(
    design: options.Design,
    set_name: options.Set = None,
    params: options.Params = None,
    *,
    operation: search_flags.Operation = None,
    minimize: search_flags.Minimize = None,
    caps: search_flags.Caps = None,
    max_routes: search_flags.MaxRoutes = None,
    rtl: options.Rtl = None,
    log: options.Log = None,
    again: options.Again = False,
    as_json: options.Json = False,
    **flow_flags: str | bool | None,
) -> None:
    """Measure on this machine, with no server.

    Several values (1,2,4) or `all` make a sweep. With --operation, --minimize, --max or
    --max-routes it is a search, which routes only the configurations that could be best.
    """
    from pqhw_catalog.catalog import load_catalog
    from pqhw_catalog.config import resolve
    from pqhw_catalog.plan import make_plan

    catalog = load_catalog(rtl)
    warn_of_broken_designs(catalog, but=design)
    extra_args = ("--rtl", str(rtl)) if rtl else ()
    goal = search_flags.goal_fields(operation, minimize, caps, max_routes)
    document = _document(catalog, design, set_name, params, flow_flags)
    if goal or _is_sweep(catalog, document):
        from pqhw.local_many import ManyRuns
        from pqhw_cli.run_many import search_and_print, sweep_and_print

        if log:
            raise CommandError(Status.USAGE, "--log saves the logs of one configuration only")
        measure = search_and_print if goal else sweep_and_print
        measure(ManyRuns(catalog, extra_args, again), document | goal, as_json=as_json)
        return
    plan = make_plan(catalog, resolve(catalog, document))
    measure_and_print(
        plan, catalog.contents(), log=log, as_json=as_json, extra_args=extra_args, again=again
    )


def _document(
    catalog: "Catalog",
    design: str,
    set_name: str | None,
    params: list[str] | None,
    flow_flags: Mapping[str, str | bool | None],
) -> dict[str, object]:
    """What the arguments ask for, with a list for each value that has commas."""
    from pqhw_cli.documents import is_sweep, split_params, split_values

    if not is_sweep({"design": split_values([design])}):
        options.subject(catalog, design, set_name, params)  # Refuses a missing --set.
    fields = {"design": design, "set": set_name, **flow_flags}
    lists = {name: split_values([text]) for name, text in fields.items() if isinstance(text, str)}
    return {**fields, **lists, "params": split_params(options.parse_params(params))}


def _is_sweep(catalog: "Catalog", document: Mapping[str, object]) -> bool:
    """Whether it stands for several configurations. `all` can be a parameter's own value."""
    from pqhw_catalog.choices import ConfigError
    from pqhw_catalog.config import resolve
    from pqhw_cli.documents import is_sweep

    if not is_sweep(document):
        return False
    try:
        resolve(catalog, document)
    except ConfigError:
        return True
    return False


def measure_and_print(
    plan: "Plan",
    contents: Mapping[str, bytes],
    *,
    log: Path | None,
    as_json: bool,
    extra_args: Sequence[str] | None,
    again: bool = False,
) -> None:
    """Carries out a plan on this machine. Raises `CommandError` if it fails."""
    from pqhw_catalog.invocation import with_local_command
    from pqhw_flow.local import LocalFlow
    from pqhw_flow.settings import FlowSettings

    options.check_writable(log)
    flow = LocalFlow(FlowSettings(), again=again)
    announced: set[str] = set()

    def announce(progress: "Progress") -> None:
        for step in sorted({request.step for request in progress.pending.values()} - announced):
            announced.add(step)
            err.print(f"{step}...")
        if progress.result and progress.result.verified and "cycles" not in announced:
            announced.add("cycles")
            counts = (
                f"{name} {each.cycles:,}{' (mean)' if each.retries else ''}"
                for name, each in progress.result.operations.items()
            )
            err.print(f"verified; cycles: {', '.join(counts)}")

    with _bar_for_long_calls() as show:
        progress = flow.measure(
            plan, contents, on_progress=announce, on_run_progress=show, extra_args=extra_args
        )
    if progress.failure:
        progress = replace(progress, failure=with_local_command(progress.failure))
    if log:
        log.write_text("\n".join(flow.log(key) for key in progress.used), encoding="utf-8")
    _print_outcome(plan, progress, as_json)
    if failure := progress.failure:
        message = f"{failure.kind}: {failure.message}"
        if failure.is_verdict and progress.failed_run and not announced:
            err.print("This failure comes from the stage cache; --again measures it again.")
        tail = _log_tail(flow.log(progress.failed_run), failure.kind) if progress.failed_run else ""
        if tail and failure.kind == "compile":
            # The cause goes first, since such a log is mostly warnings.
            message += f"\n\n{tail}"
        elif tail:
            err.print(printable(tail), style="dim")
        raise CommandError(status_of(failure.kind), message)


@contextmanager
def _bar_for_long_calls() -> Iterator[Callable[["RunProgress | None"], None]]:
    """A bar that is there only while a long call runs."""
    from pqhw.progress import Bar

    bar: Bar | None = None
    with ExitStack() as stack:

        def show(progress: "RunProgress | None") -> None:
            nonlocal bar
            if progress:
                bar = bar or stack.enter_context(Bar())
                bar.show_run(progress.text, progress.share)
            else:
                stack.close()
                bar = None

        yield show


def _log_tail(log: str, kind: str) -> str:
    """The last lines of a failed run's log, without the failure that ends it."""
    own = re.split(rf"^{kind}: ", log, flags=re.MULTILINE)[0]
    lines = own.splitlines()[-_LOG_TAIL_LINES:]
    return "\n".join(["The log ends:", *lines]) if lines else ""


def _print_outcome(plan: "Plan", progress: "Progress", as_json: bool) -> None:
    from pqhw_catalog.cautions import caution_of
    from pqhw_cli.result_view import print_result

    if not as_json:
        if progress.result:
            print_result(progress.result)
        return
    is_wrong = progress.failure and progress.failure.rtl_is_wrong
    nothing: dict[str, object] = {
        "verified": False if is_wrong or plan.simulate is None else None,
        "operations": {},
        "area": None,
        "timing": None,
    }
    document = {"config": plan.config.model_dump(mode="json"), **nothing}
    if progress.result:
        document = progress.result.model_dump(mode="json")
        if caution := caution_of(document):
            document["caution"] = caution
    print_json(document | {"error": progress.failure.model_dump() if progress.failure else None})
