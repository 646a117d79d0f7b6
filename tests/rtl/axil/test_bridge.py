"""The AXI4-Lite bridge under cocotb, with the masters and streams of cocotbext-axi."""

import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from pqhw_catalog.catalog import bundled_tree, load_catalog
from pqhw_flow.settings import FlowSettings
from pqhw_flow.tools import find_tools

SOURCES = [bundled_tree() / path for path in load_catalog().designs["phoenix-soc"].files]
RUNNER = """
import sys
from cocotb_tools.runner import get_runner

top, bench, *arguments = sys.argv[1:]
runner = get_runner("verilator")
runner.build(
    sources=[each for each in arguments if each[0] != "-"],
    build_args=[each for each in arguments if each[0] == "-"],
    hdl_toplevel=top,
    timescale=("1ns", "1ns"),
)
runner.test(test_module=bench, hdl_toplevel=top, results_xml="results.xml", seed=1)
"""


def passed(folder, top, bench, **parameters):
    """The names of a bench's tests, all of which must pass. cocotb gets a process of its own."""
    environment = find_tools(FlowSettings()).environment()
    # Verilator's scripts must run on the Python whose path they are given.
    environment["MAKEFLAGS"] = f"OBJCACHE=ccache OPT_FAST=-O0 PYTHON3={sys.executable}"
    environment["PYTHONPATH"] = os.pathsep.join([str(Path(__file__).parent), *sys.path])
    environment.pop("PYTEST_CURRENT_TEST", None)
    options = [f"-G{name}={value}" for name, value in parameters.items()]
    command = [sys.executable, "-c", RUNNER, top, bench, *options, *map(str, SOURCES)]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    log = (done.stdout + done.stderr)[-6000:]
    assert done.returncode == 0, log
    cases = list(ElementTree.parse(folder / "sim_build/results.xml").iter("testcase"))
    assert all(case.find(kind) is None for case in cases for kind in ("failure", "error")), log
    return [case.get("name") for case in cases]


@pytest.mark.parametrize(
    ("in_bytes", "out_bytes", "user_bits"),
    [(6, 10, 40), *(pytest.param(*s, marks=pytest.mark.full) for s in [(8, 8, 3), (1, 2, 12)])],
)
def test_the_bridge_fits_streams_of_any_width(tmp_path, in_bytes, out_bytes, user_bits):
    widths = {"InBytes": in_bytes, "OutBytes": out_bytes, "UserWidth": user_bits}
    assert len(passed(tmp_path, "axil_bridge", "bridge_bench", PatienceLog2=7, **widths)) == 4


@pytest.mark.full
def test_the_peripheral_refuses_unknown_commands_and_keeps_working(tmp_path):
    assert len(passed(tmp_path, "phoenix_axil", "peripheral_bench", Modes=1)) == 1
