"""The stage cache of `pqhw run`: one file for each fingerprint, the least recently used dropped."""

import os
import tempfile
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from pqhw_catalog.reports import OUTCOME, Outcome, is_reusable
from pqhw_flow.runner import Execution
from pqhw_flow.settings import MEGABYTE, FlowSettings

_SUFFIX = ".pqhw-stage"  # A zip file. The folder may hold the user's own files too.


class StageCache:
    def __init__(self, settings: FlowSettings) -> None:
        self._folder = settings.stage_cache
        self._capacity = settings.stage_cache_mb * MEGABYTE

    def outcome(self, fingerprint: str) -> Outcome | None:
        """The stored outcome of a run, or None."""
        with suppress(ValueError):
            return OUTCOME.validate_json(self._read(fingerprint, "outcome.json") or b"")
        return None

    def log(self, fingerprint: str) -> str:
        return (self._read(fingerprint, "log.txt") or b"").decode()

    def netlist(self, fingerprint: str) -> bytes | None:
        return self._read(fingerprint, "netlist.json.gz")

    def store(self, fingerprint: str, execution: Execution) -> None:
        """Keeps a run's outcome, log and netlist, if the outcome may be reused."""
        if not is_reusable(execution.outcome):
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        with (
            tempfile.NamedTemporaryFile(dir=self._folder, suffix=_SUFFIX, delete=False) as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as entry,
        ):
            entry.writestr("outcome.json", execution.outcome.model_dump_json())
            entry.writestr("log.txt", execution.log)
            if execution.netlist:
                entry.writestr("netlist.json.gz", execution.netlist, zipfile.ZIP_STORED)
        Path(file.name).replace(self._path(fingerprint))
        self._evict(keep=self._path(fingerprint))

    def _path(self, fingerprint: str) -> Path:
        return self._folder / f"{fingerprint}{_SUFFIX}"

    def _read(self, fingerprint: str, name: str) -> bytes | None:
        """One file of an entry, or None if the entry is missing or damaged."""
        path = self._path(fingerprint)
        try:
            with zipfile.ZipFile(path) as entry:
                os.utime(path)
                return entry.read(name)
        except (OSError, KeyError, zipfile.BadZipFile, zlib.error):
            return None

    def _evict(self, keep: Path) -> None:
        """Drops the least recently used entries until the rest fit. `keep` stays in any case."""
        entries = []
        for path in self._folder.glob(f"*{_SUFFIX}"):
            with suppress(FileNotFoundError):
                entries.append((path.stat(), path))
        kept = 0
        for status, path in sorted(
            entries, key=lambda entry: (entry[1] != keep, -entry[0].st_mtime)
        ):
            kept += status.st_size
            if kept > self._capacity and path != keep:
                path.unlink(missing_ok=True)
