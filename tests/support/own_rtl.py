"""Small modules that were not written for pqhw, and trees that hold them."""

TERM = """
module term #(parameter W = 13) (input ck, input [3:0] a, input [W-1:0] b, output reg [W-1:0] y);
  always @(posedge ck) y <= a * b;
endmodule
"""


def tree_without_model(folder, rtl=TERM, top="term", keys=""):
    """A tree whose one design, `bare`, has this RTL and no model. `keys` end its design.toml."""
    design = folder / "cores/bare"
    design.mkdir(parents=True, exist_ok=True)
    (design / "bare.v").write_text(rtl)
    manifest = f'title = "Bare"\ntop = "{top}"\nsources = ["bare/bare.v"]\n{keys}\n'
    (design / "design.toml").write_text(manifest)
    return design.parent
