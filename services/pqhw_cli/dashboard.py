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
    """The built dashboard's folder: the wheel's own, or else a build of the checkout."""
    services = Path(__file__).parents[1]
    bundled = services / "pqhw_api/dashboard"
    return bundled if bundled.is_dir() else build_dashboard(services.parent / "web")


def build_dashboard(web: Path) -> Path:
    """Builds the sources in `web`, unless the cache has that build. Returns its folder."""
    built = cache_folder() / "dashboard" / _digest(web, _sources(web))
    if not built.is_dir():
        with web_build_folder(web) as build_folder:
            if not built.is_dir():
                print("Building the dashboard", file=sys.stderr)
                run_npm(build_folder, "run", "build")
                built.parent.mkdir(exist_ok=True)
                (build_folder / "dist").rename(built)
                by_age = sorted(built.parent.iterdir(), key=lambda path: -path.stat().st_mtime)
                for old in by_age[_BUILDS_KEPT:]:
                    shutil.rmtree(old, ignore_errors=True)
    with suppress(OSError):
        os.utime(built)
    return built


@contextmanager
def web_build_folder(web: Path) -> Iterator[Path]:
    """Copies the sources to a cache folder that has their npm packages, and holds its lock."""
    build_folder = cache_folder() / "web" / _digest(web, [web / name for name in _PACKAGE_FILES])
    build_folder.mkdir(parents=True, exist_ok=True)
    with FileLock(build_folder.with_suffix(".lock")):
        for stale in build_folder.iterdir():
            if stale.name != "node_modules":
                _remove(stale)
        for source in _sources(web):
            copy = build_folder / source.relative_to(web)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        complete = build_folder / "node_modules/.complete"
        if not complete.exists():
            print("Installing the dashboard's packages", file=sys.stderr)
            run_npm(build_folder, "ci", "--no-audit", "--no-fund")
            complete.touch()
        yield build_folder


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


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink()


def _sources(web: Path) -> list[Path]:
    found = []
    for parent, folders, names in os.walk(web):
        folders[:] = [name for name in folders if name not in _NOT_SOURCES]
        found += [Path(parent) / name for name in names]
    return sorted(found)


def _digest(web: Path, files: list[Path]) -> str:
    contents = [(str(path.relative_to(web)), path.read_bytes()) for path in files]
    return hashlib.sha256(repr(contents).encode()).hexdigest()[:12]
