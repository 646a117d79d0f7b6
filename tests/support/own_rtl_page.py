"""Follows docs/your-own-rtl.md as a reader would."""

import re
import shlex

from tests.support.flow import CHECKOUT

PAGE = (CHECKOUT / "docs/your-own-rtl.md").read_text()
MYMUL_CYCLES = 509 * 509 + 3 * 509 + 5


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL)


def commands():
    """The arguments of each of the page's commands, in order."""
    return [shlex.split(line)[1:] for block in blocks("sh") for line in block.splitlines()]


def enter(folder, monkeypatch):
    """Makes the folder the current one, with the checkout's examples in it."""
    (folder / "examples").symlink_to(CHECKOUT / "examples")
    monkeypatch.chdir(folder)


def fill_in(outline, statements):
    """Replaces each marked line of an outline by the statement that assigns the same signal."""
    by_signal = {line.split()[1]: line for line in statements.strip("\n").splitlines()}
    marked = re.compile(r"^  assign (\w+) = .*// TODO.*$", re.MULTILINE)
    outline.write_text(marked.sub(lambda line: by_signal.pop(line[1]), outline.read_text()))
    assert not by_signal
