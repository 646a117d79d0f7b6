"""Finds legal RTL that a simulator and synthesis may still read differently.

No rule tells the harmless uses from the others, so a design with one has its netlist simulated.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from pqhw_flow.frontend.units import Unit
from pqhw_flow.frontend.words import Word, after_brackets, text_at

_MOST_DOUBTS = 5
_FLOATING = re.compile(r"'(?:[sS]?[bohdBOHD]\s*)?[zZ][zZ_]*")
_BLOCKS = {"begin": "end", "case": "endcase", "casex": "endcase", "casez": "endcase"}
_WITH_CONDITION = ("if", "for", "foreach", "while", "repeat", "@", "assert", "assume")
_BEFORE_STATEMENT = frozenset((";", ")", ":", "begin", "end", "else", "endcase"))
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
            inside = range(after_brackets(words, place + 1), _statement_end(words, place))
            if any(_assignment(words, each) for each in inside):
                yield f"{word.place}: this assertion assigns a signal, and synthesis leaves it out"


def _races(words: Sequence[Word]) -> Iterator[str]:
    """A simulator may pass a blocking assignment on to another block before the clock edge ends."""
    assigned: dict[str, Word] = {}
    inside: Counter[str] = Counter()
    for start, word in enumerate(words):
        is_process = word.text in ("always", "always_ff") and text_at(words, start + 2) == "("
        if is_process and text_at(words, start + 3) in ("posedge", "negedge"):
            block = range(start, _statement_end(words, start + 1))
            own = {words[p].text: words[p] for p in block if _assignment(words, p) == "="}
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


def _assignment(words: Sequence[Word], place: int) -> str | None:
    """`=` or `<=`, if the word is the target of a statement that assigns with that."""
    is_after_label = text_at(words, place - 2) == ":" and text_at(words, place - 3) == "begin"
    starts_statement = text_at(words, place - 1) in _BEFORE_STATEMENT or is_after_label
    if words[place].kind != "name" or not starts_statement:
        return None
    end = place + 1
    while text_at(words, end) == "[":
        end = after_brackets(words, end)
    operator = text_at(words, end) + text_at(words, end + 1)
    if operator == "<=":
        return operator
    return "=" if operator.startswith("=") and operator != "==" else None


def _statement_end(words: Sequence[Word], place: int) -> int:
    """The place after the statement that starts here."""
    open_conditions = 0
    while place < len(words):
        text = words[place].text
        if text in ("unique", "unique0", "priority"):
            place += 1
        elif text in _WITH_CONDITION:
            open_conditions += text in ("if", "assert", "assume")
            place = after_brackets(words, place + 1)
        else:
            place = place if text == "else" else _plain_end(words, place)
            if not open_conditions or text_at(words, place) != "else":
                break
            open_conditions, place = open_conditions - 1, place + 1
    return min(place, len(words))


def _plain_end(words: Sequence[Word], start: int) -> int:
    """The place after a block, or after a statement that has no other inside it."""
    depth = 0
    for place in range(start, len(words)):
        text = words[place].text
        depth += (text in _BLOCKS) - (text in _BLOCKS.values())
        if not depth and (text == ";" or text in _BLOCKS.values()):
            return place + 1
    return len(words)
