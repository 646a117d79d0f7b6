"""The baseline: results that the flow measured before the release, one JSON line each."""

from collections.abc import Iterable
from pathlib import Path

from pydantic import FilePath, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import Connection

from pqhw_db.results import Measurement, store_results

SWEEPS = Path(__file__).parent / "data/baseline.toml"
RESULTS = SWEEPS.with_suffix(".jsonl")


class BaselineError(ValueError):
    """A baseline file cannot be read."""


class BaselineSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PQHW_", env_ignore_empty=True)

    baseline: FilePath = RESULTS


def load_baseline(connection: Connection) -> None:
    """Adds the entries that the database lacks. Those of an earlier release stay, as older."""
    store_results(connection, read_baseline(BaselineSettings().baseline)[::-1], bundled=True)


def read_baseline(path: Path) -> list[Measurement]:
    """The entries of a baseline file. Raises `BaselineError` for a line that is not one."""
    entries = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            entries += [Measurement.model_validate_json(line)] if line.strip() else []
        except ValidationError:
            message = f"{path}, line {number}: not a result that `pqhw baseline` wrote"
            raise BaselineError(message) from None
    return entries


def write_baseline(path: Path, entries: Iterable[Measurement]) -> None:
    """Replaces a baseline file in one step, so that an interruption loses no entry."""
    draft = path.with_name(f".{path.name}.new")
    draft.write_text("".join(f"{each.model_dump_json()}\n" for each in entries), encoding="utf-8")
    draft.replace(path)
