"""`pqhw exec`."""

import json
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Option

from pqhw_cli import options
from pqhw_cli.exits import CommandError, Status, status_of


def execute(
    design: options.Design,
    set_name: options.Set = None,
    params: options.Params = None,
    rtl: options.Rtl = None,
    wave: Annotated[Path | None, Option(metavar="FILE", help="Write a VCD waveform.")] = None,
    unchecked: Annotated[
        bool,
        Option("--unchecked", help="Pass fields of bytes on to the core, whatever their length."),
    ] = False,
) -> None:
    """Run your own inputs through the RTL.

    Each line of standard input is one call, {"op": "mul", "inputs": {"a": [...], "b": [...]}},
    and is answered by one line with its outputs and cycles.
    """
    from pqhw_catalog.catalog import load_catalog
    from pqhw_catalog.choices import ConfigError
    from pqhw_catalog.strict_json import JsonError, parse_json
    from pqhw_cli.input_lines import numbered_lines
    from pqhw_flow.errors import StepError
    from pqhw_flow.user_calls import UserCalls
    from pqhw_models.interface import InputError

    catalog = load_catalog(rtl)
    subject = options.subject(catalog, design, set_name, params)
    with closing(UserCalls(catalog, subject, wave, unchecked=unchecked)) as core:
        options.check_writable(wave)
        for number, line in numbered_lines(sys.stdin.fileno()):
            try:
                print(json.dumps(core.call(parse_json(line))), flush=True)
            except (JsonError, ConfigError, InputError) as error:
                raise CommandError(Status.USAGE, f"line {number}: {error}") from None
            except StepError as error:
                kind = error.failure.kind
                raise CommandError(status_of(kind), f"line {number}: {kind}: {error}") from None
