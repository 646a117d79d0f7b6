"""`pqhw synth` and `pqhw init`."""

import json
import re
from importlib.resources import files

import pytest

from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.requests import Circuit
from pqhw_cli.new_design.outline import guess_adapter, outline
from pqhw_flow.yosys.ports import Port
from tests.support import own_rtl_page as page
from tests.support.flow import CHECKOUT, measure, pqhw
from tests.support.own_rtl import TERM, tree_without_model

EXAMPLES = CHECKOUT / "examples/cores"


@pytest.fixture
def term(tmp_path):
    (tmp_path / "term.v").write_text(TERM)
    return tmp_path / "term.v"


def test_synth_takes_macros_includes_and_parameters(tmp_path):
    (tmp_path / "my headers").mkdir()
    (tmp_path / "my headers/sizes.vh").write_text("`define TOTAL (W + `EXTRA)\n")
    source = tmp_path / "Shift.v"
    source.write_text(
        '`include "sizes.vh"\n'
        "module Shift #(parameter W = 2) (input tick, d, output reg [`TOTAL-1:0] q);\n"
        "  always @(posedge tick) q <= {q, d};\n"
        "endmodule\n"
    )
    options = ("-I", tmp_path / "my headers", "-D", "EXTRA=3", "-G", "W=7", "--target", "asic")
    done = pqhw("synth", source, "--top", "Shift", *options, "--json")
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    assert (result["verified"], result["operations"], result["area"]["ff"]) == (False, {}, 10)
    assert (result["caution"], result["config"]["params"]) == ("not verified", {"W": 7})
    assert result["clock_note"] == "Its clock is the port tick."
    text = pqhw("synth", source, "--top", "Shift", *options).stdout
    assert re.search(r"(?s)^Shift W=7 on asic.*\nnot verified.*\narea .*\nclock .*\npath ", text)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--top", "term", "--yosys-flag", "-x;y"), "'-x;y' is not a flag of ecp5; choose -now"),
        (("--top", "term", "--routing-flag=--run=x"), "of ecp5; choose --placer=static"),
        (("--top", "a;b"), "--top: 'a;b' must be a SystemVerilog name"),
        (("--top", "term", "-G", "W"), "-G takes NAME=VALUE"),
        (("--top", "term", "--clock", "clk"), "term has no input clk; choose ck, a or b"),
        (("--top", "term", "--until", "simulate"), "cannot be simulated"),
    ],
)
def test_synth_refuses_bad_usage(term, options, message):
    done = pqhw("synth", term, *options)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_synth_refuses_a_parameter_that_the_module_lacks(term):
    done = pqhw("synth", term, "--top", "term", "-G", "WIDTH=4")
    assert (done.returncode, done.stdout) == (1, "")
    assert "term has no parameter WIDTH; choose W" in done.stderr


def test_the_outline_of_the_manual_passes_once_filled_in(tmp_path, monkeypatch):
    page.enter(tmp_path, monkeypatch)
    init = next(each for each in page.commands() if each[0] == "init")
    done = pqhw(*init)
    assert "pqhw run mymul --set ntruhps2048509 --rtl mycores" in done.stdout, done.stderr
    page.fill_in(tmp_path / "mycores/mymul/mymul_on_bus.sv", *page.blocks("systemverilog"))
    again = pqhw(*init)
    assert (again.returncode, "design.toml exists" in again.stderr) == (2, True)
    result = measure("mycores", design="mymul", until="simulate")
    assert result.operations["mul"].cycles == page.MYMUL_CYCLES

    (without_model,) = (each for each in page.blocks("toml") if each.startswith("title"))
    (tmp_path / "mycores/mymul/design.toml").write_text(without_model)
    assert load_catalog(tmp_path / "mycores").designs["mymul"].model is None


@pytest.mark.full
def test_the_outline_for_streams_passes_once_filled_in(tmp_path):
    core = (EXAMPLES / "streammul/streammul.v", "--top", "streammul")
    done = pqhw("init", tmp_path, *core, "--model", "ring-mul", "--set", "saber")
    assert "the stream adapter" in done.stdout, done.stderr
    top = tmp_path / "streammul/streammul_on_bus.sv"
    top.write_text(top.read_text().replace(".Commands(0)", ".Commands(1)"))
    statements = """
        assign inputs = 2;
        assign outputs = 1;
        assign output_bytes = 512;
        assign core_in_data = command ? 13'd1 : in_data[12:0];
        assign result = 16'(core_out_data);"""
    page.fill_in(top, statements)
    assert measure(tmp_path, design="streammul", set="saber", until="simulate").verified


def test_the_example_of_the_stream_adapter():
    result = measure(EXAMPLES, design="streammul", set="saber", until="simulate")
    assert result.operations["mul"].cycles == 1 + 2 * 256 + 256 * 257


def test_init_without_a_model_gives_a_design_to_measure(term, tmp_path):
    done = pqhw("init", tmp_path / "tree", term, "--top", "term", "-G", "W=5")
    assert "pqhw run term" in done.stdout, done.stderr
    result = measure(tmp_path / "tree", design="term", target="asic")
    assert (result.verified, result.area.ff) == (False, 5)


def test_the_examples_have_the_adapters_that_init_writes():
    shipped = (files("pqhw_cli.new_design") / "adapter").iterdir()
    examples = (EXAMPLES / "adapter").iterdir()
    assert {f.name: f.read_text() for f in shipped} == {f.name: f.read_text() for f in examples}


@pytest.mark.parametrize(
    ("name", "driver"),
    [
        *((name, "clk_i;") for name in ("clk", "CLK_I", "aclk", "i_clock")),
        *((name, "rst_i;") for name in ("rst", "reset", "rst_i", "areset", "i_rst")),
        *((name, "!rst_i;") for name in ("rst_n", "rst_ni", "aresetn", "nreset", "RSTN")),
        *((name, "'0;") for name in ("clk_en", "first", "burst")),
        ("start_i", "start;"),
    ],
)
def test_the_outline_guesses_from_a_name(name, driver):
    ports = [Port(name=name, direction="input", width=1)]
    core = Circuit(top="core", sources=(), parameters={})
    text = outline("top", core, ports, guess_adapter(ports), beat_bytes=2)
    assert f"assign core_{name} = {driver}" in text


@pytest.mark.parametrize(
    ("inputs", "outputs", "adapter"),
    [
        ("src_ready dst_ready", "src_read dst_write", "stream"),
        ("fifo_empty fifo_full", "pop push", "stream"),
        ("start valid_i ready_i", "valid_o ready_o", "stream"),
        ("start din_valid", "done", "memory"),
        ("go write", "ready", "memory"),
    ],
)
def test_the_adapter_is_guessed_from_the_ports(inputs, outputs, adapter):
    ports = [Port(name=name, direction="input", width=1) for name in inputs.split()]
    ports += [Port(name=name, direction="output", width=1) for name in outputs.split()]
    assert guess_adapter(ports) == adapter


def test_all_missing_ports_are_listed_above_the_warnings(tmp_path):
    keys = 'model = "ring-mul"\nschemes = ["saber"]\nunits = ["mac"]\nmax_cycles = 10'
    rtl = TERM.replace("a * b", "a * b + 20'd1")
    done = pqhw(
        "run", "bare", "--set", "saber", "--rtl", tree_without_model(tmp_path, rtl, keys=keys)
    )
    assert done.returncode == 1
    error, warnings = done.stderr.split("%Warning", 1)
    assert all(port in error for port in ("clk_i", "s_axis_tuser", "m_axis_tkeep", "busy_o"))
    assert "which the harness cannot drive" in error
    assert "needs the" not in warnings
