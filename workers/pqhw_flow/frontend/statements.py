"""Finds clocked blocks, assignments, and where a procedural statement ends."""

from collections.abc import Iterator, Sequence

from pqhw_flow.frontend.words import Word, after_brackets, text_at

_BLOCKS = {"begin": "end", "case": "endcase", "casex": "endcase", "casez": "endcase"}
_BEFORE_STATEMENT = frozenset((";", ")", ":", "begin", "end", "else", "endcase"))
_WITH_CONDITION = ("if", "for", "foreach", "while", "repeat", "@", "assert", "assume")


def clocked_blocks(words: Sequence[Word]) -> Iterator[range]:
    """The places of each `always` block that a clock edge starts."""
    for start, word in enumerate(words):
        is_process = word.text in ("always", "always_ff") and text_at(words, start + 2) == "("
        if is_process and text_at(words, start + 3) in ("posedge", "negedge"):
            yield range(start, statement_end(words, start + 1))


def assignment(words: Sequence[Word], place: int) -> str | None:
    """`=` or `<=`, if the word is the target of a statement that assigns with that."""
    is_after_label = text_at(words, place - 2) == ":" and text_at(words, place - 3) == "begin"
    starts_statement = text_at(words, place - 1) in _BEFORE_STATEMENT or is_after_label
    if words[place].kind != "name" or not starts_statement:
        return None
    end = after_indices(words, place)
    operator = text_at(words, end) + text_at(words, end + 1)
    if operator == "<=":
        return operator
    return "=" if operator.startswith("=") and operator != "==" else None


def after_indices(words: Sequence[Word], name: int) -> int:
    """The place after a name and the indices that follow it."""
    end = name + 1
    while text_at(words, end) == "[":
        end = after_brackets(words, end)
    return end


def statement_end(words: Sequence[Word], place: int) -> int:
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
            return place + (3 if text == "end" and text_at(words, place + 1) == ":" else 1)
    return len(words)
