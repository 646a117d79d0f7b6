"""Does ahead of time what would otherwise slow a first job."""

from pathlib import Path

from pqhw_catalog.record import digest, digest_files
from pqhw_catalog.targets import offered_targets
from pqhw_flow.backends import backend_for
from pqhw_flow.errors import StepError
from pqhw_flow.folders import SetupError
from pqhw_flow.recipes import available_builds
from pqhw_flow.settings import FlowSettings
from pqhw_flow.simulate.build import build_simulator
from pqhw_flow.tools import Tools, find_tools
from pqhw_flow.workspace import open_workspace

_EMPTY_CORE = """
module empty (
    input clk_i, rst_i, s_axis_tvalid, s_axis_tlast, s_axis_tkeep, s_axis_tuser, m_axis_tready,
    input [7:0] s_axis_tdata,
    output s_axis_tready, m_axis_tvalid, m_axis_tlast, m_axis_tkeep, busy_o,
    output [7:0] m_axis_tdata
);
endmodule
"""


def prepare_tools(settings: FlowSettings) -> Tools:
    """Installs the tools, and compiles nextpnr, the harness and Verilator's runtime into caches."""
    tools = find_tools(settings)
    for family in dict.fromkeys(target.family for target in offered_targets().values()):
        prepare = backend_for(family).prepare
        if prepare and available_builds(tools, family):
            prepare(tools)
    harness = digest_files(sorted((Path(__file__).parent / "simulate").glob("*.*")))
    stamp = tools.cache / "ccache" / f"warm-{digest(harness, tools.verilator)[:16]}"
    if not stamp.exists():
        with open_workspace("simulate", tools, settings) as workspace:
            (workspace.path / "empty.sv").write_text(_EMPTY_CORE)
            try:
                build_simulator(workspace, "empty", ["empty.sv"], {}, units=1)
            except StepError as error:
                raise SetupError(f"{error}\n{workspace.log_text()}") from None
        stamp.touch()
    return tools
