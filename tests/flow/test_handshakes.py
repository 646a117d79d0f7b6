"""Whatever AXI4-Stream allows a core passes, and hides none of its cycles."""

import pytest

from tests.support.flow import CHECKOUT, TINY_TREE, attempt, edited_tree, measure, tiny_cycles

CORE = "tiny/tiny.sv"
READY = "assign s_axis_tready = state_q == LoadA || state_q == LoadB;"


def with_null_beats(folder, when):
    """The tiny core, which also offers a beat without bytes whenever `when` holds."""
    outputs = (
        (TINY_TREE / CORE).read_text().split("  assign m_axis_tvalid")[1].split("  assign busy")
    )
    new = f""" = null_q || state_q == Send;
      logic null_q;
      always_ff @(posedge clk_i)
        null_q <= !rst_i && (null_q && !m_axis_tready || ({when}) && state_q != Send);
      assign sent = m_axis_tvalid && m_axis_tready && !null_q;
      assign m_axis_tdata = 16'(acc_q);
      assign m_axis_tkeep = null_q ? '0 : '1;
      assign m_axis_tlast = c_degree_q == 0 && !null_q;
    """
    return edited_tree(folder, CORE, outputs[0], new)


@pytest.mark.full
def test_tready_may_rise_a_cycle_after_tvalid():
    result = measure(CHECKOUT / "tests/cases/rtl/ready-after-valid", set="saber", until="simulate")
    assert result.operations["mul"].cycles == 2 * 512 + 256 * 257


def test_a_core_that_waits_for_tvalid_cannot_hide_work_after_its_output(tmp_path):
    late = """logic [4:0] resting_q;
      logic seen_q;
      always_ff @(posedge clk_i) resting_q <= rst_i ? '0 : {resting_q[3:0], sent};
      always_ff @(posedge clk_i) seen_q <= s_axis_tvalid && !rst_i;
      assign s_axis_tready = (state_q == LoadA || state_q == LoadB) && resting_q == 0 && seen_q;"""
    result = measure(edited_tree(tmp_path, CORE, READY, late), set="saber", until="simulate")
    mul = result.operations["mul"]
    assert (mul.cycles_min, mul.cycles_max) == (tiny_cycles(256, 1) + 5,) * 2


@pytest.mark.full
def test_a_core_that_is_never_ready_again_hangs(tmp_path):
    tree = edited_tree(tmp_path, CORE, "m_axis_tlast ? LoadA : Sum;", "m_axis_tlast ? Wait : Sum;")
    source = tree / CORE
    source.write_text(source.read_text().replace("== Pause - 1)", "== Pause - 1 && add_q)"))
    failure = attempt(tree, set="saber", until="simulate").failure
    assert failure.kind == "hang"
    assert 'call "random 1"' in failure.message
    assert "is not ready after its last output" in failure.message


def test_null_beats_may_come_at_any_time(tmp_path):
    tree = with_null_beats(tmp_path, "state_q != Wait")
    mul = measure(tree, set="saber", until="simulate").operations["mul"]
    assert mul.cycles == tiny_cycles(256, 1)
