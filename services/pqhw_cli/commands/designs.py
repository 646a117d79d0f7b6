"""`pqhw designs`."""

import textwrap
from typing import TYPE_CHECKING

from pqhw_cli import options
from pqhw_cli.terminal import out, print_json

if TYPE_CHECKING:
    from pqhw_catalog.describe import ParameterInfo

_INDENT = 16
_WIDEST = 100


def designs(rtl: options.Rtl = None, as_json: options.Json = False) -> None:
    """List the designs, with their sets, parameters and operations."""
    from pqhw_catalog.catalog import load_catalog
    from pqhw_catalog.describe import describe

    described = describe(load_catalog(rtl))
    if as_json:
        print_json([design.model_dump(mode="json") for design in described])
        return
    for design in described:
        out.print(f"{design.name}: {design.title}", style="bold")
        _print_entry("", design.summary)
        _print_entry("sets", " ".join(design.sets))
        _print_entry("operations", " ".join(design.operations))
        for name, param in design.params.items():
            _print_entry(f"-p {name}", _parameter_text(param, name == design.parallelism))
        out.print()


def _parameter_text(param: "ParameterInfo", is_main: bool) -> str:
    from pqhw_catalog.choices import assignments, format_value, listing

    notes = [f"default {param.follows or format_value(param.default)}"]
    notes += [f"only with {each}" for each in assignments(param.only_when)]
    notes += ["this is parallelism"] if is_main else []
    return f"{listing(param.values)} ({'; '.join(notes)}). {param.summary}"


def _print_entry(title: str, text: str) -> None:
    wrapper = textwrap.TextWrapper(
        min(out.width, _WIDEST),
        initial_indent=f"  {title} ".ljust(_INDENT),
        subsequent_indent=" " * _INDENT,
        break_on_hyphens=False,
    )
    out.print(wrapper.fill(text))
