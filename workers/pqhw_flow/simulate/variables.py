"""Lists every signal and memory of a Verilated core, so that the harness can show their values."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

_SCOPE = re.compile(r"^ +(Vcore_\w+) +(TOP\w*);$", re.MULTILINE)
_MEMBER = re.compile(
    r"^ +(?:[CSIQ]Data|VlWide|VlUnpacked|Vcore_\w+__struct)\S*(?: .*)? (\w+);$", re.MULTILINE
)
_PORT = re.compile(r"^ +VL_(?:IN|OUT|INOUT)(?:8|16|64|W)?\((\w+),", re.MULTILINE)
# Verilator's own working variables are no part of the circuit. A `__Vcell` is a port of an
# instance, and may be the only copy of the register behind it. A `__Vhsh` ends a long name.
_WORKING_VARIABLE = re.compile(r"__V(?!cell|hsh)")
_SPELLINGS = {
    r"__PVT__|__Vcell(inp|out)__": "",
    r"__BRA__": "[",
    r"__KET__": "]",
    r"__DOT__": ".",
    r"__": ".",
    r"^TOP\.": "",
}


@dataclass(frozen=True)
class Variable:
    scope: str
    """An instance that Verilator did not inline, or `TOP`."""
    member: str

    @property
    def rtl_name(self) -> str:
        name = f"{self.scope}.{self.member}"
        for pattern, spelling in _SPELLINGS.items():
            name = re.sub(pattern, spelling, name)
        return name


def find_variables(folder: Path) -> list[Variable]:
    """Reads the C++ headers that Verilator wrote into `folder`."""
    variables = []
    for module, scope in _SCOPE.findall((folder / "Vcore__Syms.h").read_text()):
        header = (folder / f"{module}.h").read_text()
        declarations = header[header.index(f" {module} final") :]  # After its struct types.
        members = _MEMBER.findall(declarations) + _PORT.findall(declarations)
        variables += [Variable(scope, m) for m in members if not _WORKING_VARIABLE.search(m)]
    return variables


def write_variables(path: Path, variables: Iterable[Variable]) -> None:
    """Writes the list that `core.cpp` includes."""
    path.write_text("".join(f"view(scopes.{each.scope}.{each.member}),\n" for each in variables))
