"""The ASIC targets: Debian's osu018 library, and an operator's own."""

import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pqhw_catalog.cell_libraries import named_libraries
from pqhw_catalog.choices import ConfigError
from pqhw_flow.backends.asic.circuit import library_cells, memory_bits, stand_ins
from pqhw_flow.backends.asic.liberty_files import LIBERTY, copy_liberty
from pqhw_flow.backends.asic.library import Table, read_library
from pqhw_flow.backends.asic.syntax import LibertyError
from pqhw_flow.backends.asic.timing import slowest_path
from pqhw_flow.errors import StepError
from pqhw_flow.recipes import compute_toolchain
from pqhw_flow.settings import FlowSettings
from pqhw_flow.tools import find_tools
from tests.support.flow import TINY_TREE, measure, pqhw

TINY = ("run", "tiny", "--rtl", TINY_TREE, "--set", "saber", "--json")


def timing(pin, kind, *names, base):
    """Each table is base + 100 x load, whatever the slew."""
    rows = f'values ("{base}, {base + 100}", "{base}, {base + 100}");'
    tables = "".join(f"{name} (t) {{ {rows} }}" for name in names)
    return f'timing () {{ related_pin : "{pin}"; timing_type : {kind}; {tables} }}'


def delays(pin, base, kind="combinational"):
    names = ("cell_rise", "cell_fall", "rise_transition", "fall_transition")
    return timing(pin, kind, *names, base=base)


def pin_in(name, more=""):
    return f"pin ({name}) {{ direction : input; capacitance : 0.01; {more} }}"


SETUP = timing("CK", "setup_rising", "rise_constraint", "fall_constraint", base=7)
SMALL_LIBRARY = f"""
library (small) {{ /* In picoseconds. */ time_unit : "1ps"; capacitive_load_unit (1, pf);
  lu_table_template (t) {{
    variable_1 : input_net_transition; variable_2 : total_output_net_capacitance;
    index_1 ("0, 1"); index_2 ("0, 1");
  }}
  cell (NAND) {{ area : 4; {pin_in("A")} {pin_in("B")}
    pin (Y) {{ direction : output; function : "!(A B)"; {delays("A", 20)} {delays("B", 30)} }} }}
  cell (BUF) {{ area : 3; {pin_in("A")}
    pin (Y) {{ direction : output; function : "A"; {delays("A", 10)} }} }}
  cell (FF) {{ area : 16; ff (IQ, IQN) {{ clocked_on : "CK"; }} {pin_in("CK")} {pin_in("D", SETUP)}
    pin (Q) {{ direction : output; function : "IQ"; {delays("CK", 50, "rising_edge")} }} }}
}}
"""


def module_of(**cells):
    ports = {"clk_i": ("input", 1), "a": ("input", 2), "y": ("output", 9)}
    return {
        "ports": {name: {"direction": way, "bits": [net]} for name, (way, net) in ports.items()},
        "cells": cells,
    }


def cell(kind, **nets):
    return {"type": kind, "connections": {pin: [net] for pin, net in nets.items()}}


def memory(*, clocked):
    numbers = {"SIZE": 2, "WIDTH": 1, "ABITS": 1, "RD_CLK_ENABLE": int(clocked)}
    parameters = {name: f"{value:b}" for name, value in numbers.items()}
    wiring = cell("$mem_v2", RD_CLK=1 if clocked else "x", WR_CLK=1, RD_ADDR=2, RD_DATA=9)
    return wiring | {"parameters": parameters | {"MEMID": "\\m", "RD_WIDE_CONTINUATION": "0"}}


def period(module):
    library = read_library(SMALL_LIBRARY)
    return slowest_path([*library_cells(module, library), *stand_ins(module, library)]).period


def test_a_path_is_the_register_the_gates_and_the_setup_under_their_loads():
    gates = module_of(one=cell("NAND", A=2, B=2, Y=3), two=cell("NAND", A=3, B="1", Y=9))
    assert period(gates) == pytest.approx((50 + 2) + (30 + 1) + (20 + 1) + 7)


def test_a_memory_cuts_a_path_only_if_its_read_has_a_clock():
    assert period(module_of(m=memory(clocked=True))) == pytest.approx((50 + 1) + 7)
    assert period(module_of(m=memory(clocked=False))) == pytest.approx((50 + 1) + (10 + 1) + 7)
    assert memory_bits(module_of(m=memory(clocked=True))) == 2


def test_a_write_enable_is_one_load_however_wide_the_word():
    wide = memory(clocked=True)
    wide["connections"]["WR_EN"] = [2] * 128
    assert period(module_of(m=wide)) == pytest.approx((50 + 2) + 7)


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"x": cell("$_DLATCH_P_", D=2, E=2, Q=9)}, "has no area"),
        ({"x": cell("FF", CK=2, D=2, Q=9)}, "rising edge of clk_i"),
        ({"x": cell("NAND", A=2, B=9, Y=9)}, "a loop"),
    ],
)
def test_what_cannot_be_measured_is_an_error(cells, words):
    with pytest.raises(StepError, match=words):
        period(module_of(**cells))


@given(st.floats(0, 9), st.floats(0, 9))
def test_a_table_of_a_plane_gives_that_plane_also_beyond_its_edges(slew, load):
    slews, loads = [1, 2, 4], [1, 3]
    table = Table(slews, loads, [[2 * s + 5 * c for c in loads] for s in slews])
    assert table.at(slew, load) == pytest.approx(2 * slew + 5 * load, abs=1e-9)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("module top; endmodule", "whole `library` group"),
        (SMALL_LIBRARY[:900], "whole `library` group"),
        (SMALL_LIBRARY.replace("!(A B)", "A B"), "no two-input NAND"),
        (SMALL_LIBRARY.replace("area : 4", "area : four"), "malformed"),
    ],
    ids=["verilog", "cut", "no-nand", "area"],
)
def test_a_bad_library_is_named_for_its_fault(text, words):
    with pytest.raises(LibertyError, match=words):
        read_library(text)


def test_the_names_of_an_operators_libraries(monkeypatch):
    monkeypatch.setenv("PQHW_LIBERTY", "SKY130 = /a/tt.lib, /b/Nangate_45.lib.gz,asic-x=/c,")
    assert list(named_libraries()) == ["asic-sky130", "asic-nangate-45", "asic-x"]
    for wrong in ("=/a.lib", "a=", "a=/x,a=/y", "osu018=/x"):
        monkeypatch.setenv("PQHW_LIBERTY", wrong)
        with pytest.raises(ConfigError, match="NAME=FILE"):
            named_libraries()


def test_the_figures_of_osu018():
    result = measure(TINY_TREE, set="saber", target="asic", verify_netlist=True)
    area, clock, mul = result.area, result.timing, result.operations["mul"]
    assert (result.config.target, result.verification.netlist) == ("asic-osu018", "asic")
    assert (area.unit, area.lut, area.bram, area.dsp) == ("GE", None, None, None)
    assert area.memory_bits == 256 * (4 + 13)
    assert area.total == round(area.um2 / 24)  # NAND2X1
    assert area.um2 > 96 * area.ff > 0  # DFFPOSX1
    assert clock.pre_layout
    assert clock.critical_path.end.startswith("acc_q")
    assert mul.at == pytest.approx(area.total * mul.cycles / clock.fmax_mhz / 1000)


def test_an_operators_library_is_measured_by_its_content(tmp_path):
    copy_liberty("asic-osu018", tmp_path)
    text, file = (tmp_path / LIBERTY).read_text(), tmp_path / "own.lib.gz"
    results = []
    for library in (text, text.replace("area : 96", "area : 120")):
        file.write_bytes(gzip.compress(library.encode()))
        done = pqhw(*TINY, "--target", "asic-own", env={"PQHW_LIBERTY": str(file)})
        assert done.returncode == 0, done.stderr
        results.append(json.loads(done.stdout)["area"])
    assert results[1]["um2"] > results[0]["um2"] + 20 * results[0]["ff"]
    assert results[0]["library"] == "osu018_stdcells 86f79b20" != results[1]["library"]


def test_another_library_leaves_every_recipe_as_it_is(tmp_path, monkeypatch):
    tools = find_tools(FlowSettings())
    before = compute_toolchain(tools).recipes
    (tmp_path / "small.lib").write_text(SMALL_LIBRARY)
    monkeypatch.setenv("PQHW_LIBERTY", str(tmp_path / "small.lib"))
    assert before.items() < compute_toolchain(tools).recipes.items()


def test_a_library_that_is_replaced_while_a_worker_runs_gets_a_new_recipe(tmp_path, monkeypatch):
    tools, file = find_tools(FlowSettings()), tmp_path / "small.lib"
    monkeypatch.setenv("PQHW_LIBERTY", str(file))
    recipes = []
    for text in (SMALL_LIBRARY, SMALL_LIBRARY.swapcase(), SMALL_LIBRARY):
        file.write_text(text)
        recipes.append(compute_toolchain(tools).recipes["synthesize:asic-small"])
    assert recipes[0] == recipes[2] != recipes[1]


def test_a_service_does_not_start_with_a_file_that_is_no_library(tmp_path):
    (file := tmp_path / "empty.lib").touch()
    done = pqhw("up", "--data", tmp_path / "data", env={"PQHW_LIBERTY": str(file)})
    assert done.returncode == 3
    assert "is no usable Liberty file" in " ".join(done.stderr.split())
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "setting", "status", "words"),
    [
        (("--target", "asic-sky130"), "", 2, "asic-osu018"),
        (("--target", "asic", "--until", "route"), "", 2, "before layout"),
        (("--target", "asic-gone"), "gone=/no/such.lib", 3, "/no/such.lib, which cannot be read"),
    ],
)
def test_bad_requests(arguments, setting, status, words):
    done = pqhw(*TINY, *arguments, env={"PQHW_LIBERTY": setting})
    assert done.returncode == status
    assert words in " ".join(done.stderr.split())
