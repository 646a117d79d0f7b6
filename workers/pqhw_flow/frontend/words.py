"""Verilog as a list of words, each of which knows the user's file and line that it came from."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pqhw_catalog.rtl_text import TokenKind, scan
from pqhw_flow.errors import StepError

PREPARED = "circuit.sv"
"""The file in a workspace that holds the user's RTL as every tool reads it."""

_LINE_DIRECTIVE = re.compile(r'^[ \t]*`line (\d+) "(.*)" \d\n', re.MULTILINE)
_OPENING, _CLOSING = frozenset("([{"), frozenset(")]}")
_MOST_EMPTY_LINES = 3


class Word(NamedTuple):
    kind: TokenKind
    text: str
    file: str
    line: int
    space: str = " "
    """The white space before it."""

    @property
    def name(self) -> str:
        """The text without the backslash of an escaped name."""
        return self.text.removeprefix("\\")

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    def error(self, message: str) -> StepError:
        """A verdict against the RTL at this word."""
        return StepError("compile", f"{self.place}: {message}")

    def written(self, text: str) -> list["Word"]:
        """The words of a new text, which count as being where this word is."""
        return [Word(t.kind, t.text, self.file, self.line, t.space) for t in scan(f" {text}")]


def parse(text: str, file: str = "") -> list[Word]:
    """The words of a preprocessed text, placed by its `line` directives."""
    pieces = ["1", file, *_LINE_DIRECTIVE.split(text)]
    return [
        Word(token.kind, token.text, name, int(first) + token.line - 2, token.space)
        for first, name, piece in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True)
        for token in scan(f"\n{piece}")
    ]


def render(words: Iterable[Word]) -> str:
    """The text of the words, with a `line` directive wherever a tool would miscount."""
    pieces, file, line, is_escaped = [], "", 0, False
    for word in words:
        ahead = word.line - line
        if word.file == file and 0 < ahead <= _MOST_EMPTY_LINES:
            pieces.append("\n" * ahead)
        elif word.file != file or ahead or "\n" in word.space:
            pieces.append(f'\n`line {word.line} "{word.file}" 0\n')
        elif is_escaped and not word.space:
            pieces.append(" ")
        pieces += (word.space.rpartition("\n")[2], word.text)
        file, line, is_escaped = word.file, word.line + word.text.count("\n"), word.text[0] == "\\"
    return "".join(pieces) + "\n"


def text_at(words: Sequence[Word], place: int) -> str:
    """The text of a word, or an empty text outside the list."""
    return words[place].text if 0 <= place < len(words) else ""


def after_brackets(words: Sequence[Word], start: int) -> int:
    """The place after the bracket that closes the one at `start`."""
    depth = 0
    for place in range(start, len(words)):
        depth += (words[place].text in _OPENING) - (words[place].text in _CLOSING)
        if depth <= 0:
            return place + 1
    return len(words)


def items(words: Sequence[Word]) -> Iterator[list[Word]]:
    """Splits words at the commas that are outside brackets."""
    item: list[Word] = []
    depth = 0
    for word in words:
        depth += (word.text in _OPENING) - (word.text in _CLOSING)
        if word.text == "," and not depth:
            yield item
            item = []
        else:
            item.append(word)
    if item:
        yield item


def joined(words: Iterable[Word]) -> str:
    """The words as text on one line."""
    return "".join(
        (" " if word.space else "") + word.text + (" " if word.text[0] == "\\" else "")
        for word in words
    )
