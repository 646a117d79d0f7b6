"""Data goes to standard output and progress to standard error. Users' text is never markup."""

import json

from rich import box
from rich.console import Console
from rich.table import Table

_UNWRAPPED = 1000

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True, soft_wrap=True)
if not out.is_terminal:
    out.width = _UNWRAPPED


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2), flush=True)


def table(*text_columns: str, numbers: tuple[str, ...] = ()) -> Table:
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for title in text_columns:
        made.add_column(title, overflow="fold")
    for title in numbers:
        made.add_column(title, justify="right", overflow="fold")
    return made


def print_whole(view: Table) -> None:
    """Wrapped by the terminal rather than squeezed, so that no figure is cut."""
    view.width = out.measure(view, options=out.options.update_width(_UNWRAPPED)).maximum
    out.print(view, crop=False)


def printable(text: str) -> str:
    """Control characters are spelled out, so that a label cannot steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
