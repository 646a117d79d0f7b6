"""Packs and places a wrapped netlist on a 7 series part, once for all attempts to route it."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from pqhw_flow.errors import StepError
from pqhw_flow.nextpnr.errors import USAGE, routing_error
from pqhw_flow.nextpnr.static_placer import ITERATION, MOST_ITERATIONS
from pqhw_flow.nextpnr.threads import ONE_THREAD
from pqhw_flow.nextpnr.wrapper import Module
from pqhw_flow.workspace import Workspace

PLACED, PLACED_FOR_DIRECT_ROUTES = "placed.json", "placed-direct.json"
_DIRECT_ROUTES = {"router2/bbMargin/x": "0", "router2/bbMargin/y": "0"}
"""The router joins each load to its net anywhere within this many tiles, however long the way from
the driver is there. By default that is three, and a net with many loads grows in long chains.
nextpnr reads these settings only from the netlist."""

_ESTIMATE = re.compile(r"Max frequency for clock .*: ([\d.]+) MHz")


class Placement(NamedTuple):
    estimate_mhz: float
    slices: int


def place(workspace: Workspace, arguments: Sequence[str], target: str) -> Placement:
    """Runs nextpnr up to routing, and leaves the two `PLACED` files in the workspace."""
    # The default placer packs wide logic so densely that routing never converges.
    options = ("--placer", "static", *ONE_THREAD, "--no-route", "--write", PLACED)
    status, output = workspace.run(
        "nextpnr-xilinx",
        [*arguments, *options],
        stop_at=lambda line: failure_in(line, target) is not None,
    )
    for line in output.splitlines():
        if failure := failure_in(line, target):
            raise failure
    if status:
        raise routing_error(output, target)
    estimate = _ESTIMATE.search(output)
    if estimate is None:
        raise StepError("tool", "nextpnr gave no estimate of the clock after placing; see the log")

    netlist = json.loads((workspace.path / PLACED).read_bytes())
    (module,) = netlist["modules"].values()
    del module["settings"]["target_freq"]  # It would override each attempt's `--freq`.
    (workspace.path / PLACED).write_text(json.dumps(netlist))
    module["settings"] |= _DIRECT_ROUTES
    (workspace.path / PLACED_FOR_DIRECT_ROUTES).write_text(json.dumps(netlist))
    return Placement(float(estimate[1]), count_slices(module))


def failure_in(line: str, target: str) -> StepError | None:
    """The failure that a line of the log shows, in cases in which the placer would never end."""
    if (usage := USAGE.match(line)) and int(usage[2]) > int(usage[3]):
        return routing_error(f"{line}\nno BELs remaining", target)
    if (iteration := ITERATION.search(line)) and int(iteration[1]) >= MOST_ITERATIONS:
        message = f"nextpnr's placer did not converge in {MOST_ITERATIONS:,} iterations"
        return StepError("limit", f"{message}; {target} may be too full")
    return None


def count_slices(placed: Module) -> int:
    """The slices that hold a cell of the core. Those with only the wrapper's cells do not count."""
    sites = {
        cell["attributes"]["NEXTPNR_BEL"].partition(".")[0]
        for name, cell in placed["cells"].items()
        if not name.startswith("$wrapper")
    }
    return sum("/SLICE_" in site for site in sites)
