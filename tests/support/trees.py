"""Trees of cores with something wrong in them."""

import shutil

from tests.support.flow import TINY_TREE

_FAULTS = {
    "mismatch": ("acc_q - term", "acc_q + term"),
    "hang": ("Sum: if (b_degree_q == 0)", "Sum: if (1'b0)"),
    "compile": ("endmodule", "end module"),
}


def tree_with_broken_designs(folder, tiny_tree=TINY_TREE):
    """The tiny design, and a copy of it named for each kind of failure."""
    tree = shutil.copytree(tiny_tree, folder / "cores")
    manifest, core = ((tree / "tiny" / name).read_text() for name in ("design.toml", "tiny.sv"))
    for kind, (old, new) in _FAULTS.items():
        (tree / kind).mkdir()
        (tree / kind / "design.toml").write_text(
            manifest.replace("tiny/tiny.sv", f"{kind}/tiny.sv")
        )
        (tree / kind / "tiny.sv").write_text(core.replace(old, new))
    return tree
