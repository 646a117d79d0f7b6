"""Reads a user's YAML from the parser's nodes, which know their lines.

Scalars stay text, so that `label: 1.10` and `label: no` are kept as typed. Only null is resolved.
"""

from collections.abc import Sequence
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.events import AliasEvent
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from pqhw_catalog.choices import normalize, quote_value

_MOST_ALIASES = 20
_NULLS = ("~", "null", "Null", "NULL")


def parse_yaml(text: str) -> Any:
    """Returns dicts, lists, strings and None. Raises `YAMLError` or `ValueError`."""
    events = YAML(typ="base", pure=True).parse(text)
    if sum(isinstance(event, AliasEvent) for event in events) > _MOST_ALIASES:
        raise ValueError(f"over {_MOST_ALIASES} aliases")
    root = _compose(text)
    return None if root is None else _value(root)


def yaml_line(text: str, path: Sequence[str]) -> int | None:
    """The line of the entry at `path`, or else of the nearest entry that would contain it."""
    node, line = _compose(text), None
    for part in path:
        if isinstance(node, SequenceNode) and part.isdecimal() and int(part) < len(node.value):
            node = node.value[int(part)]
            line = node.start_mark.line + 1
        elif isinstance(node, MappingNode):
            entries = {normalize(name): entry for name, entry in _entries(node).items()}
            if normalize(part) not in entries:
                break
            key, node = entries[normalize(part)]
            line = key.start_mark.line + 1
        else:
            break
    return line


def _compose(text: str) -> Any:
    return YAML(typ="base", pure=True).compose(text)


def _value(node: Node) -> Any:
    if isinstance(node, MappingNode):
        return {name: _value(value) for name, (_, value) in _entries(node).items()}
    if isinstance(node, SequenceNode):
        return [_value(item) for item in node.value]
    return None if node.value == "" or _is_unquoted(node, _NULLS) else node.value


def _entries(mapping: MappingNode) -> dict[str, tuple[Node, Node]]:
    """The key and value nodes by name, including those that a merge key (`<<`) brings in."""
    merged: dict[str, tuple[Node, Node]] = {}
    own: dict[str, tuple[Node, Node]] = {}
    for key, value in mapping.value:
        if not isinstance(key, ScalarNode):
            raise _error(key, "a key must be a name")
        if _is_unquoted(key, ("<<",)):
            for source in value.value if isinstance(value, SequenceNode) else [value]:
                if not isinstance(source, MappingNode):
                    raise _error(key, "<< takes a mapping, such as *base, or a list of them")
                merged = _entries(source) | merged  # The earlier source wins.
        elif key.value in own:
            raise _error(key, f"found duplicate key {quote_value(key.value)}")
        elif _is_entry_read_as_text(key, value):
            raise _error(value, "a colon must be followed by a plain space")
        else:
            own[key.value] = (key, value)
    return merged | own


def _is_entry_read_as_text(key: Node, value: Node) -> bool:
    """Whether a nested `name: value` has a no-break space after its colon, and so is no entry."""
    is_nested = value.start_mark.line > key.start_mark.line
    return is_nested and isinstance(value, ScalarNode) and ":\N{NO-BREAK SPACE}" in value.value


def _is_unquoted(node: Node, words: tuple[str, ...]) -> bool:
    return isinstance(node, ScalarNode) and not node.style and node.value in words


def _error(node: Node, problem: str) -> MarkedYAMLError:
    return MarkedYAMLError(problem=problem, problem_mark=node.start_mark)
