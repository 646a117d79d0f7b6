"""Lets a process call `$error` and the like, which Yosys refuses and a simulator must still run."""

from collections.abc import Iterator, Sequence

from pqhw_flow.frontend.statements import statement_end
from pqhw_flow.frontend.words import Word, joined

_TASKS = frozenset(("$info", "$warning", "$error", "$fatal"))
_PROCESSES = frozenset(("always", "always_comb", "always_ff", "always_latch"))
_ROUTINE_ENDS = {"endfunction": "function", "endtask": "task"}


def with_messages_in_assertions(words: list[Word]) -> list[Word]:
    """Makes each such call the action of an assertion that holds, since synthesis skips those.

    A call outside a process checks parameters, so it stays as it is and can stop synthesis too.
    """
    calls = {call for body in _bodies(words) for call in _calls(words, body)}
    result = list(words)
    for place in sorted(calls, reverse=True):
        end = statement_end(words, place)
        call = words[place].written(f"begin assert (1) {joined(words[place:end])} end")
        following = [word._replace(space=word.space or " ") for word in result[end : end + 1]]
        result[place : end + 1] = [*call, *following]
    return result


def _bodies(words: Sequence[Word]) -> Iterator[range]:
    """The places of each `always` block, function and task."""
    latest = {"function": 0, "task": 0}
    for place, word in enumerate(words):
        if word.text in _PROCESSES:
            yield range(place, statement_end(words, place + 1))
        elif word.text in latest:
            latest[word.text] = place
        elif word.text in _ROUTINE_ENDS:
            yield range(latest[_ROUTINE_ENDS[word.text]], place)


def _calls(words: Sequence[Word], body: range) -> Iterator[int]:
    """The places of the calls that are in no assertion."""
    place = body.start
    while place < body.stop:
        if words[place].text in _TASKS:
            yield place
        is_assertion = words[place].text in ("assert", "assume")
        place = statement_end(words, place) if is_assertion else place + 1
