"""The part of `pqhw download` that `--board` asks for."""

from pathlib import Path

from pqhw.console import err
from pqhw.errors import CommandError, Status, status_of
from pqhw_catalog.core_facts import FILE_NAME, CoreFacts
from pqhw_cli.options import DEFAULT_BAUD
from pqhw_flow.board.bitstream import LOG, build_bitstream
from pqhw_flow.board.project import BITSTREAM, FOLDER, Project, board_named
from pqhw_flow.errors import StepError


def chosen_project(board: str | None, baud: int | None, buffer_kib: int | None) -> Project | None:
    """Checks the options, before anything is downloaded."""
    if board is not None:
        return Project(board_named(board), baud or DEFAULT_BAUD, buffer_kib)
    if baud or buffer_kib:
        raise CommandError(Status.USAGE, "--baud and --buffer need --board")
    return None


def add_project(download: Path, project: Project) -> None:
    """Writes the board's project, and builds its bitstream if the open tools can."""
    if not (download / FILE_NAME).exists():
        message = f"the download has no {FILE_NAME}, which --board needs; upgrade the server"
        raise CommandError(Status.NO_VERDICT, message)
    core = CoreFacts.model_validate_json((download / FILE_NAME).read_bytes())
    project.write(download, core)
    if project.board.tool == "nextpnr":
        try:
            build_bitstream(download, project, core, lambda step: err.print(f"{step}..."))
        except StepError as error:
            message = f"no bitstream: {error}; see {download / LOG}"
            raise CommandError(status_of(error.failure.kind), message) from None
        err.print(f"Built {download / BITSTREAM}.")
    err.print(f"{download / FOLDER / 'README.md'} says how to run it on the {project.board.title}.")
