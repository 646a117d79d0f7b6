"""Uses nextpnr's default placer for the circuits on which its static placer fails.

- The static placer goes on until the block RAMs hardly overlap, and in some circuits they never
  move apart. It has no limit of its own.
- It helps the router by leaving gaps between the LUTs. In a crowded part it can leave none, and
  the router may then never finish.
"""

import re
from collections.abc import Sequence

from pqhw_flow.workspace import Workspace

STATIC_PLACER = "--placer=static"
MOST_ITERATIONS = 3000
"""The placer usually takes about 500."""
MOST_PERCENT_OF_LUTS = 70
"""The density that the placer aims at."""
ITERATION = re.compile(r" iter=(\d+) steplen=")
PERCENT_OF_LUTS = re.compile(r"group COMB pre-spacer utilisation ([\d.]+)%")


def place_and_route_ecp5(
    workspace: Workspace, arguments: Sequence[str], *, is_spread: bool = False
) -> tuple[int, str]:
    """Runs nextpnr, and again with its default placer if the static one has to be given up.

    A netlist that `is_spread` is never crowded: the LUTs that fill its free rows have no wires.
    """

    def reason_to_give_up(line: str) -> str | None:
        return _not_converging(line) or (None if is_spread else _crowded(line))

    status, output = workspace.run(
        "nextpnr-ecp5", arguments, stop_at=lambda line: bool(reason_to_give_up(line))
    )
    reason = next(filter(None, map(reason_to_give_up, output.splitlines())), None)
    if reason is None:
        return status, output
    workspace.note(f"\n{reason} The default placer is used instead.")
    return workspace.run("nextpnr-ecp5", [each for each in arguments if each != STATIC_PLACER])


def _not_converging(line: str) -> str | None:
    iteration = ITERATION.search(line)
    if iteration and int(iteration[1]) >= MOST_ITERATIONS:
        return f"The static placer did not converge in {MOST_ITERATIONS:,} iterations."
    return None


def _crowded(line: str) -> str | None:
    percent = PERCENT_OF_LUTS.search(line)
    if percent and float(percent[1]) > MOST_PERCENT_OF_LUTS:
        return f"Over {MOST_PERCENT_OF_LUTS}% of the LUTs are used, too many for the static placer."
    return None
