"""Faulty RTL is a verdict that names the signal, and RTL that only looks faulty passes."""

import pytest

from pqhw_flow.errors import StepError
from pqhw_flow.yosys.faults import check_circuit
from tests.support.circuits import checked, outputs, prepared


def module(body):
    inner = "module inner(input i, j,\noutput o); assign o = i & j; endmodule"
    return f"module t(input clk, input [3:0] a, output [3:0] y);\n{body}\nendmodule\n{inner}\n"


FAULTS = {
    "two blocks": (
        "reg [3:0] r; assign y = r;\nalways @(posedge clk) r <= a;\nalways @(posedge clk) r <= 0;",
        "3: r has more than one driver: also at d/t.v:4",
    ),
    "a constant and a signal": (
        "wire [3:0] w; assign w = a; assign w[2] = 0; assign y = w;",
        r"2: w\[2\] has more than one driver",
    ),
    "a driven input": ("assign a = 0; assign y = a;", "1.*\\ba\\b"),
    "an undriven net": ("\nwire [3:0] w; assign y = w & a;", "3: w is used, but nothing drives"),
    "an unassigned variable": ("reg [3:0] r; assign y = r + a;", "2: r is used, but nothing"),
    "half an output": ("assign y[1:0] = a;", r"1: y\[3:2\] is used, but nothing drives it"),
    "an open port": ("inner u (.i(a[0]), .o(y[0])); assign y[3:1] = 0;", "4: u.j is used, but"),
    "a latch": ("reg [3:0] r; assign y = r;\nalways @* if (clk) r = a;", "3: r is a latch"),
    "a hidden latch": ("logic [3:0] r; assign y = r;\nalways_comb if (clk) r = a;", "3: r is a l"),
    "full_case": (
        "reg r; assign y = r; always @* (* full_case *) case (a) 0: r = 1; 1: r = 0; endcase",
        "2: r is a latch",
    ),
    "a loop": ("wire [3:0] w = (w + 1) & a; assign y = w;", r"\d: a combinational loop .* [wy]"),
    "a test for x": ("wire w = a !== 4'bx; assign y = w;", "2: w comes from a comparison with x"),
    "an empty memory": ("reg [3:0] m [0:15]; assign y = m[a];", "2: m is (read|used), but"),
}


@pytest.mark.parametrize(("body", "words"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_named(body, words):
    with pytest.raises(StepError, match=f"d/t.v:{words}") as refusal:
        checked(module(body))
    assert refusal.value.failure.kind == "compile"


def test_what_only_looks_faulty_passes_without_a_doubt():
    body = """
        integer i; reg [3:0] r, s, v, left_over, m [0:15], p, q; wire [7:0] half; wire open;
        always @(posedge clk) for (i = 0; i < 2; i = i + 1) r[i] <= a[i];
        always @(posedge clk) for (i = 2; i < 4; i = i + 1) r[i] <= a[i];
        always @(posedge clk) if (a[0]) begin v = r + 1; s <= v; end else s <= 0;
        always @(posedge clk) begin if (a[1]) m[r] <= a; p <= m[r]; end
        always @(posedge clk) begin if (a[2]) m[s] <= a; q <= m[s]; end
        always @* if (a[0]) left_over = a;
        assign half[3:0] = a;
        wire [7:0] sum = half + 8'd3;
        wire [3:0] chain = {chain[2:0] ^ a[2:0], a[3]};
        wire [3:0] any = 4'bxx01;
        assign y = p ^ q ^ sum[3:0] ^ chain ^ (open & 1'b0) ^ (a[0] ? any : a);"""
    assert checked(module(body)) == ()


def test_every_output_of_a_core_counts_as_used():
    with prepared(module("inner u (.i(a[0]), .o()); assign y = a;")) as arguments:
        assert check_circuit(*arguments) == ()
        with pytest.raises(StepError, match=r"u\.j is used, but nothing drives it"):
            check_circuit(*arguments, core="u")


def test_a_latch_that_is_always_open_is_a_wire():
    body = """reg [3:0] r; assign y = r;
        always @* if (a[1:0] == 0) r = 5; else if (a[1:0] == 1) r = 6; else if (a[1]) r = a;"""
    assert outputs(module(body), inputs=[{"a": 0}, {"a": 1}, {"a": 14}]) == [5, 6, 14]


def test_where_latches_are_allowed_only_a_loop_that_none_can_close_is_a_fault():
    counter = """reg [3:0] first, second; assign y = second;
        always @* if (clk) first = second + a;
        always @* if (%s) second = first;"""
    assert checked(module(counter % "!clk"), latches=True) == ()
    always_open = (counter % "1").replace("if (clk)", "if (a[0] || !a[0])")
    with pytest.raises(StepError, match="a combinational loop"):
        checked(module(always_open), latches=True)


def test_a_fault_behind_many_dividers_is_found_without_building_them():
    body = """wire [31:0] open; reg [31:0] sum; assign y = sum;
        always @* begin sum = open; for (int i = 3; i < 300; i++) sum = {sum, a} % i; end"""
    with pytest.raises(StepError, match=r"2: open.* is used, but nothing drives it"):
        checked(module(body))


def test_a_fault_names_each_module_that_a_generate_could_have_chosen():
    body = "if (0) inner u (a[0], a[1], y[0]); else other u (a[0], y[0]); assign y[3:1] = 0;"
    other = "module other(input i, output o); wire j; assign o = i & j; endmodule"
    with pytest.raises(StepError, match=r"d/t.v:4 or d/t.v:6: \w+\.u\.j is used"):
        checked(module(body) + other)


def test_a_tri_state_bus_is_a_multiplexer():
    text = module("wire [3:0] b; drive u (a[0], 4'd9, b), v (!a[0], a, b); assign y = b + 1;")
    text += (
        "module drive(input e, input [3:0] d, output [3:0] o); assign o = e ? d : 4'bz; endmodule"
    )
    assert outputs(text, inputs=[{"a": 1}, {"a": 6}]) == [10, 7]


DOUBTS = {
    "a race": (
        "reg [3:0] r, s; assign y = s;\nalways @(posedge clk) r = a; always @(posedge clk) s <= r;",
        "d/t.v:3: r is assigned with = at a clock edge, and read elsewhere",
    ),
    "an assertion": (
        "reg r; assign y = r; always @(posedge clk) begin r <= 0; assert (a) else r <= 1; end",
        "d/t.v:2: this assertion assigns a signal, and synthesis leaves it out",
    ),
}


@pytest.mark.parametrize(("body", "doubt"), DOUBTS.values(), ids=DOUBTS)
def test_a_doubt_is_named(body, doubt):
    assert checked(module(body)) == (doubt,)
