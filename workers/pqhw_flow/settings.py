"""The flow's settings. None of them changes a figure, except which nextpnr runs."""

import os
from pathlib import Path

from pydantic import Field, PositiveFloat, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict

from pqhw_catalog.targets import Stage
from pqhw_flow.folders import cache_folder

MEGABYTE = 2**20


class FlowSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PQHW_", env_ignore_empty=True)

    simulate_seconds: PositiveFloat = 1800
    synthesize_seconds: PositiveFloat = 7200
    route_seconds: PositiveFloat = 14400
    memory_mb: PositiveFloat = 16384
    log_mb: PositiveFloat = 16
    scratch_mb: PositiveFloat = 8192
    stage_cache_mb: PositiveFloat = 2048
    build_jobs: PositiveInt = min(len(os.sched_getaffinity(0)), 8)
    nextpnr: Path | None = None
    scratch: Path = Field(default_factory=lambda: cache_folder() / "scratch")
    stage_cache: Path = Field(default_factory=lambda: cache_folder() / "stages")

    def seconds(self, stage: Stage) -> float:
        return float(getattr(self, f"{stage}_seconds"))
