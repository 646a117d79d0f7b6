"""The `pqhw` command: its subcommands, and how errors become exit statuses."""

import atexit
import gc
import signal
import sys
import traceback
from importlib import metadata
from typing import Annotated, NoReturn

import typer

from pqhw.console import err, printable
from pqhw.errors import CommandError, Status
from pqhw_cli.commands import (
    baseline,
    database,
    designs,
    execute,
    gate,
    init,
    literature,
    results,
    run,
    search,
    service,
    speedups,
    submit,
    synth,
    table,
    token,
)

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(service.up)
app.command()(run.run)
app.command()(synth.synth)
app.command()(init.init)
app.command("exec")(execute.execute)
for command in (
    designs.designs,
    submit.submit,
    search.search,
    results.results,
    table.table,
    results.cancel,
    gate.gate,
    results.download,
    literature.scoreboard,
    speedups.speedups,
    baseline.baseline,
    service.serve,
    service.worker,
    service.setup,
    database.migrate,
    database.backup,
    database.restore,
):
    app.command()(command)
app.command("import")(literature.import_rows)
app.add_typer(token.app, name="token")


def _print_version(wanted: bool) -> None:
    if wanted:
        print("pqhw", metadata.version("pqhw"))
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Benchmarks post-quantum cryptography hardware.

    Exit status: 0 success, 1 a verdict against the design, 2 bad usage or input, 3 no verdict.
    """


def main() -> None:
    # Else Python ends by searching all imported code for garbage: a sixth of a short command.
    atexit.register(gc.freeze)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app(prog_name="pqhw")
    except SystemExit as end:
        # Typer and Rich exit with 1 on a broken pipe, which callers would take for a verdict.
        sys.exit(128 + signal.SIGPIPE if end.code == Status.VERDICT else end.code)
    except CommandError as error:
        _fail(error.status, str(error))
    except Exception as error:
        _fail(*_explain(error))


def _explain(error: Exception) -> tuple[Status, str]:
    """The exit status and the message for an error that no command caught.

    Python exits with 1 after a crash, and callers would take that for a verdict against the design.
    """
    from pydantic import ValidationError

    from pqhw_catalog.catalog import CatalogError
    from pqhw_catalog.choices import ConfigError
    from pqhw_db.baseline import BaselineError
    from pqhw_flow.folders import SetupError

    if isinstance(error, ConfigError | CatalogError | BaselineError):
        return Status.USAGE, str(error)
    if isinstance(error, ValidationError) and error.title.endswith("Settings"):
        first = error.errors()[0]
        name = f"PQHW_{first['loc'][0]}: ".upper() if first["loc"] else ""
        return Status.USAGE, name + first["msg"].removeprefix("Value error, ")
    if isinstance(error, SetupError | OSError):
        return Status.NO_VERDICT, str(error)

    from pqhw_db.engine import UNAVAILABLE, reason
    from pqhw_db.migrate import SchemaError

    if isinstance(error, UNAVAILABLE):
        return Status.NO_VERDICT, f"cannot reach PostgreSQL: {reason(error)}"
    if not isinstance(error, SchemaError):
        traceback.print_exception(error)
    return Status.NO_VERDICT, str(error)


def _fail(status: Status, message: str) -> NoReturn:
    err.print(f"pqhw: {printable(message)}")
    sys.exit(status)
