"""A worker's settings, beside those of the flow."""

from pathlib import Path

from pydantic import PositiveFloat

from pqhw_db.settings import ServiceSettings


class WorkerSettings(ServiceSettings):
    netlists_mb: PositiveFloat = 2048
    heartbeat_folder: Path | None = None
    """A file for each queue is touched here while its worker's threads turn, for health checks."""
