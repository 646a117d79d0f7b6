"""Lets code that measures exactly as release 3f8e382 did keep that release's fingerprints.

That release hashed the bytes of its files. `released.toml` lists the digests of today's code and
data that were shown to give its figures. For those, the fingerprint is the one that the release
gave, so its results stay current and its runs are reused. An entry lapses by itself when the code
changes its meaning, and can then be deleted.
"""

import re
import tomllib
from pathlib import Path
from typing import Any

RELEASED: dict[str, Any] = tomllib.loads(
    Path(__file__).with_name("released.toml").read_text(encoding="utf-8")
)

_RELEASED_FPGA = re.compile(r":(ecp5(-85|-45|-25)?|xc7|xcup)$")


def is_as_released(digest: str) -> bool:
    """Whether the code or data with this digest measures as the release's did."""
    return digest[:16] in RELEASED["unchanged"].values()


def released_key(key: str) -> str:
    """A recipe key as the release wrote it, when its three FPGA families shared their recipes."""
    return _RELEASED_FPGA.sub("", key)


def is_known_faultless(rtl: str) -> bool:
    """Whether the release's area and clock for a design with this digest can be trusted.

    The release did not look for faults such as two drivers, which can give too small an area.
    """
    return rtl in RELEASED["faultless"].values()
