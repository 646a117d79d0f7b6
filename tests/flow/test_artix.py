"""The Artix-7 targets, and the optional routers."""

import json
import re
from dataclasses import replace
from itertools import pairwise

import pytest

from pqhw_catalog.area import Resources
from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.cautions import caution_of, other_router_of
from pqhw_catalog.config import resolve
from pqhw_catalog.plan import make_plan
from pqhw_catalog.progress import Steps
from pqhw_catalog.requests import Toolchain
from pqhw_catalog.targets import target_named
from pqhw_flow import debian, routers
from pqhw_flow.backends.xilinx.chip_database import with_memories_timed
from pqhw_flow.backends.xilinx.place import place
from pqhw_flow.backends.xilinx.route import device_arguments, write_design
from pqhw_flow.errors import StepError
from pqhw_flow.folders import SetupError
from pqhw_flow.recipes import compute_toolchain
from pqhw_flow.runner import execute
from pqhw_flow.sandbox import find_sandbox
from pqhw_flow.settings import FlowSettings
from pqhw_flow.tools import find_tools
from pqhw_flow.workspace import open_workspace
from tests.support.flow import TINY_TREE, measure
from tests.support.reports import SIMULATED, searched, synthesized
from tests.support.routers import needs_routers
from tests.support.sabotage import build_saboteur

CATALOG = load_catalog(TINY_TREE)
CLOCK, SOURCE, SINK = 2, 3, 4
LUTS_IN_A_ROW = 40  # At 0.125 ns each, they alone take 5 ns.


def plan_of(target="artix7-100", **fields):
    document = {"set": "saber", "target": target, "by_module": False, **fields}
    return make_plan(CATALOG, resolve(CATALOG, document))


def progress_after(*reports, **fields):
    steps = Steps(plan_of(**fields), Toolchain(recipes={}, versions={}))
    return steps.progress(dict(zip(steps.requests, (SIMULATED, *reports), strict=False)))


def test_an_artix_job_shares_the_synthesis_of_xc7():
    assert plan_of("artix7-100").synthesize == plan_of("xc7").synthesize
    assert plan_of("artix7-200").synthesize == plan_of("xc7").synthesize


def test_the_result_has_the_median_seed_s_slices_and_every_seed_s_search():
    result = progress_after(synthesized(500), *map(searched, (250, 100, 200)), seeds=3).result
    timing = result.timing
    assert (timing.tool, timing.requested_mhz, result.area.slices) == ("nextpnr", 199, 400)
    assert [attempts[0].fmax_mhz for attempts in timing.attempts_by_seed] == [250, 100, 200]


@pytest.mark.parametrize(("cell", "cause"), [("DSP48E1", "DSP blocks"), ("FDRE_1", "falling edge")])
def test_a_cell_that_nextpnr_cannot_time_leaves_area_and_no_clock(cell, cause):
    progress = progress_after(synthesized(500).model_copy(update={"cells": {cell: 2}}))
    result = progress.result
    assert (progress.pending, progress.failure, result.timing) == ({}, None, None)
    assert (result.area.lut, result.operations["mul"].at) == (500, None)
    assert re.fullmatch(f"It was not timed: .*{cause}.*; the netlist has 2.", result.clock_note)


def test_a_design_may_fit_only_the_larger_part():
    used = Resources(lut=63_401, ff=0, bram=135.5, dsp=0)
    large = synthesized(0).model_copy(update={"resources": used})
    failure = progress_after(large).failure
    assert failure.kind == "does-not-fit"
    assert "63,401 LUT of 63,400 (1 too many) and 135.5 BRAM of 135 (0.5 too" in failure.message
    assert progress_after(large, target="artix7-200").stage == "route"


def test_without_the_router_only_its_routes_are_missing_and_the_message_says_how_to_get_it():
    settings = FlowSettings(nextpnr_xilinx="none")
    tools = find_tools(settings)
    recipes = compute_toolchain(tools).recipes
    assert {"synthesize:xc7", "route:ecp5-85"} <= recipes.keys()
    assert not any("artix" in key for key in recipes)
    with open_workspace("route", tools, settings) as workspace:
        failure = execute(workspace, plan_of().phases()[-1][0], {}, b"netlist").outcome
    assert (failure.kind, "`pqhw setup` fetches" in failure.message) == ("tool", True)


def test_a_system_that_is_not_debian_gets_a_reason_and_no_download(tmp_path, monkeypatch):
    monkeypatch.setenv("PQHW_CACHE", str(tmp_path))
    monkeypatch.setattr(debian.platform, "freedesktop_os_release", lambda: {"ID": "fedora"})
    with pytest.raises(SetupError, match="apt names no mirror of Debian"):
        routers.install_debian_routers()
    assert routers.find_xilinx_router(FlowSettings()) is None
    with pytest.raises(SetupError, match="`pqhw setup` has not fetched"):
        routers.find_native_ecp5(FlowSettings(nextpnr="debian").nextpnr)


@pytest.mark.parametrize("data", [b"", b"not a chip database" * 9, bytes(200)])
def test_an_unknown_chip_database_gives_no_clock_and_no_verdict(data):
    with pytest.raises(StepError, match="another layout") as refusal:
        with_memories_timed(data, [])
    assert not refusal.value.failure.is_verdict


@needs_routers
def test_an_operator_s_own_router_needs_its_chip_databases(tmp_path):
    theirs = routers.find_xilinx_router(FlowSettings())
    own = FlowSettings(nextpnr_xilinx=theirs.program, nextpnr_xilinx_chipdb=tmp_path)
    with pytest.raises(SetupError, match="PQHW_NEXTPNR_XILINX_CHIPDB"):
        routers.find_xilinx_router(own)
    builds = {theirs.build}
    for content in (b"one", b"another"):
        (tmp_path / "chipdb-xc7a100t.bin").write_bytes(content)
        builds.add(routers.find_xilinx_router(own).build)
    assert len(builds) == 3


def cell(kind, outputs, parameters=None, **inputs):
    directions = dict.fromkeys(inputs, "input") | dict.fromkeys(outputs, "output")
    fields = {"type": kind, "parameters": parameters or {}, "attributes": {}}
    return fields | {"port_directions": directions, "connections": inputs | outputs}


def block_ram(data_in, data_out):
    """Only its port A has a clock, and the data leave by the pins of port B."""
    pins = {"CLKARDCLK": [CLOCK], "CLKBWRCLK": ["0"], "ADDRARDADDR": [data_in] * 16}
    return [cell("RAMB36E1", {"DOBDO": [data_out, *range(300, 331)]}, **pins)]


def short_shift_register(data_in, data_out):
    address = {f"A{place}": ["1"] for place in range(4)}
    return [cell("SRL16E", {"Q": [data_out]}, CLK=[CLOCK], CE=["1"], D=[data_in], **address)]


def long_shift_register(data_in, data_out):
    shared = {"CLK": [CLOCK], "CE": ["1"], "A": ["0"] * 5}
    first = cell("SRLC32E", {"Q": [300], "Q31": [301]}, D=[data_in], **shared)
    return [first, cell("SRLC32E", {"Q": [data_out]}, D=[301], **shared)]


def slow_netlist(memory, side):
    """A memory with a long row of LUTs before or after it."""
    wires = list(range(100, 101 + LUTS_IN_A_ROW))
    if side == "before":
        wires[0], cells = SOURCE, memory(wires[-1], SINK)
    else:
        wires[-1], cells = SINK, memory(SOURCE, wires[0])
    cells += [cell("INV", {"O": [b]}, I=[a]) for a, b in pairwise(wires)]
    ports = {"clk": ("input", CLOCK), "source": ("input", SOURCE), "sink": ("output", SINK)}
    module = {
        "attributes": {"top": 1},
        "ports": {name: {"direction": way, "bits": [bit]} for name, (way, bit) in ports.items()},
        "cells": {f"cell{place}": each for place, each in enumerate(cells)},
        "netnames": {f"net{bit}": {"bits": [bit]} for bit in (CLOCK, *wires, *range(300, 331))},
    }
    return {"modules": {"top": module}}, module


def clock_of(netlist, module, target, *options, sandboxed=False):
    """From nextpnr's default placer, which is quick."""
    settings = FlowSettings()
    tools, part = find_tools(settings), target_named(target).part
    sandbox = find_sandbox(tools, settings) if sandboxed else None
    with open_workspace("route", tools, settings, sandbox=sandbox) as workspace:
        design = write_design(workspace, netlist, module, part, tools.xilinx_router.chip_databases)
        arguments = [*device_arguments(part, 1), *design, *options, "--report", "report.json"]
        status, output = workspace.run("nextpnr-xilinx", arguments)
        assert status == 0, output
        assert json.loads((workspace.path / "report.json").read_text())["utilization"]
    return float(re.findall(r"Max frequency for clock .*: ([\d.]+) MHz", output)[-1])


@needs_routers
@pytest.mark.parametrize("memory", [block_ram, short_shift_register])
@pytest.mark.parametrize("side", ["before", "after"])
def test_a_slow_path_to_or_from_a_memory_is_timed(memory, side):
    assert clock_of(*slow_netlist(memory, side), "artix7-100", "--no-route") < 200


def first_step_of_placing(folder, preloaded=""):
    """What the placer reports after one step. A line that says it is stuck then has it ended."""
    settings = FlowSettings()
    tools, part = find_tools(settings), target_named("artix7-100").part
    router, script = tools.xilinx_router, folder / "router"
    command = f'LD_PRELOAD="{preloaded}" "{router.program}" "$@"'
    stuck = "/system potential/a Info: iter=9999 steplen="
    script.write_text(f"#!/bin/sh\n{command} 2>&1 | sed --unbuffered '{stuck}'\n")
    script.chmod(0o755)
    tools = replace(tools, xilinx_router=replace(router, program=script))
    with open_workspace("route", tools, settings) as workspace:
        netlist = slow_netlist(short_shift_register, "after")
        design = write_design(workspace, *netlist, part, router.chip_databases)
        with pytest.raises(StepError, match="did not converge"):
            place(workspace, [*device_arguments(part, 1), *design], "artix7-100")
        return re.search("system potential.*", workspace.log_text())[0]


@needs_routers
def test_a_placement_does_not_depend_on_the_pace_of_threads(tmp_path):
    slow_sines = build_saboteur(tmp_path, "slow_sines")
    assert first_step_of_placing(tmp_path, slow_sines) == first_step_of_placing(tmp_path)


@needs_routers
@pytest.mark.full
def test_a_long_shift_register_routes_on_the_larger_part_in_the_sandbox():
    netlist = slow_netlist(long_shift_register, "after")
    assert clock_of(*netlist, "artix7-200", sandboxed=True) < 200


@needs_routers
@pytest.mark.full
def test_the_search_gives_the_same_routed_clock_again(tmp_path, monkeypatch):
    result = measure(TINY_TREE, set="saber", target="artix7-100", by_module=False)
    timing, area = result.timing, result.area
    (attempts,) = timing.attempts_by_seed
    assert timing.fmax_mhz == max(each.fmax_mhz or 0 for each in attempts) >= timing.requested_mhz
    path = timing.critical_path
    assert 1000 / (path.logic_ns + path.routing_ns) == pytest.approx(timing.fmax_mhz, rel=0.02)
    assert area.lut_sites / 8 <= area.slices <= area.lut_sites + area.ff

    monkeypatch.setenv("PQHW_STAGE_CACHE", str(tmp_path))
    assert measure(TINY_TREE, set="saber", target="artix7-100", by_module=False) == result


@needs_routers
@pytest.mark.full
def test_the_native_ecp5_router_runs_from_its_folder_and_ranks_apart(monkeypatch):
    monkeypatch.setenv("PQHW_NEXTPNR", "debian")
    result = measure(TINY_TREE, set="saber", target="ecp5-25", by_module=False).model_dump()
    assert result["timing"]["fmax_mhz"] > 50
    assert other_router_of(result) == "native nextpnr"
    assert caution_of(result) == "core routed by a native nextpnr"
