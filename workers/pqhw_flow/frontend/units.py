"""Splits Verilog into modules and packages, and picks those that a top module uses."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from pqhw_catalog.choices import listing
from pqhw_flow.errors import StepError
from pqhw_flow.frontend.keywords import KEYWORDS
from pqhw_flow.frontend.words import Word, after_brackets, text_at

_ENDS = {"module": "endmodule", "macromodule": "endmodule", "package": "endpackage"}
_MOST_NAMES_SHOWN = 20


@dataclass(frozen=True, eq=False)
class Unit:
    name: str | None
    """None for the text between modules and packages."""
    words: list[Word]

    @cached_property
    def mentions(self) -> frozenset[str]:
        return frozenset(word.name for word in self.words if word.kind == "name")

    @property
    def is_package(self) -> bool:
        return self.name is not None and self.words[0].text == "package"


@dataclass(frozen=True)
class Instance:
    """A statement that instantiates a module, as places in a list of words."""

    start: int
    """The module's name. Its parameters follow, if it has any."""
    label: int
    """The instance's name."""
    end: int
    """The place after the semicolon."""


def split_units(words: list[Word]) -> list[Unit]:
    """A module that has no end stays among the text between modules, for a tool to complain of."""
    units, start, opened = [], 0, []
    for place, word in enumerate(words):
        if word.text in _ENDS and text_at(words, place - 1) != "extern":
            opened.append(place)
        elif opened and word.text == _ENDS[words[opened[-1]].text]:
            first = opened.pop()
            if not opened:
                has_lifetime = words[first + 1].text in ("automatic", "static")
                end = place + (3 if text_at(words, place + 1) == ":" else 1)
                units.append(Unit(None, words[start:first]))
                units.append(Unit(words[first + 1 + has_lifetime].name, words[first:end]))
                start = end
    return [unit for unit in (*units, Unit(None, words[start:])) if unit.words]


def words_of(units: Iterable[Unit]) -> list[Word]:
    return [word for unit in units for word in unit.words]


def units_in_use(units: Sequence[Unit], top: str) -> list[Unit]:
    """The units that the top module can reach, each once, with the packages first.

    So a testbench among the sources does no harm, and a pattern may list files in any order.
    """
    by_name: dict[str, list[Unit]] = {}
    for unit in units:
        by_name.setdefault(unit.name or "", []).append(unit)
    reached = list(by_name.pop("", ()))
    between = frozenset(name for unit in reached for name in unit.mentions)
    if top not in by_name and top not in between:
        names = sorted(name for name, found in by_name.items() if not found[0].is_package)
        others = f"; they have {listing(names[:_MOST_NAMES_SHOWN])}" if names else ""
        raise StepError("compile", f"the sources have no module {top}{others}")
    reached += [_only(by_name.pop(top))] if top in by_name else []
    for unit in reached:
        reached += [_only(by_name.pop(name)) for name in sorted(unit.mentions & by_name.keys())]
    used = set(reached)
    kept = [unit for unit in units if unit in used]
    return [*_in_order([u for u in kept if u.is_package]), *(u for u in kept if not u.is_package)]


def instances(words: Sequence[Word], modules: Container[str]) -> Iterator[Instance]:
    """The statements that instantiate one of these modules."""
    for start, word in enumerate(words):
        if word.name not in modules or _names_a_block(words, start):
            continue
        label = start + 1
        if text_at(words, label) == "#":
            label = after_brackets(words, label + 1)
        if label >= len(words) or words[label].kind != "name" or words[label].text in KEYWORDS:
            continue
        end = label + 1
        if text_at(words, end) == "[":
            end = after_brackets(words, end)
        if text_at(words, end) == "(":
            while end < len(words) and words[end].text != ";":
                end += 1
            yield Instance(start, label, end + 1)


def _names_a_block(words: Sequence[Word], place: int) -> bool:
    return text_at(words, place - 1) == ":" and text_at(words, place - 2) in ("begin", "end")


def _only(definitions: Sequence[Unit]) -> Unit:
    """The one definition of a name. Of two that differ, each tool would take another."""
    first, *others = definitions
    for other in others:
        if [word.text for word in other.words] != [word.text for word in first.words]:
            where = first.words[0].place
            raise other.words[0].error(f"{first.name} is defined here, and differently at {where}")
    return first


def _in_order(packages: list[Unit]) -> Iterator[Unit]:
    """Each package after those that it uses, and otherwise as they are listed."""
    while packages:
        names = {each.name for each in packages}
        ready = (each for each in packages if not each.mentions & (names - {each.name}))
        first = next(ready, packages[0])
        packages = [each for each in packages if each is not first]
        yield first
