"""Lets `$readmemh` and `$readmemb` read the circuit's own data files, and no others."""

import re
from collections.abc import Iterator, Sequence

from pqhw_catalog.source_paths import last_part
from pqhw_catalog.text import decode
from pqhw_flow.frontend.files import CircuitFiles
from pqhw_flow.frontend.words import Word, after_brackets, items, joined, text_at
from pqhw_flow.workspace import Workspace

NO_SUCH_FILE = "no-such-data-file"
"""What the tools are told to open in place of a file that the circuit does not have."""
UNKNOWN_NAMES = "unknown_names.txt"
"""A workspace's file with a line for each string that looks like the name of such a file."""

_FILE_NAME = re.compile(r'"[\w./-]+\.[A-Za-z]\w*"')
_MOST_UNKNOWN_NAMES = 5


def write_data_file(workspace: Workspace, files: CircuitFiles, path: str) -> str:
    """Puts a data file where the tools look for it, and returns its name there.

    All names are as long as `NO_SUCH_FILE`, since Verilog pads the shorter of two strings.
    """
    name = "data/" + str(files.data_paths().index(path)).zfill(len(NO_SUCH_FILE) - len("data/"))
    if not (workspace.path / name).exists():
        (workspace.path / name).parent.mkdir(exist_ok=True)
        (workspace.path / name).write_text(decode(files.contents[path]), encoding="utf-8")
    return name


def with_data_files(workspace: Workspace, files: CircuitFiles, words: list[Word]) -> list[Word]:
    """Replaces the file's name in each `$readmem` by the name of its copy in the workspace."""
    calls = [p for p, word in enumerate(words) if word.text in ("$readmemh", "$readmemb")]
    result = list(words)
    for place in reversed(calls):
        arguments = words[place + 2 : after_brackets(words, place + 1) - 1]
        if text_at(words, place + 1) == "(" and (name := next(items(arguments), None)):
            copy = _name_of_copy(workspace, files, name, words)
            result[place + 2 : place + 2 + len(name)] = name[0].written(copy)
    if calls:
        lines = list(dict.fromkeys(_unknown_names(files, words)))[:_MOST_UNKNOWN_NAMES]
        (workspace.path / UNKNOWN_NAMES).write_text("".join(lines), encoding="utf-8")
    return result


def _unknown_names(files: CircuitFiles, words: Sequence[Word]) -> Iterator[str]:
    for word in words:
        if _FILE_NAME.fullmatch(word.text) and not files.find_data(word.text[1:-1], word.file):
            yield f"\n{word.place}: there is no file {word.text}"


def _name_of_copy(
    workspace: Workspace, files: CircuitFiles, name: Sequence[Word], words: Sequence[Word]
) -> str:
    """An expression for the copy's name.

    A name that is computed, as from a parameter, is compared with each that the circuit's files
    go by. So whatever its value, no other file is opened.
    """
    if len(name) == 1 and name[0].kind == "string":
        if path := files.find_data(name[0].text[1:-1], name[0].file):
            return f'"{write_data_file(workspace, files, path)}"'
        shown = re.sub(r"[^\w.-]", "_", last_part(name[0].text[1:-1]))
        return f'"{NO_SUCH_FILE}: {shown}"'
    choices = (
        f'({joined(name)}) == "{text}" ? "{write_data_file(workspace, files, path)}" : '
        for text, path in dict(_names_of_files(files, name[0].file, words)).items()
    )
    return "".join(choices) + f'"{NO_SUCH_FILE}"'


def _names_of_files(
    files: CircuitFiles, reader: str, words: Sequence[Word]
) -> Iterator[tuple[str, str]]:
    """Yields each name by which the RTL could ask for a data file, with that file's path."""
    names = []
    for path in files.data_paths():
        parts = path.split("/")
        for place in range(len(parts)):
            names += [(start + "/".join(parts[place:]), reader) for start in ("", "./", "../")]
    values = files.circuit.parameters.values()
    names += [(each[1:-1], reader) for each in values if isinstance(each, str) and each[0] == '"']
    names += [(word.text[1:-1], word.file) for word in words if word.kind == "string"]
    for name, named_in in dict.fromkeys(names):
        if found := files.find_data(name, named_in):
            yield name, found
