"""`pqhw scoreboard` and `pqhw import`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from pqhw.console import err, printable
from pqhw.errors import CommandError, Status
from pqhw_cli import options
from pqhw_cli.options import Format
from pqhw_cli.terminal import print_json

if TYPE_CHECKING:
    from pqhw_analysis.scoreboard.board import Scoreboard


def scoreboard(
    source: options.Values = None,
    table: options.Values = None,
    design: Annotated[
        list[str] | None, Option(metavar="VALUES", help="The published design.")
    ] = None,
    scope: options.Values = None,
    scheme: options.Values = None,
    set_names: Annotated[list[str] | None, Option("--set", metavar="VALUES")] = None,
    level: options.Values = None,
    operation: options.Values = None,
    every: Annotated[
        bool, Option("--all", help="Every published result, not the summary.")
    ] = False,
    local: Annotated[bool, Option("--local", help="From the bundled baseline; no server.")] = False,
    form: options.Form = Format.table,
    as_json: options.Json = False,
) -> None:
    """Ours against the strongest published designs; with a filter, against each that matches.

    Asks the server at PQHW_URL. If that is not set and no server runs, it is as with --local.
    """
    from pqhw_analysis.exports.scoreboard import WRITERS
    from pqhw_cli.scoreboard import print_scoreboard, print_summary

    filters = {"source": source, "table": table, "design": design, "scope": scope}
    filters |= {"scheme": scheme, "set": set_names, "level": level, "operation": operation}
    board = _board(
        [(name, each) for name, values in filters.items() for each in values or ()], local
    )
    if as_json or form == Format.json:
        print_json(board.model_dump(mode="json"))
    elif form in WRITERS:
        sys.stdout.buffer.write("".join(WRITERS[form](board)).encode())
    elif board.summary and not (every or any(filters.values())):
        print_summary(board)
    elif board.items:
        print_scoreboard(board)
    else:
        err.print("No published FPGA result matches.")


def _board(query: list[tuple[str, str]], local: bool) -> "Scoreboard":
    from pqhw_analysis.scoreboard.board import Scoreboard
    from pqhw_cli.scoreboard import bundled_scoreboard
    from pqhw_cli.server_or_baseline import ask_server

    if not local and (answer := ask_server("/scoreboard", query)) is not None:
        return Scoreboard.model_validate(answer, extra="ignore")
    return bundled_scoreboard(query)


def import_rows(
    file: Annotated[
        list[Path] | None,
        Argument(exists=True, dir_okay=False, help="A CSV file, or the reports of a Vivado run."),
    ] = None,
    result: Annotated[
        str | None, Option(metavar="ID", help="The result whose core the Vivado run built.")
    ] = None,
    clock: Annotated[
        str | None, Option(metavar="NAME", help="The core's clock, if that run has several.")
    ] = None,
    name: Annotated[
        str | None, Option(help="The rows' default source; by default the file's name.")
    ] = None,
    decimal: Annotated[
        Literal["point", "comma"] | None,
        Option(help="Only if the file does not show it."),
    ] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Print what is read, with no server.")
    ] = False,
    remove: Annotated[
        str | None, Option(metavar="ID", help="Remove an earlier import, or one of its rows.")
    ] = None,
) -> None:
    """Add your own rows to the literature, or attach your own Vivado run to a result.

    Sends them to the server at PQHW_URL, and prints the import's id.
    """
    from urllib.parse import quote

    from pqhw.connection import Connection
    from pqhw_analysis.literature.importing import read_import
    from pqhw_analysis.literature.sheet import SheetError
    from pqhw_catalog.text import decode
    from pqhw_catalog.vivado.reports import is_report
    from pqhw_cli.vivado_import import import_run, is_run_id, remove_run

    if remove and not (file or dry_run):
        if is_run_id(remove):
            remove_run(remove)
        else:
            key, hyphen, place = (quote(part, safe="") for part in remove.partition("-"))
            if not key or (hyphen and not place.isdigit()):
                raise CommandError(Status.USAGE, f"{remove!r} is not the id of an import or row")
            Connection().delete(f"/published/imports/{key}{f'/rows/{place}' if place else ''}")
        return
    if remove or not file:
        raise CommandError(Status.USAGE, "give either a FILE, or --remove ID")
    data = file[0].read_bytes()
    if result or clock or len(file) > 1 or is_report(decode(data)):
        if name or decimal:
            raise CommandError(Status.USAGE, "--name and --decimal are only for one CSV file")
        import_run(file, result, clock, dry_run=dry_run)
        return
    name = name or printable(file[0].stem)
    try:
        preview = read_import(data, name, decimal)
    except SheetError as error:
        raise CommandError(Status.USAGE, f"{file[0]}: {error}") from None
    if dry_run:
        print_json([row.model_dump(mode="json", exclude_defaults=True) for row in preview.items])
        _print_remarks(preview.unread, preview.remarks)
        return
    query = [("name", name), *([("decimal", decimal)] if decimal else [])]
    done = Connection().upload("/published/imports", data, query)
    _print_remarks(done.get("unread", []), done.get("remarks", []))
    key, count = done["id"], done["rows"]
    outcome = "imported" if done["new"] else "that were there already"
    ids = f"{key}-1 to {key}-{count}" if count > 1 else f"{key}-1"
    err.print(f"Rows {outcome}: {done.get('added') or count:,}. The file's rows are {ids}.")
    print(key)


def _print_remarks(unread: list[str], remarks: list[str]) -> None:
    if unread:
        err.print(printable(f"Columns left unread: {', '.join(unread)}."))
    for remark in remarks:
        err.print(printable(remark))
