"""Finds legal RTL that a simulator and synthesis may still read differently.

No rule tells the harmless uses from the others, so a design with one has its netlist simulated.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from pqhw_flow.frontend.statements import assignment, clocked_blocks, statement_end
from pqhw_flow.frontend.units import Unit
from pqhw_flow.frontend.words import Word, after_brackets, text_at

_MOST_DOUBTS = 5
_FLOATING = re.compile(r"'(?:[sS]?[bohdBOHD]\s*)?[zZ][zZ_]*")
_DIRECTIONS = ("input", "output", "inout")


def doubts_about(units: Sequence[Unit]) -> tuple[str, ...]:
    """A line for each doubt, with its file and line."""
    rules = (_races, _acting_assertions, _tri_states)
    found = [doubt for unit in units for rule in rules for doubt in rule(unit.words)]
    return tuple(found[:_MOST_DOUBTS])


def is_floating(word: Word) -> bool:
    """Whether a word is the value z."""
    return word.kind == "number" and bool(_FLOATING.fullmatch(word.text))


def _tri_states(words: Sequence[Word]) -> Iterator[str]:
    """A bus that nothing drives is 0 in the simulator, and anything in a circuit."""
    for place, word in enumerate(words):
        if is_floating(word) and text_at(words, place + 1) != ":":
            yield f"{word.place}: a tri-state bus has no defined value while nothing drives it"
            return


def _acting_assertions(words: Sequence[Word]) -> Iterator[str]:
    """Synthesis leaves out an assertion together with the statements that it runs."""
    for place, word in enumerate(words):
        if word.text in ("assert", "assume") and text_at(words, place + 1) == "(":
            inside = range(after_brackets(words, place + 1), statement_end(words, place))
            if any(assignment(words, each) for each in inside):
                yield f"{word.place}: this assertion assigns a signal, and synthesis leaves it out"


def _races(words: Sequence[Word]) -> Iterator[str]:
    """A simulator may pass a blocking assignment on to another block before the clock edge ends."""
    assigned: dict[str, Word] = {}
    inside: Counter[str] = Counter()
    for block in clocked_blocks(words):
        own = {words[p].text: words[p] for p in block if assignment(words, p) == "="}
        inside.update(words[p].text for p in block if words[p].text in own)
        assigned = own | assigned
    everywhere = Counter(word.text for word in words) if assigned else Counter()
    loops = {text_at(words, place + 2) for place, word in enumerate(words) if word.text == "for"}
    for name, word in assigned.items():
        beyond_declaration = everywhere[name] - inside[name] > 1
        if name not in loops and (beyond_declaration or _is_port(words, name)):
            yield f"{word.place}: {name} is assigned with = at a clock edge, and read elsewhere"


def _is_port(words: Sequence[Word], name: str) -> bool:
    texts = [word.text for word in words]
    first = texts.index(name)
    statement = texts[:first][::-1]
    statement = statement[: statement.index(";")] if ";" in statement else statement
    return any(text in _DIRECTIONS for text in statement)
