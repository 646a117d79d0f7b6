"""Copies of a tree of cores with faults put into them."""

import shutil

from pqhw_catalog.catalog import bundled_tree
from tests.support.flow import attempt


def tree_with(folder, *edits, tree=None):
    """A copy of a tree, by default the bundled one. An edit is a path, old text and new text."""
    copy = shutil.copytree(tree or bundled_tree(), folder / "cores")
    for path, old, new in edits:
        text = (copy / path).read_text()
        assert text.count(old) == 1, f"{path} must hold this once: {old}"
        (copy / path).write_text(text.replace(old, new))
    return copy


def verdict_against(tree, **document):
    """The message with which the flow refuses a design any figure."""
    progress = attempt(tree, until="simulate", **document)
    assert progress.result is None
    assert progress.failure.kind in ("mismatch", "hang"), progress.failure.message
    return progress.failure.message
