"""Puts `rtl/cores` and the built dashboard into the wheel."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        sys.path[:0] = [str(root / folder) for folder in ("rtl", "workers", "services")]
        from pqhw_cli.dashboard import build_dashboard

        build_data["force_include"] |= {
            str(root / "rtl/cores"): "pqhw_catalog/cores",
            str(build_dashboard(root / "web")): "pqhw_api/dashboard",
        }
