"""Unpacks Debian's packages into a folder. It needs no root, and installs nothing."""

import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from pqhw_flow.folders import SetupError

_SECONDS = 600


def unpack_packages(
    packages: Sequence[str],
    destination: Path,
    *,
    with_dependencies: bool = False,
    apt_options: Sequence[str] = (),
) -> Path:
    """Fills `destination` with the packages' files unless it exists, and returns it.

    apt uses the system's own mirrors, proxies and keys, with package lists and a cache of its own.
    `with_dependencies` adds the packages that these need and the system lacks. `apt_options` are
    more settings such as `Dir::Etc::sourcelist=FILE`. Raises `SetupError`.
    """
    if destination.exists():
        return destination
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{destination}.lock"):
            if not destination.exists():
                with tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
                    _download(packages, Path(scratch), with_dependencies, apt_options)
                    for archive in sorted(Path(scratch).rglob("*.deb")):
                        _run(Path(scratch), "dpkg-deb", "--extract", archive, "files")
                    Path(scratch, "files").replace(destination)
    except (OSError, subprocess.SubprocessError) as error:
        said = (getattr(error, "stderr", None) or b"").decode(errors="replace").strip()
        reason = said.rpartition("\n")[2] or error
        raise SetupError(f"apt could not fetch {', '.join(packages)}: {reason}") from None
    return destination


def _download(
    packages: Sequence[str], folder: Path, with_dependencies: bool, apt_options: Sequence[str]
) -> None:
    own = (f"Dir::State::Lists={folder}/lists", f"Dir::Cache={folder}", "Debug::NoLocking=1")
    apt = ["apt-get", "-qq", *(f"-o{option}" for option in (*own, *apt_options))]
    for name in ("lists", "archives"):
        (folder / name / "partial").mkdir(parents=True)
    _run(folder, *apt, "update")
    if with_dependencies:
        only_download = ("--download-only", "--reinstall", "--no-install-recommends")
        _run(folder, *apt, "install", *only_download, *packages)
    else:
        _run(folder, *apt, "download", *packages)


def _run(folder: Path, *command: str | Path) -> None:
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=_SECONDS)
