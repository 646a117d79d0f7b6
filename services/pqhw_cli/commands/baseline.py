"""`pqhw baseline`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from pqhw.console import err, printable
from pqhw.errors import CommandError, Status, status_of
from pqhw_cli import options


def baseline(
    designs: Annotated[
        list[str] | None,
        Option("--design", metavar="NAME", help="Measure only this design's entries. Repeatable."),
    ] = None,
    check: Annotated[
        bool, Option("--check", help="Only list what is missing or older; exit 1 if any is.")
    ] = False,
    repeat: Annotated[
        bool,
        Option(
            "--repeat",
            help="Measure the current entries again and write nothing; exit 1 if a figure differs.",
        ),
    ] = False,
    sweeps: Annotated[
        Path | None,
        Option(metavar="FILE", exists=True, dir_okay=False, help="What to measure, in TOML."),
    ] = None,
    output: Annotated[
        Path | None, Option(metavar="FILE", dir_okay=False, help="By default the bundled file.")
    ] = None,
    rtl: options.Rtl = None,
) -> None:
    """Measure the bundled results again. Takes hours; run it again to go on where it stopped."""
    from pqhw_catalog.catalog import load_catalog
    from pqhw_catalog.config import choose_design
    from pqhw_cli.baseline import Baseline
    from pqhw_db.baseline import RESULTS, SWEEPS

    if check and repeat:
        raise CommandError(Status.USAGE, "give either --check or --repeat")
    if (sweeps or rtl) and not output and not repeat:
        raise CommandError(Status.USAGE, "--sweeps and --rtl need an --output of their own")
    options.check_writable(None if check or repeat else output or RESULTS)
    catalog = load_catalog(rtl)
    names = {choose_design(catalog, name).name for name in designs or catalog.designs}
    made = Baseline(catalog, sweeps or SWEEPS, output or RESULTS)
    plans = made.current() if repeat else made.due()
    due = [plan for plan in plans if plan.config.design in names]
    if repeat and not due:
        raise CommandError(Status.USAGE, "none of these entries is current; see --check")
    if check:
        for plan in due:
            print(plan.config.command(plan.config.until))
        if due:
            missing = sum(map(made.lacks, due))
            message = f"{len(due):,} entries are missing or older"
            counts = f"{missing:,} missing, {len(due) - missing:,} older"
            raise CommandError(Status.VERDICT, f"{message}: {counts}")
        return
    statuses = []
    for place, plan in enumerate(due, 1):
        err.print(f"[{place}/{len(due)}] {plan.config.command(plan.config.until)}")
        if failure := made.repeat(plan) if repeat else made.measure(plan):
            err.print(printable(f"{failure.kind}: {failure.message}"))
            statuses.append(status_of(failure.kind))
    if not repeat:
        made.save()
    if statuses:
        problem = "were not reproduced" if repeat else "could not be measured"
        raise CommandError(min(statuses), f"{len(statuses):,} entries {problem}")
