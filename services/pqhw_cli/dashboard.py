"""Builds the dashboard, outside the checkout and only when its sources have changed.

The wheel's build hook imports this, so it needs no more than the build requirements.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from pqhw_flow.conda import Environment
from pqhw_flow.folders import SetupError, cache_folder

NODE = Environment("node", "Node.js", ("nodejs=24.16.0",))

_PACKAGE_FILES = ("package.json", "package-lock.json", ".npmrc")
_NOT_SOURCES = ("node_modules", "dist")
_BUILDS_KEPT = 8


def find_dashboard() -> Path:
    """The one in the wheel, or else the one built from the checkout."""
    services = Path(__file__).parents[1]
    bundled = services / "pqhw_api/dashboard"
    return bundled if bundled.is_dir() else build_dashboard(services.parent / "web")


def build_dashboard(web: Path) -> Path:
    built = cache_folder() / "dashboard" / _digest(web, _sources(web))
    if not built.is_dir():
        with web_workshop(web) as workshop:
            if not built.is_dir():
                print("Building the dashboard", file=sys.stderr)
                run_npm(workshop, "run", "build")
                built.parent.mkdir(exist_ok=True)
                (workshop / "dist").rename(built)
                by_age = sorted(built.parent.iterdir(), key=lambda path: -path.stat().st_mtime)
                for old in by_age[_BUILDS_KEPT:]:
                    shutil.rmtree(old, ignore_errors=True)
    with suppress(OSError):
        os.utime(built)
    return built


@contextmanager
def web_workshop(web: Path) -> Iterator[Path]:
    """A locked copy of the sources beside their installed packages."""
    workshop = cache_folder() / "web" / _digest(web, [web / name for name in _PACKAGE_FILES])
    workshop.mkdir(parents=True, exist_ok=True)
    with FileLock(workshop.with_suffix(".lock")):
        for stale in workshop.iterdir():
            if stale.name != "node_modules":
                shutil.rmtree(stale) if stale.is_dir() else stale.unlink()
        for source in _sources(web):
            copy = workshop / source.relative_to(web)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        complete = workshop / "node_modules/.complete"
        if not complete.exists():
            print("Installing the dashboard's packages", file=sys.stderr)
            run_npm(workshop, "ci", "--no-audit", "--no-fund")
            complete.touch()
        yield workshop


def run_npm(folder: Path, *arguments: str) -> None:
    programs = NODE.install() / "bin"
    done = subprocess.run(
        [programs / "npm", *arguments],
        cwd=folder,
        env=os.environ | {"PATH": f"{programs}:{os.environ['PATH']}", "NODE_ENV": ""},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise SetupError(f"`npm {' '.join(arguments)}` failed:\n{done.stdout}{done.stderr}")


def _sources(web: Path) -> list[Path]:
    found = []
    for parent, folders, names in os.walk(web):
        folders[:] = [name for name in folders if name not in _NOT_SOURCES]
        found += [Path(parent) / name for name in names]
    return sorted(found)


def _digest(web: Path, files: list[Path]) -> str:
    contents = [(str(path.relative_to(web)), path.read_bytes()) for path in files]
    return hashlib.sha256(repr(contents).encode()).hexdigest()[:12]
