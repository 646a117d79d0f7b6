"""`pqhw synth`."""

from typing import Annotated

from typer import Option

from pqhw_catalog.config_fields import FLOW_FIELDS
from pqhw_cli import options
from pqhw_cli.commands.run import measure_and_print
from pqhw_cli.config_flags import with_config_flags


@with_config_flags(field for field in FLOW_FIELDS if field.name != "verify_netlist")
def synth(
    files: options.SourceFiles,
    top: options.Top,
    clock: Annotated[
        str | None, Option(metavar="PORT", help="The clock port. By default it is found.")
    ] = None,
    defines: options.Defines = None,
    include_dirs: options.IncludeDirs = None,
    parameters: options.ModuleParameters = None,
    *,
    latches: Annotated[
        bool, Option("--latches", help="Build latches, which are otherwise refused. No clock.")
    ] = False,
    flags: Annotated[
        list[str] | None,
        Option("--yosys-flag", metavar="FLAG", help="A synthesis flag, such as -nowidelut."),
    ] = None,
    routing_flags: Annotated[
        list[str] | None,
        Option("--routing-flag", metavar="FLAG", help="A routing flag, such as --placer=static."),
    ] = None,
    log: options.Log = None,
    again: options.Again = False,
    as_json: options.Json = False,
    **flow_flags: str | bool | None,
) -> None:
    """Measure the area and clock of any module. Nothing checks what it computes."""
    from pqhw_catalog.choices import ConfigError
    from pqhw_cli.loose_module import read_module

    module = read_module(
        files,
        top,
        defines=defines or (),
        include_dirs=include_dirs or (),
        parameters=parameters or (),
        clock=clock,
        latches=latches,
    )
    plan = module.plan(flow_flags, flags or (), routing_flags or ())
    if clock:
        inputs = [port.name for port in module.ports() if port.direction != "output"]
        if clock not in inputs:
            raise ConfigError("clock", f"--clock: {top} has no input {clock}", inputs)
    measure_and_print(
        plan, module.catalog.contents(), log=log, as_json=as_json, extra_args=None, again=again
    )
