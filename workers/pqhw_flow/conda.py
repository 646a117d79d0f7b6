"""Pinned conda-forge packages, installed into the cache folder on first use."""

import asyncio
import hashlib
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from pqhw_flow.folders import SetupError, cache_folder


@dataclass(frozen=True)
class Environment:
    name: str
    title: str
    specs: tuple[str, ...]

    @property
    def prefix(self) -> Path:
        """Its folder. The name follows the pins, since a folder in use cannot move or change."""
        pins = hashlib.sha256(repr(self.specs).encode()).hexdigest()[:8]
        return cache_folder() / "tools" / f"{self.name}-{pins}"

    @property
    def is_installed(self) -> bool:
        return (self.prefix / ".complete").exists()

    def install(self) -> Path:
        """Installs the packages unless they are there, and returns their folder."""
        prefix = self.prefix
        complete = prefix / ".complete"
        if complete.exists():
            return prefix
        umask = os.umask(0o022)  # Root's PostgreSQL runs as another user.
        try:
            prefix.parent.mkdir(exist_ok=True)
            with FileLock(prefix.with_suffix(".lock")):
                if not complete.exists():
                    shutil.rmtree(prefix, ignore_errors=True)
                    asyncio.run(self._download(prefix))
                    complete.touch()
        except Exception as error:  # py-rattler's errors have no common base.
            raise SetupError(f"cannot install {self.title} from conda-forge: {error}") from error
        finally:
            os.umask(umask)
        return prefix

    def build_of(self, package: str) -> tuple[str, str]:
        """An installed package's version and build string."""
        for path in (self.prefix / "conda-meta").glob(f"{package}-*.json"):
            name, version, build = path.stem.rsplit("-", 2)
            if name == package:
                return version, build
        raise SetupError(f"{package} is missing from {self.prefix}; delete that folder and retry")

    async def _download(self, prefix: Path) -> None:
        import rattler

        downloads = cache_folder() / "conda"
        columns = (TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn())
        console = Console(stderr=True)
        if not console.is_terminal:
            console.print(f"Installing {self.title}")
        with Progress(*columns, TimeElapsedColumn(), console=console) as progress:
            bar = progress.add_task(f"Installing {self.title}", total=None)

            class Reporter(rattler.InstallerReporter):
                def on_transaction_start(self, total_operations: int) -> None:
                    progress.update(bar, total=total_operations)

                def on_transaction_operation_complete(self, operation: int) -> None:
                    progress.advance(bar)

            records = await rattler.solve(
                ["conda-forge"],
                self.specs,
                gateway=rattler.Gateway(cache_dir=downloads / "repodata"),
                virtual_packages=rattler.VirtualPackage.detect(),
            )
            reporter = Reporter()  # type: ignore[abstract]  # The other callbacks do nothing.
            await rattler.install(
                records, prefix, downloads / "packages", show_progress=False, reporter=reporter
            )
