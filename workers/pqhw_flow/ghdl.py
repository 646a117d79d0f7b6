"""Finds GHDL, the optional tool that reads VHDL."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from pqhw_flow.debian import unpack_packages
from pqhw_flow.folders import SetupError, cache_folder

_PACKAGE = "ghdl-mcode"
_INSTALLED = (Path("/usr/bin/ghdl-mcode"), Path("/usr/bin/ghdl"))


@dataclass(frozen=True)
class Ghdl:
    program: Path
    environment: dict[str, str]

    def version(self) -> str:
        """Its version and build. Raises `SetupError` if it does not start."""
        command = [str(self.program), "--version"]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        if done.returncode:
            raise SetupError(f"{self.program} does not start: {done.stderr.strip()[-300:]}")
        return done.stdout.partition("\n")[0].removeprefix("GHDL ")


def ghdl_folder() -> Path:
    """Where Debian's package is unpacked, if the system has no GHDL."""
    return cache_folder() / "tools" / _PACKAGE


def find_ghdl() -> Ghdl:
    """The system's GHDL, or else Debian's, which is fetched once. Raises `SetupError`."""
    if installed := next(filter(Path.exists, _INSTALLED), None):
        return Ghdl(installed, {})
    try:
        folder = unpack_packages([_PACKAGE], ghdl_folder(), with_dependencies=True)
    except SetupError as error:
        raise SetupError(
            f"VHDL needs GHDL: install your system's package ({_PACKAGE} on Debian and Ubuntu),"
            f" or run `pqhw setup` where apt works; {error}"
        ) from None
    libraries = os.pathsep.join(map(str, sorted(folder.glob("usr/lib/*-linux-*"))))
    environment = {"LD_LIBRARY_PATH": libraries} if libraries else {}
    return Ghdl(folder / "usr/bin" / _PACKAGE, environment)
