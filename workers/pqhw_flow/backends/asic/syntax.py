"""Liberty's syntax: nested groups with attributes."""

import re
from dataclasses import dataclass, field

_TOKEN = re.compile(r'/\*.*?\*/|//[^\n]*|"[^"]*"|[(){}:;]|[^\s(){}:;,"\\]+', re.DOTALL)


class LibertyError(ValueError):
    """The file is not a Liberty library that can be measured with."""


@dataclass
class Group:
    kind: str
    names: list[str]
    attributes: dict[str, list[str]] = field(default_factory=dict)
    """A simple attribute has one value, and a complex one may have several."""
    groups: list["Group"] = field(default_factory=list)

    def each(self, kind: str) -> list["Group"]:
        return [group for group in self.groups if group.kind == kind]

    def text(self, name: str, default: str = "") -> str:
        return " ".join(self.attributes.get(name, [default]))


def parse(text: str) -> Group:
    """The file's `library` group."""
    tokens = [token for token in _TOKEN.findall(text) if not token.startswith(("/*", "//"))]
    open_groups = [Group("file", [])]
    place = 0
    try:
        while place < len(tokens):
            name, place = tokens[place], place + 1
            if name == "}":
                open_groups.pop()
            elif name == ";":
                continue
            elif tokens[place] == ":":
                open_groups[-1].attributes[name] = [tokens[place + 1].strip('"')]
                place += 2
            elif tokens[place] == "(":
                end = tokens.index(")", place)
                values = [token.strip('"') for token in tokens[place + 1 : end]]
                place = end + 1
                if tokens[place] == "{":
                    open_groups[-1].groups.append(group := Group(name, values))
                    open_groups.append(group)
                    place += 1
                else:
                    open_groups[-1].attributes[name] = values
            # Anything else is the rest of an expression, in an attribute that is not read here.
        (file,) = open_groups
        (library,) = file.each("library")
    except (IndexError, ValueError):
        raise LibertyError("it does not hold one whole `library` group") from None
    return library
