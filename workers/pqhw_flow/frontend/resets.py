"""Moves an asynchronous reset out of a loop, where Yosys does not look for it."""

from collections.abc import Sequence

from pqhw_flow.frontend.statements import statement_end
from pqhw_flow.frontend.words import Word, after_brackets, text_at


def with_resets_outermost(words: list[Word]) -> list[Word]:
    """Turns `for (...) if (reset) A else B` into `if (reset) for (...) A else for (...) B`.

    The two do the same, since the condition names only signals of the block's own event list.
    """
    result = list(words)
    starts = [place for place, word in enumerate(words) if word.text in ("always", "always_ff")]
    for start in reversed(starts):
        if text_at(words, start + 1) != "@" or text_at(words, start + 2) != "(":
            continue
        body = after_brackets(words, start + 2)
        events = words[start + 2 : body]
        if sum(word.text in ("posedge", "negedge") for word in events) > 1:
            end = statement_end(words, body)
            result[body:end] = _reset_first(words[body:end], {word.text for word in events})
    return result


def _reset_first(statement: list[Word], events: set[str]) -> list[Word]:
    """The statement with the condition first, or as it is if it has another form."""
    loops, rest = [], _unwrapped(statement)
    while text_at(rest, 0) == "for":
        header = after_brackets(rest, 1)
        loops += rest[:header]
        rest = _unwrapped(rest[header:])
    if not loops or text_at(rest, 0) != "if":
        return statement
    reset = after_brackets(rest, 1)
    other = statement_end(rest, reset)
    names = {word.text for word in rest[1:reset] if word.kind == "name"}
    if not names <= events or text_at(rest, other) != "else":
        return statement
    loops[0] = loops[0]._replace(space=" ")
    condition = [rest[0]._replace(space=" "), *rest[1:reset]]
    return [*condition, *loops, *rest[reset : other + 1], *loops, *rest[other + 1 :]]


def _unwrapped(statement: Sequence[Word]) -> list[Word]:
    """The one statement between `begin` and `end`, or else the statement itself."""
    inside = list(statement[1:-1])
    is_block = text_at(statement, 0) == "begin" and statement[-1].text == "end"
    is_alone = is_block and text_at(inside, 0) != ":" and statement_end(inside, 0) == len(inside)
    return inside if is_alone else list(statement)
