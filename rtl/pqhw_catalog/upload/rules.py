"""Refuses an upload whose RTL plainly runs programs or opens files.

The sandbox is what protects the worker, and the flow checks the same bans once the macros are
expanded. These rules give the user the error before a job runs.
"""

from pqhw_catalog.catalog import CatalogError
from pqhw_catalog.rtl_bans import refusal, vhdl_refusal
from pqhw_catalog.rtl_text import RtlTextError, for_synthesis, source_text
from pqhw_catalog.source_paths import HEADERS, VERILOG, VHDL, has_suffix
from pqhw_catalog.vhdl_text import vhdl_for_synthesis


def check_source(path: str, data: bytes) -> None:
    """Raises `CatalogError` with the line of the first construct that is not allowed."""
    try:
        if has_suffix(path, VHDL):
            refused = vhdl_refusal(vhdl_for_synthesis(path, source_text(path, data)))
        elif has_suffix(path, VERILOG + HEADERS):
            refused = _verilog_refusal(path, source_text(path, data))
        else:
            return
    except RtlTextError:
        return  # It breaks only the designs that read it, whose jobs say why.
    if refused:
        raise CatalogError(f"{path}:{refused[0]}: {refused[1]}")


def _verilog_refusal(path: str, text: str) -> tuple[int, str] | None:
    """Looks only outside `ifdef`, since the macros decide whether the rest is read."""
    depth = 0
    for token in for_synthesis(path, text):
        depth += (token.text in ("`ifdef", "`ifndef")) - (token.text == "`endif")
        if depth <= 0 and (reason := refusal(token.text)):
            return token.line, reason
    return None
