"""Synthesis and routing, and the traps that `docs/measuring.md` lists."""

import re

import pytest

from pqhw_catalog.area import Resources
from pqhw_flow.backends.ecp5.spread import keep_rows_free
from pqhw_flow.backends.ecp5.synthesis import CELLS as ECP5
from pqhw_flow.backends.xilinx.synthesis import CELLS as XILINX
from pqhw_flow.errors import StepError
from pqhw_flow.local import LocalFlow
from pqhw_flow.nextpnr import static_placer
from pqhw_flow.nextpnr.errors import routing_error
from pqhw_flow.settings import FlowSettings
from pqhw_flow.yosys.cells import count_resources
from tests.support.flow import TINY_TREE, attempt, edited_tree, measure, with_routing_flag

SMALL = {"set": "saber", "target": "ecp5-25"}


@pytest.fixture(scope="module")
def routed():
    return measure(TINY_TREE, **SMALL, seeds=2)


def logs(result):
    flow = LocalFlow(FlowSettings())
    return [flow.log(key) for key in result.fingerprints.runs]


@pytest.mark.parametrize(
    ("family", "cells", "expected"),
    [
        ("ecp5", {"LUT4": 1, "CCU2C": 10, "TRELLIS_DPR16X4": 100, "PFUMX": 7}, (621, 0, 0, 0)),
        ("ecp5", {"TRELLIS_FF": 3, "DP16KD": 2, "MULT18X18D": 1}, (0, 3, 2, 1)),
        ("xc7", {"LUT1": 1, "INV": 2, "SRLC32E": 4, "RAM64M": 2, "CARRY4": 9}, (15, 0, 0, 0)),
        (
            "xcup",
            {"FDRE": 1, "FDSE": 1, "RAMB18E2": 3, "RAMB36E2": 1, "DSP48E2": 2},
            (0, 2, 2.5, 2),
        ),
    ],
)
def test_cells_are_counted_by_what_they_occupy(family, cells, expected):
    assert count_resources(ECP5 if family == "ecp5" else XILINX, cells) == Resources(
        **dict(zip(Resources.model_fields, expected, strict=True))
    )


def test_a_cell_with_no_rule_is_an_error_and_not_zero():
    with pytest.raises(StepError, match="IDDR"):
        count_resources(XILINX, {"LUT6": 1, "IDDR": 1})


def test_the_clock_is_the_routed_one_and_not_the_placer_s_estimate(routed):
    for mhz, log in zip(routed.timing.fmax_by_seed_mhz, logs(routed)[-2:], strict=True):
        estimate, final = map(float, re.findall(r"Max frequency for clock .*: ([\d.]+) MHz", log))
        assert mhz == pytest.approx(final, abs=0.006)
        assert abs(mhz - estimate) > 0.01
        assert "--speed 8 --freq 200 --timing-allow-fail" in log


@pytest.mark.full
def test_a_design_chooses_its_placer(routed, tmp_path):
    tree = with_routing_flag(tmp_path, "--placer=static")
    assert "Running Static placer" in logs(measure(tree, **SMALL))[-1]
    assert "Running Static placer" not in logs(routed)[-1]


@pytest.mark.parametrize(
    ("limit", "value", "reason"),
    [
        ("MOST_ITERATIONS", 3, "did not converge in 3 iterations"),
        ("MOST_PERCENT_OF_LUTS", 0, "Over 0% of the LUTs are used"),
    ],
)
def test_a_static_placer_at_a_limit_gives_way(routed, tmp_path, monkeypatch, limit, value, reason):
    monkeypatch.setenv("PQHW_STAGE_CACHE", str(tmp_path / "stages"))
    monkeypatch.setattr(static_placer, limit, value)
    result = measure(with_routing_flag(tmp_path, "--placer=static"), **SMALL)
    given_up, afterwards = logs(result)[-1].split(reason)
    assert "Running Static placer" in given_up
    assert "Running Static placer" not in afterwards
    assert result.timing.fmax_mhz == routed.timing.fmax_by_seed_mhz[0]


@pytest.mark.parametrize(
    "target",
    ["ecp5-25", *(pytest.param(t, marks=pytest.mark.full) for t in ("ecp5-45", "ecp5-85"))],
)
def test_spreading_fills_a_third_of_the_part_and_adds_no_area(routed, tmp_path, target):
    spread = measure(with_routing_flag(tmp_path, "--spread"), set="saber", target=target)
    used, available = re.search(r"TRELLIS_COMB: +(\d+)/ *(\d+)", logs(spread)[-1]).groups()
    assert 0.33 < int(used) / int(available) < 0.4
    assert spread.area == routed.area
    assert spread.timing.fmax_mhz > 0


@pytest.mark.full
def test_the_luts_that_fill_free_rows_do_not_crowd_out_the_static_placer(tmp_path, monkeypatch):
    monkeypatch.setattr(static_placer, "MOST_PERCENT_OF_LUTS", 20)
    tree = with_routing_flag(tmp_path, "--placer=static", "--spread")
    log = logs(measure(tree, **SMALL))[-1]
    assert float(static_placer.PERCENT_OF_LUTS.search(log)[1]) > 20
    assert "default placer" not in log


def test_a_core_that_needs_the_rows_is_not_spread():
    module = {"cells": {str(number): {"type": "LUT4"} for number in range(12_000)}}
    assert not keep_rows_free(module, "25k")
    assert len(module["cells"]) == 12_000


def test_seeds_give_a_spread(routed):
    timing = routed.timing
    assert timing.seeds == 2
    assert timing.fmax_min_mhz < timing.fmax_mhz < timing.fmax_max_mhz


def test_the_critical_path_has_source_names_and_explains_the_clock(routed):
    path = routed.timing.critical_path
    assert re.fullmatch(r"u_[ab]\.\S+", path.start)
    assert path.end.startswith("acc_q[")
    assert 1000 / (path.logic_ns + path.routing_ns) == pytest.approx(
        routed.timing.fmax_min_mhz, rel=0.02
    )


def test_the_wrapper_is_routed_but_not_counted(routed):
    port_bits = (1 + 1 + 16 + 2 + 1 + 1 + 1, 13 + 4)
    placed = int(re.search(r"TRELLIS_FF:\s+(\d+)/", logs(routed)[-1])[1])
    assert placed >= routed.area.ff + sum(port_bits)
    assert re.search(r"TRELLIS_IO:\s+3/", logs(routed)[-1])


def test_a_slow_path_from_a_port_slows_the_clock(tmp_path, routed):
    slow = "assign busy_o = add_q ^ (s_axis_tdata % (s_axis_tdata[5:0] | 6'd1) == 16'd3);"
    tree = edited_tree(tmp_path, "tiny/tiny.sv", "assign busy_o = add_q;", slow)
    timing = measure(tree, **SMALL, by_module=False).timing
    assert timing.fmax_mhz < routed.timing.fmax_mhz / 2
    assert timing.critical_path.start.startswith("s_axis_tdata[")


@pytest.mark.parametrize("target", ["ecp5-25", "xc7"])
def test_a_gated_clock_is_refused_since_its_paths_would_go_untimed(tmp_path, target):
    gated = """logic gated;
      assign gated = !clk_i && add_q;
      always_ff @(posedge gated) term <= word_t'(a) * b;"""
    tree = edited_tree(tmp_path, "tiny/tiny.sv", "assign term = word_t'(a) * b;", gated)
    progress = attempt(tree, set="saber", target=target)
    assert (progress.failure.kind, progress.result) == ("compile", None)
    assert progress.failure.message.startswith("gated is used as a clock")


def test_area_by_module_names_every_instance(routed):
    modules = {each.instance: each for each in routed.modules}
    assert list(modules) == ["tiny", "tiny.u_a", "tiny.u_b"]
    assert (modules["tiny.u_b"].module, modules["tiny.u_b"].bram) == ("tiny_ram", 1)
    assert sum(each.lut for each in routed.modules) == pytest.approx(routed.area.lut, rel=0.3)


def test_dsp_blocks_are_used_only_when_allowed(routed):
    with_dsp = measure(TINY_TREE, **SMALL, until="synthesize", dsp=True, by_module=False)
    assert (routed.area.dsp, with_dsp.area.dsp) == (0, 1)
    assert with_dsp.area.total > with_dsp.area.lut + 536


@pytest.mark.parametrize("target", ["xc7", "xcup"])
def test_xilinx_targets_give_area_and_no_clock(target):
    result = measure(TINY_TREE, set="saber", target=target, by_module=False)
    mul = result.operations["mul"]
    assert (result.area.unit, result.timing, mul.at, mul.latency_us) == ("eSlice", None, None, None)
    assert mul.area_cycles == result.area.total * mul.cycles > 0
    assert 0 < result.area.lut_sites - result.area.lut < result.area.carry_bits


def test_a_design_too_large_for_the_part_keeps_cycles_and_area(tmp_path):
    hoard = """logic [15:0] hoard[65536], address_q, found_q;
      always_ff @(posedge clk_i) begin
        address_q <= address_q + s_axis_tdata;
        if (take) hoard[address_q] <= s_axis_tdata; else found_q <= hoard[address_q];
      end
      always @(posedge clk_i) if (rst_i) $display("a message takes no area");
      assign busy_o = add_q || ^found_q;"""
    tree = edited_tree(tmp_path, "tiny/tiny.sv", "assign busy_o = add_q;", hoard)
    progress = attempt(tree, **SMALL, by_module=False)
    assert progress.failure.kind == "does-not-fit"
    assert "65 BRAM of 56 (9 too many)" in progress.failure.message
    assert (progress.result.area.bram, progress.result.tools.nextpnr) == (65, None)
    assert len(progress.used) == 2


def test_only_a_placement_without_room_is_a_verdict():
    usage = "Info: \t        TRELLIS_COMB:   24300/  24288   100%\n"
    full = routing_error(usage + "ERROR: Unable to place cell 'x', no BELs remaining", "ecp5-25")
    assert full.failure.kind == "does-not-fit"
    assert "24,300 TRELLIS_COMB of 24,288 (12 too many)" in full.failure.message
    assert routing_error("ERROR: out of memory", "ecp5-25").failure.kind == "tool"


def test_what_only_yosys_refuses_is_reported_with_its_place(tmp_path):
    drawn = "assign busy_o = add_q && $urandom_range(2, 1) != 0;"
    tree = edited_tree(tmp_path, "tiny/tiny.sv", "assign busy_o = add_q;", drawn)
    failure = attempt(tree, set="saber", target="xc7").failure
    assert failure.kind == "compile"
    assert re.search(r"tiny/tiny.sv:\d+:\d+: error: ", failure.message)
