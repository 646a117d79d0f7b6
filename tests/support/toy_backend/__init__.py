"""A toy back end with a tool and a netlist format of its own. Tests copy it among the back ends.

Its netlist is the RTL without comments and blank lines, and each line is one LUT.
"""

import shutil

from pqhw_catalog.area import Resources
from pqhw_catalog.record import digest_bytes
from pqhw_catalog.reports import CriticalPath, RouteReport, SynthesizeReport
from pqhw_catalog.targets import target_named
from pqhw_flow.backends.protocol import Backend

NETLIST = "toy.net"


def synthesize(workspace, request, files):
    _, netlist = workspace.run(shutil.which("grep"), ["-hvE", r"^\s*(//|$)", *files])
    (workspace.path / NETLIST).write_text(netlist)
    return SynthesizeReport(
        resources=Resources(lut=netlist.count("\n"), ff=0, bram=0, dsp=0),
        cells={},
        other_tools={"grep": "1"},
        netlist=digest_bytes(netlist.encode()),
    )


def route(workspace, request):
    _, lines = workspace.run(shutil.which("grep"), ["-c", "", NETLIST])
    clock = int(lines) * int(target_named(request.target).part["speed"])
    path = CriticalPath(start="a", end="b", through=(), logic_ns=1, routing_ns=1, seed=request.seed)
    return RouteReport(fmax_mhz=clock, critical_path=path)


BACKEND = Backend(
    tool_builds=lambda tools, family: {"synthesize": {"grep": "1"}, "route": {"grep": "1"}},
    synthesize=synthesize,
    netlist_file=NETLIST,
    route=route,
)
