"""The harness counts rightly, and catches each way in which a core can be wrong."""

import pytest

from pqhw_catalog.catalog import bundled_tree
from tests.support.flow import TINY_TREE, attempt, edited_tree, measure, tiny_cycles

CORE = "tiny/tiny.sv"
BUSY = "assign busy_o = add_q;"


def broken(folder, old, new):
    progress = attempt(edited_tree(folder, CORE, old, new), set="saber", target="xc7")
    assert (progress.stage, progress.result) == ("simulate", None)
    assert "Reproduce with: pqhw run tiny --set saber -p pause=1" in progress.failure.message
    return progress.failure


def test_cycles_run_from_the_first_input_to_the_last_output():
    mul = measure(TINY_TREE, set="saber", parallelism=3, until="simulate").operations["mul"]
    assert (mul.cycles_min, mul.cycles, mul.cycles_max) == (tiny_cycles(256, 3),) * 3
    assert mul.compute_cycles == 256 * 256


def test_cycles_include_the_wait_until_the_core_is_ready_again(tmp_path):
    ready = "assign s_axis_tready = state_q == LoadA || state_q == LoadB;"
    late = """logic [2:0] resting_q;
      always_ff @(posedge clk_i) resting_q <= rst_i ? '0 : {resting_q[1:0], sent};
      assign s_axis_tready = (state_q == LoadA || state_q == LoadB) && resting_q == 0;"""
    result = measure(edited_tree(tmp_path, CORE, ready, late), set="saber", until="simulate")
    assert result.operations["mul"].cycles == tiny_cycles(256, 1) + 3


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("acc_q - term", "acc_q + term", 'call "random 1", clean pass: c[0] is '),
        (
            "m_axis_tlast = c_degree_q == 0",
            "m_axis_tlast = c_degree_q == 1",
            "510 bytes, expected 512",
        ),
        (
            "sent = m_axis_tvalid && m_axis_tready",
            "sent = m_axis_tvalid",
            "stalls pass: m_axis_tvalid fell",
        ),
        ("if (rst_i) {a_degree_q, b_degree_q, c_degree_q} <= {3{Top}};", "", "pass: "),
        ("16'(acc_q);", "16'(acc_q) | 16'(s_axis_tuser);", "stalls pass: "),
        (BUSY, BUSY + ' always @(posedge clk_i) assert (!sent) else $error("no");', "tiny.sv:"),
        ("else if (add_q) acc_q", "else assert (!add_q) else acc_q", "clean pass: c[0] is 0"),
        (BUSY, "assign busy_o = 1'b0;", "busy_o never rose"),
    ],
    ids=[
        "arithmetic",
        "framing",
        "back-pressure",
        "reset",
        "idle-input",
        "assertion",
        "logic-in-an-assertion",
        "never-busy",
    ],
)
def test_a_wrong_core_gets_no_figures(tmp_path, old, new, words):
    failure = broken(tmp_path, old, new)
    assert failure.kind == "mismatch"
    assert words in failure.message


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Sum: if (b_degree_q == 0)", "Sum: if (1'b0)", "clean pass: the core moved no beat"),
        (
            "m_axis_tvalid = state_q == Send;",
            "m_axis_tvalid = state_q == Send && m_axis_tready;",
            "back-to-back pass",
        ),
    ],
    ids=["stuck", "valid-waits-for-ready"],
)
def test_a_core_that_hangs_is_stopped(tmp_path, old, new, words):
    failure = broken(tmp_path, old, new)
    assert failure.kind == "hang"
    assert words in failure.message


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (BUSY, "assign busy_o = ;", "tiny/tiny.sv:66:"),
        ("endmodule", "end module", "syntax error, unexpected end"),
        ("module tiny #(", "module other #(", "the sources have no module tiny; they have"),
        ("logic [0:0] busy_o", "logic [1:0] busy_o", "busy_o has 2 bits, not 1"),
        ("input logic rst_i,", "input logic rst_i, input logic mode_i,", "an input mode_i"),
        (
            BUSY,
            f"// synthesis translate_off\n{BUSY}",
            ":66: this translate_off has no translate_on",
        ),
        (BUSY, f'{BUSY} initial $writememh("x", a);', ":66: $writememh is not allowed"),
        (BUSY, '`include "elsewhere.svh"', ":66: cannot find the included file"),
    ],
)
def test_rtl_that_cannot_be_built_names_the_place(tmp_path, old, new, words):
    failure = broken(tmp_path, old, new)
    assert failure.kind == "compile"
    assert words in failure.message


def test_a_broken_copy_of_xnet_is_caught(tmp_path):
    edit = (
        "xnet/design.toml",
        'Ring = "ring"',
        'Ring = "prime_q"',
    )  # Saber's x^n + 1 becomes x^n - 1.
    progress = attempt(edited_tree(tmp_path, *edit, tree=bundled_tree()), set="saber")
    assert (progress.failure.kind, progress.result) == ("mismatch", None)
