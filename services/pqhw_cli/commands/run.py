"""`pqhw run`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from pqhw_catalog.config_fields import FLOW_FIELDS
from pqhw_cli import options
from pqhw_cli.config_flags import with_config_flags
from pqhw_cli.exits import CommandError, status_of
from pqhw_cli.terminal import err, print_json, printable

if TYPE_CHECKING:
    from pqhw_catalog.config import Config
    from pqhw_catalog.progress import Progress

_LOG_TAIL_LINES = 25


@with_config_flags(FLOW_FIELDS)
def run(
    design: options.Design,
    set_name: options.Set = None,
    params: options.Params = None,
    *,
    rtl: options.Rtl = None,
    log: Annotated[Path | None, Option(metavar="FILE", help="Save the tools' logs.")] = None,
    as_json: options.Json = False,
    **flow_flags: str | bool | None,
) -> None:
    """Measure one configuration on this machine, with no server."""
    from pqhw_catalog.catalog import load_catalog
    from pqhw_catalog.config import resolve
    from pqhw_catalog.plan import make_plan
    from pqhw_flow.local import LocalFlow
    from pqhw_flow.settings import FlowSettings

    catalog = load_catalog(rtl)
    document = options.subject(catalog, design, set_name, params)
    config = resolve(catalog, document | flow_flags)
    options.check_writable(log)
    flow = LocalFlow(FlowSettings())
    announced: set[str] = set()

    def announce(progress: "Progress") -> None:
        for step in sorted({request.step for request in progress.pending.values()} - announced):
            announced.add(step)
            err.print(f"{step}...")
        if progress.result and "cycles" not in announced:
            announced.add("cycles")
            counts = (
                f"{name} {each.cycles:,}" for name, each in progress.result.operations.items()
            )
            err.print(f"verified; cycles: {', '.join(counts)}")

    progress = flow.measure(
        make_plan(catalog, config),
        catalog.contents(),
        on_progress=announce,
        extra_args=("--rtl", str(rtl)) if rtl else (),
    )
    if log:
        log.write_text("\n".join(flow.log(key) for key in progress.used), encoding="utf-8")
    _print_outcome(config, progress, as_json)
    if failure := progress.failure:
        if progress.failed_run:
            tail = flow.log(progress.failed_run).splitlines()[-_LOG_TAIL_LINES:-1]
            if tail:
                err.print(printable("\n".join(["The log ends:", *tail])), style="dim")
        raise CommandError(status_of(failure.kind), f"{failure.kind}: {failure.message}")


def _print_outcome(config: "Config", progress: "Progress", as_json: bool) -> None:
    from pqhw_cli.result_view import print_result

    if not as_json:
        if progress.result:
            print_result(progress.result)
        return
    is_wrong = progress.failure and progress.failure.rtl_is_wrong
    nothing: dict[str, object] = {
        "verified": False if is_wrong else None,
        "operations": {},
        "area": None,
        "timing": None,
    }
    document = {"config": config.model_dump(mode="json"), **nothing}
    if progress.result:
        document = progress.result.model_dump(mode="json")
    print_json(document | {"error": progress.failure.model_dump() if progress.failure else None})
