"""Lets a clocked block assign one register with both `=` and `<=`, which Yosys refuses."""

from collections.abc import Iterator, Sequence

from pqhw_flow.frontend.statements import after_indices, assignment, clocked_blocks, statement_end
from pqhw_flow.frontend.words import Word, text_at

_LOOPS = ("for", "foreach", "while", "repeat")


def with_one_kind_of_assignment(words: list[Word]) -> list[Word]:
    """Reads such a register's `=` as `<=`, unless the block goes on to read the new value."""
    result = list(words)
    for block in reversed(list(clocked_blocks(words))):
        kinds = {place: kind for place in block if (kind := assignment(words, place))}
        delayed = {words[place].text for place, kind in kinds.items() if kind == "<="}
        mixed = [p for p, kind in kinds.items() if kind == "=" and words[p].text in delayed]
        read = {words[place].text for place in mixed if _is_read_again(words, block, place)}
        for place in reversed(mixed):
            if words[place].text not in read:
                sign = words[at := after_indices(words, place)]
                result[at : at + 1] = sign.written("<=")
    return result


def _is_read_again(words: Sequence[Word], block: range, target: int) -> bool:
    element = _element(words, target)
    return any(
        words[place].text == words[target].text
        and not assignment(words, place)
        and (None in (element, _element(words, place)) or element == _element(words, place))
        for place in _may_run_after(words, block, target)
    )


def _element(words: Sequence[Word], name: int) -> int | None:
    """The index that follows a name, if it is a plain number."""
    index = text_at(words, name + 2)
    is_plain = text_at(words, name + 1) + text_at(words, name + 3) == "[]" and index.isdecimal()
    return int(index) if is_plain else None


def _may_run_after(words: Sequence[Word], block: range, statement: int) -> Iterator[int]:
    """The places of the loops around a statement, and of what follows it but in no `else`."""
    for place in range(block.start, statement):
        if words[place].text in _LOOPS and (end := statement_end(words, place)) > statement:
            yield from range(place, end)
    place = statement_end(words, statement)
    while place < block.stop:
        if words[place].text in ("end", "endcase"):
            place += 3 if text_at(words, place + 1) == ":" else 1
        elif words[place].text == "else":
            place = statement_end(words, place + 1)
        else:
            end = statement_end(words, place)
            yield from range(place, end)
            place = end
