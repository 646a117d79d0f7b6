"""`pqhw gate`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pqhw_cli import options
from pqhw_cli.exits import CommandError, Status
from pqhw_cli.terminal import print_json


def gate(
    file: Annotated[Path, Argument(help="The checks, in YAML, TOML or JSON.")],
    rtl: options.Rtl = None,
    base: Annotated[
        str | None,
        Option(metavar="REF", help="A git ref, a file of saved results, a revision or `bundled`."),
    ] = None,
    local: Annotated[bool, Option("--local", help="Measure here, with no server.")] = False,
    save: Annotated[Path | None, Option(metavar="FILE", help="Write JSON; a later base.")] = None,
    junit: Annotated[Path | None, Option(metavar="FILE", help="Write JUnit XML.")] = None,
    markdown: Annotated[Path | None, Option(metavar="FILE", help="Write Markdown.")] = None,
    commit: options.Commit = None,
    branch: options.Branch = None,
    label: Annotated[str | None, Option(help="Your own text, kept with the revision.")] = None,
    timeout: options.Timeout = None,
    as_json: options.Json = False,
) -> None:
    """Judge a tree of cores against budgets and against a base, for CI.

    Exit status: 0 it passes, 1 it fails, 2 bad usage or input, 3 no verdict.
    """
    from pqhw_catalog.catalog import bundled_tree, load_catalog
    from pqhw_catalog.choices import ConfigError, by_known_keys
    from pqhw_catalog.gate.file import FILE_KEYS
    from pqhw_catalog.gate.report import no_verdict
    from pqhw_catalog.upload.tree import tree_of_folder
    from pqhw_cli.client import Client, RefusedError
    from pqhw_cli.config_file import read_config_file
    from pqhw_cli.gate.base import choose_base
    from pqhw_cli.gate.output import Files, print_verdict
    from pqhw_cli.repository import origin_of

    files = Files(save, junit, markdown)
    for path in (save, junit, markdown):
        options.check_writable(path)
    if local and timeout is not None:
        raise CommandError(Status.USAGE, "--timeout bounds the wait for a server, not --local")
    client = None if local else Client()
    source = read_config_file(file)
    folder = rtl or bundled_tree()
    origin = origin_of(folder, commit, branch, label)
    former = choose_base(base, folder, file)
    try:
        checks = by_known_keys(source.document, FILE_KEYS)
        head = tree_of_folder(rtl) if rtl else None
        if client:
            from pqhw_cli.gate.remote import judge_on_server

            verdict = judge_on_server(client, checks, head, former, origin, timeout)
        else:
            from pqhw_cli.gate.local import judge_here

            verdict = judge_here(
                checks, head.catalog() if head else load_catalog(), rtl, former, origin
            )
    except Exception as error:
        # A report of an earlier run, or an empty one, would read as a pass.
        Files(None if base and save == Path(base) else save, junit, markdown).write(
            no_verdict(str(error), origin), None
        )
        field = error.field if isinstance(error, ConfigError | RefusedError) else None
        if field and field not in ("base", "revision"):
            raise CommandError(Status.USAGE, f"{source.place_of(field)}: {error}") from None
        raise
    files.write(verdict, client.dashboard if client else None)
    print_json(verdict.model_dump(mode="json")) if as_json else print_verdict(verdict)
    if verdict.exit_status:
        outcome = "failed" if verdict.status == "failed" else "has no verdict"
        raise CommandError(Status(verdict.exit_status), f"the gate {outcome}")
