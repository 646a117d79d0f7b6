"""Where pqhw keeps things. The launcher imports this, so it uses only the standard library."""

import os
import re
from pathlib import Path


class SetupError(RuntimeError):
    """The machine lacks something that pqhw needs."""


def cache_folder() -> Path:
    """The folder for tools, and for whatever else can be made again. It is made if missing."""
    default = _default("/var/cache", "XDG_CACHE_HOME", ".cache")
    folder = Path(os.environ.get("PQHW_CACHE") or default).expanduser().absolute()
    if re.search(r"[\s:#$'\"]", str(folder)):
        raise SetupError(
            f"make cannot build in {folder}; set PQHW_CACHE to a path "
            "with no spaces, quotes, colons, # or $"
        )
    try:
        if not folder.is_dir():
            folder.mkdir(parents=True, exist_ok=True)
            folder.chmod(0o755)  # Whatever the umask, root's PostgreSQL must reach its programs.
    except OSError as error:
        message = f"cannot make {folder} ({error.strerror}); set PQHW_CACHE to a writable folder"
        raise SetupError(message) from None
    return folder


def default_data_folder() -> Path:
    """The folder for the database of `pqhw up`."""
    return _default("/var/lib", "XDG_DATA_HOME", ".local/share")


def _default(for_root: str, variable: str, under_home: str) -> Path:
    # Root runs PostgreSQL as another user, who cannot see into root's home.
    if os.geteuid() == 0:
        return Path(for_root) / "pqhw"
    return Path(os.environ.get(variable) or Path.home() / under_home) / "pqhw"
