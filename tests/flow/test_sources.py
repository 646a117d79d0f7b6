"""Ordinary RTL is accepted, and every tool gets the same text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pqhw_catalog.literals import parameter_value
from pqhw_catalog.rtl_text import for_synthesis, scan
from pqhw_flow.errors import StepError
from pqhw_flow.frontend.rewrites import in_common_form
from pqhw_flow.frontend.words import parse, render
from pqhw_flow.yosys.ports import Port, read_ports
from tests.support.circuits import checked, outputs, prepared


def module(body, header=""):
    return f"module t {header}(input [3:0] a, output [7:0] y);\n{body}\nendmodule\n"


def test_macros_includes_and_patterns():
    files = {
        "My Core (v1.2)/a_first.v": "`define EARLIER(x) (x + /* two\nlines */ \\\n 1) // one\n",
        "My Core (v1.2)/top.v": '`include "w.vh"\n`include "w.vh"\n`include `OTHER\n'
        + module(
            '`include "../lib/part.v"\n'
            '`ifdef VERILATOR\n`include "nowhere.vh"\n'
            "`elsif SYNTHESIS\nassign y = `EARLIER(`W) + `GIVEN + `FAR + Part + p::Last + `ALL;\n"
            '`endif\n// synthesis translate_off\ninitial $system("x");\n// synthesis translate_on'
        ),
        "My Core (v1.2)/w.vh": "`ifndef W\n`define W 2\n`endif\n",
        "My Core (v1.2)/tb.v": 'module tb; initial $dumpfile("x"); missing u (); endmodule',
        "lib/part.v": "localparam Part = 16;",
        "lib/global.vh": "`define ALL 64\n",
        "lib/last.sv": "package p; localparam Last = 32; endpackage",
        "inc/far.vh": "`define FAR 8\n",
    }
    sources = ["My Core (v1.2)/*.v", "lib/**/*.sv", "lib/global.vh"]
    defines = {"GIVEN": 4, "OTHER": '"far.vh"'}
    assert outputs(files, sources, defines=defines, include_dirs=("inc",)) == [127]


def test_habits_of_verilog_2005():
    text = """`timescale 1ns / 1ps
        module inner(bit, do, ); input [3:0] bit; output reg [7:0] do; wire #(1, 2) w = late;
          always @(w) (* parallel_case *) case (1'b1)
            bit[0]: do = #1 1; bit[1]: #2 do = 2; default: do = {4'd0, bit};
          endcase
          wire late = 0;
          specify (bit => do) = 1; endspecify
        endmodule"""
    files = {"d/inner.v": text, "d/t.v": module("inner u (.bit(a), .do(y), );")}
    assert outputs(files, inputs=[{"a": 3}, {"a": 2}, {"a": 12}]) == [1, 2, 12]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk", "shift_jis"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_any_encoding_keeps_the_lines(encoding, line_end):
    text = module("/* 表\n*/ // 表\n`UNKNOWN").replace("\n", line_end)
    with pytest.raises(StepError, match=r"^d/t.v:4: the macro `UNKNOWN is not defined"):
        checked(text.encode(encoding))


ROM = "reg [7:0] m [0:1]; initial $readmemh({}, m); assign y = m[a[0]];"


@pytest.mark.parametrize("name", ['"C:/old/rom.mem"', "File", '{"r", "om", ".mem"}'])
def test_a_memory_file(name):
    text = module(ROM.format(name), '#(parameter File = "none") ')
    files = {"d/t.v": text, "d/rom.mem": "\ufeff// é\r\n@1 2a\r\n@0 07\r\n"}
    sources = list(files) if "{" in name else ["d/t.v"]
    parameters = {"File": '"rom.mem"'} if name == "File" else {}
    assert outputs(files, sources, [{"a": 0}, {"a": 1}], parameters=parameters) == [7, 42]


@pytest.mark.parametrize("quoting", ['"{}"', '{{"", "{}"}}'])
def test_a_memory_file_outside_the_design_is_not_read(tmp_path, quoting):
    (tmp_path / "rom.mem").write_text("1 2")
    with pytest.raises(StepError, match=r"d/t.v:2.*no-such-data-file") as refusal:
        checked(module(ROM.format(quoting.format(tmp_path / "rom.mem"))))
    assert refusal.value.failure.kind == "compile"


def test_a_missing_memory_file_is_named_and_an_empty_one_will_do():
    ram = """module ram #(parameter File = "") (input [3:0] a, output [7:0] y); reg [7:0] m [0:1];
        initial if (File != "") $readmemh(File, m); initial m[0] = 7; assign y = m[a[0]];
        endmodule"""
    files = {"d/ram.v": ram, "d/t.v": module('ram #("lost.hex") u (a, y);')}
    with pytest.raises(StepError, match=r'd/t.v:2: there is no file "lost.hex"'):
        checked(files)
    assert outputs(files | {"d/lost.hex": ""}, list(files), inputs=[{"a": 0}]) == [7]


def test_a_top_with_an_interface_port_is_told_what_to_do():
    text = """interface bus; logic v; modport in (input v); endinterface
        module t (bus.in b, output y); assign y = b.v; endmodule"""
    with pytest.raises(StepError, match=r"port 'b'\n.*a module with plain ports"):
        checked({"d/t.sv": text})


def test_an_illegal_select_in_an_unused_branch_is_explained():
    body = "localparam W = 0; reg [7:0] r; assign y = r;\n"
    body += "always @* if (W > 0) r = a[W-1:0]; else r = a;"
    with pytest.raises(StepError, match="a branch that constants rule out"):
        checked(module(body))


def test_a_process_may_report_errors():
    body = """logic [7:0] r; assign y = r;
        function automatic logic [7:0] twice(logic [3:0] v);
          if (v == 9) $warning("nine"); else return 2 * v;
          return 0;
        endfunction
        always_comb case (a)
          1: if (0) $fatal(1, "%d", a);else r = 5;
          2: begin assert (a[1]) else $error; r = twice(a); end
          default: begin r = 0; $error("other"); end
        endcase"""
    assert outputs({"d/t.sv": module(body)}, inputs=[{"a": 1}, {"a": 2}]) == [5, 4]
    with pytest.raises(StepError, match="too wide"):
        checked({"d/t.sv": module('if (1) $error("too wide");\nassign y = a;')})


def test_an_include_outside_the_design_is_refused(tmp_path):
    (tmp_path / "x.vh").write_text("assign y = 1;")
    with pytest.raises(StepError, match="not among the design's files"):
        checked(module("`include `NAME"), defines={"NAME": f'"{tmp_path}/x.vh"'})


REFUSED = {
    "a program": ('initial $system("x");', r"2: \$system is not allowed"),
    "a pasted name": ("`define J(a, b) a``b\ninitial `J($fo, pen)(0);", r"3: \$fopen is not"),
    "in a branch": ('`ifndef X\nimport "DPI-C" function void f();\n`endif', "3: DPI is not"),
    "C++": ("`systemc_header", "2: `systemc_header is not"),
    "between escaped names": ('wire \\a" ; initial $fopen(0); wire \\b" ;', r"2: \$fopen"),
    "after a number": ("initial #1ns$fopen(0);", r"2: \$fopen"),
    "a missing include": ('\n`include "x.vh"', '3: cannot find the included file "x.vh"'),
    "an open ifdef": ("`endif", "2:.*`endif"),
    "an open region": ("// pragma translate_off", "2: this translate_off has no translate_on"),
    "a second module": ("endmodule\nmodule t;", "3: t is defined here, and differently at d/t.v:1"),
    "a second declaration": ("wire w; wire w;", "2:14: .*redefinition of 'w'"),
    "NUL": ("\0", " it is not text"),
    "a wait": ("reg r;\nalways @(posedge a[0]) begin r <= 1; @(posedge a[0]) r <= 0; end", "3:"),
}


@pytest.mark.parametrize(("body", "words"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_names_the_users_line(body, words):
    with pytest.raises(StepError, match=f"d/t.v:{words}") as refusal:
        checked(module(body))
    assert refusal.value.failure.kind == "compile"


def test_an_error_in_a_header_names_the_header():
    files = {"d/t.v": module('`include "h.vh"'), "d/h.vh": "/*\n\n\n\n\n*/\nassign y = nothing;"}
    with pytest.raises(StepError, match=r"d/h.vh:7:12: .*nothing"):
        checked(files, ["d/t.v"])


def test_a_late_file_of_macros_and_a_translate_off_that_a_macro_decides():
    def switch(state):
        return f"`ifdef HIDE\n// synthesis translate_{state}\n`endif\n"

    files = {"d/a.v": module(f"assign y = `ONE\n{switch('off')} + 2\n{switch('on')};")}
    files["d/z.v"] = "`define ONE 1"
    assert outputs(files) == [3]
    assert outputs(files, defines={"HIDE": 1}) == [1]


CLOCKED = {
    "a reset in a loop": (
        "for (i = 0; i < 2; i = i + 1) begin if (rst) r[i] <= 0; else begin r[i] <= a; end end",
        "if (rst) for (i = 0; i < 2; i = i + 1) r[i] <= 0;"
        " else for (i = 0; i < 2; i = i + 1) begin r[i] <= a; end",
    ),
    "a value that is not read again": (
        "if (a) begin r[1] = r[0]; r[0] = a; end else r[0] <= r[0] + 1;",
        "if (a) begin r[1] <= r[0]; r[0] <= a; end else r[0] <= r[0] + 1;",
    ),
    "one that is": ("begin if (a) r[0] = a; r[1] <= r[0]; end",) * 2,
    "one that a loop reads": ("repeat (2) begin r[1] <= r[0]; r[0] = a; end",) * 2,
}


@pytest.mark.parametrize(("written", "read"), CLOCKED.values(), ids=CLOCKED)
def test_a_clocked_block_is_rewritten_only_into_its_equal(written, read):
    start = "always @(posedge clk or posedge rst)"
    words = in_common_form(parse(f"{start} {written}"))
    assert [word.text for word in words] == [word.text for word in parse(f"{start} {read}")]


def test_string_wide_and_negative_parameters():
    header = '#(parameter Mode = "", parameter [71:0] Wide = 0, Sized = 0, parameter Less = 0) '
    text = module('assign y = {Mode == "a b;#", Wide[70], Sized[40], Less < 0};', header)
    given = {"Mode": "a b;#", "Wide": hex(2**70), "Sized": "48'h100_0000_0000", "Less": "-3"}
    parameters = {name: parameter_value(value) for name, value in given.items()}
    assert outputs(text, parameters=parameters) == [15]


def test_ports_follow_the_parameters():
    text = "module t #(parameter W = 1) (output [W-1:0] y, input b, inout a); endmodule"
    with prepared(text, parameters={"W": 5}) as arguments:
        ports = read_ports(*arguments)
    assert ports == [Port("y", "output", 5), Port("b", "input", 1), Port("a", "inout", 1)]


def test_xilinx_primitives_behave_as_their_models():
    adder = "CARRY4 c (.CI(1'b0), .CYINIT(1'b1), .DI(a), .S(a), .O(y[3:0]), .CO());"
    table = "LUT2 #(.INIT(4'h6)) x (.I0(a[0]), .I1(a[1]), .O(y[4])); assign y[7:5] = 0;"
    assert outputs(module(adder + table), inputs=[{"a": 3}, {"a": 5}]) == [4, 22]


PIECES = ["a", "\\e ", " ", "\n", "\n\n\n\n\n", "/* c\n*/", "// c\n", '"s//"', "8'h F", ";"]


@given(st.lists(st.sampled_from(PIECES)).map(" ".join))
def test_every_word_keeps_its_line(text):
    code = [(token.text, token.line) for token in scan(text) if token.kind != "comment"]
    plain = "".join(token.space + token.text for token in for_synthesis("f", text))
    assert [(word.text, word.line) for word in parse(render(parse(plain, "f")))] == code
