"""The folders that hold what was recorded from each release."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent / "releases"
RELEASES = sorted(FOLDER.iterdir())


def read(release, name):
    return json.loads((release / f"{name}.json").read_text())


def assert_none(breaks):
    """Fails with every break, one on a line."""
    found = list(dict.fromkeys(breaks))
    assert not found, "\n".join(["This breaks a promise to users of the release:", *found])
