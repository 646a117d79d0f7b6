"""Ends nextpnr's static placer, which has no limit of its own, when it does not converge.

It goes on until the block RAMs hardly overlap, and in some circuits they never move apart.
"""

import re
from collections.abc import Sequence

from pqhw_flow.workspace import Workspace

STATIC_PLACER = "--placer=static"
MOST_ITERATIONS = 3000
"""The placer usually takes about 500."""
ITERATION = re.compile(r" iter=(\d+) steplen=")


def place_and_route_ecp5(workspace: Workspace, arguments: Sequence[str]) -> tuple[int, str]:
    """Runs nextpnr, and again with its default placer if the static one does not converge."""
    status, output = workspace.run("nextpnr-ecp5", arguments, stop_at=_is_at_the_limit)
    if not any(map(_is_at_the_limit, output.splitlines())):
        return status, output
    workspace.note(
        f"\nThe static placer did not converge in {MOST_ITERATIONS:,} iterations."
        " The default placer is used instead."
    )
    return workspace.run("nextpnr-ecp5", [each for each in arguments if each != STATIC_PLACER])


def _is_at_the_limit(line: str) -> bool:
    iteration = ITERATION.search(line)
    return iteration is not None and int(iteration[1]) >= MOST_ITERATIONS
