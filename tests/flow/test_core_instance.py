"""With `core`, area and clock are one instance's, and the adapter's area is given apart."""

import pytest

from pqhw_catalog.cautions import caution_of
from tests.support.flow import TINY_TREE, attempt, edited_tree, measure
from tests.support.own_rtl import tree_without_model

CORE = """
module inner #(parameter W = 2) (input ck, mode, input [W-1:0] a, output reg [W-1:0] y, ignored);
  always @(posedge ck) begin
    y <= mode ? a * y : ~a;
    ignored <= a + y;
  end
endmodule
"""
AROUND = """
module outer (input clock, input [5:0] a, output reg [5:0] y);
  wire [5:0] inner_y;
  for (genvar i = 0; i < 1; i++) begin : lane
    inner #(.W(6)) u_core (.ck(clock), .mode(1'b0), .a(a), .y(inner_y), .ignored());
  end
  inner u_idle (.ck(clock), .mode(1'b0), .a(a[1:0]), .y(), .ignored());
  always @(posedge clock) y <= inner_y;
endmodule
"""
INDEXED_WRITE = """(* keep *) logic [1:0] seen_q;
  always_ff @(posedge clk_i) seen_q[s_axis_tlast] <= s_axis_tvalid;
endmodule"""
RAM_AS_CORE = ("tiny/design.toml", 'top = "tiny"', 'top = "tiny"\ncore = "u_b"')


@pytest.mark.parametrize(
    "target", ["asic", *(pytest.param(name, marks=pytest.mark.full) for name in ("ecp5-25", "xc7"))]
)
def test_the_core_has_its_parameters_and_loses_nothing_to_tied_ports(tmp_path, target):
    options = {"design": "bare", "target": target, "until": "synthesize"}
    tree = tree_without_model(tmp_path / "a", CORE + AROUND, "outer", 'core = "lane[0].u_core"')
    result = measure(tree, **options)
    alone = tree_without_model(tmp_path / "b", CORE.replace("W = 2", "W = 6"), "inner")
    expected = measure(alone, **options, by_module=False)
    assert result.area.ff == expected.area.ff == 12
    assert result.area.total == pytest.approx(expected.area.total, rel=0.1)
    assert (result.adapter.area.ff, result.adapter.tied_inputs) == (6, ("mode",))
    if result.modules:
        assert [each.instance for each in result.modules] == ["outer.lane[0].u_core"]


@pytest.mark.parametrize(
    ("core", "message"),
    [("inner", "u_idle (a inner), lane[0].u_core (a inner)"), ("u_idle", "has no effect")],
)
def test_a_core_that_is_absent_or_idle_is_refused(tmp_path, core, message):
    tree = tree_without_model(tmp_path, CORE + AROUND, "outer", f'core = "{core}"')
    assert message in attempt(tree, design="bare", target="asic").failure.message


@pytest.mark.parametrize("target", ["asic", pytest.param("ecp5-25", marks=pytest.mark.full)])
def test_the_netlist_of_a_core_is_verified_inside_its_adapter(tmp_path, target):
    tree = edited_tree(tmp_path, *RAM_AS_CORE, tree=TINY_TREE)
    adapter = tree / "tiny/tiny.sv"
    adapter.write_text(adapter.read_text().replace("endmodule", INDEXED_WRITE))
    result = measure(tree, design="tiny", set="saber", target=target, verify_netlist=True)
    assert (result.verified, result.timing.fmax_mhz > 0) == (True, True)
    assert result.verification.netlist in ("asic", "generic", "ecp5")
    assert caution_of(result.model_dump()).startswith("core measured without its adapter")
