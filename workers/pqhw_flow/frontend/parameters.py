"""Checks that the top module has each parameter that a circuit sets."""

from collections.abc import Iterator, Sequence

from pqhw_catalog.choices import listing
from pqhw_catalog.requests import Circuit
from pqhw_flow.errors import StepError
from pqhw_flow.frontend.units import Unit
from pqhw_flow.frontend.words import Word, after_brackets, text_at


def require_parameters(units: Sequence[Unit], circuit: Circuit) -> None:
    """Refuses an unknown name, which Yosys would ignore and so measure the default circuit."""
    top = next((unit for unit in units if unit.name == circuit.top), None)
    if top is None or not circuit.parameters:
        return
    declared = list(dict.fromkeys(_parameter_names(top.words)))
    if unknown := [name for name in circuit.parameters if name not in declared]:
        choices = f"; choose {listing(declared)}" if declared else ""
        raise StepError("compile", f"{circuit.top} has no parameter {unknown[0]}{choices}")


def _parameter_names(words: Sequence[Word]) -> Iterator[str]:
    """The parameters in a module's header, and those that its body declares."""
    texts = [word.text for word in words]
    opening = texts.index("(") if "(" in texts else 0
    if opening and texts[opening - 1] == "#" and _is_in_header(texts[:opening]):
        yield from _declared(words, opening + 1)
    for place, text in enumerate(texts):
        if text == "parameter":
            yield from _declared(words, place + 1)


def _is_in_header(earlier: Sequence[str]) -> bool:
    """Whether a module's header goes on after these words. Only an import in it has a semicolon."""
    return earlier.count(";") <= earlier.count("import")


def _declared(words: Sequence[Word], place: int) -> Iterator[str]:
    """The names in the list of declarations that starts at `place`."""
    name, is_in_value = None, False
    while (text := text_at(words, place)) not in (";", ")", "localparam", "endmodule"):
        if text in ("=", ",") and name and not is_in_value:
            yield name
        if text in ("=", ","):
            name, is_in_value = None, text == "="
        elif words[place].kind == "name":
            name = words[place].name
        place = after_brackets(words, place) if text in ("(", "[", "{") else place + 1
        if place >= len(words):
            return
    if name and not is_in_value:
        yield name
