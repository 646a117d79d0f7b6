"""Writes a circuit's VHDL for GHDL, and reads the names, generics and ports of its entities."""

import re
from dataclasses import dataclass

from pqhw_catalog.rtl_bans import vhdl_refusal
from pqhw_catalog.source_files import file_names
from pqhw_catalog.source_paths import VHDL
from pqhw_catalog.vhdl_text import vhdl_for_synthesis
from pqhw_flow.errors import StepError
from pqhw_flow.frontend.data_files import write_data_file
from pqhw_flow.frontend.files import CircuitFiles
from pqhw_flow.workspace import Workspace

FOLDER = "vhdl"

_ENTITY = re.compile(r"\bentity\s+(\w+)\s+is\b", re.IGNORECASE)
_DEFINITION = re.compile(
    r"\b(?:entity|package(?:\s+body)?|context|architecture\s+\w+\s+of)\s+(\w+)\s+is\b"
    r"|\bconfiguration\s+(\w+)\s+of\b"
)
_INTEGER_VARIABLE = re.compile(
    r"\bvariable(\s+(\w+)\s*:\s*(?:integer|natural|positive)\s*:=)", re.IGNORECASE
)
_DECLARATION = re.compile(
    r"\s*(?:constant\s|signal\s)?([\w\s,]+):\s*(?:in\s+)?([\w.]+)", re.IGNORECASE
)
_LIBRARIES = re.compile(r"\blibrary\s+([\w\s,]+);", re.IGNORECASE)
_VENDOR_PACKAGE = re.compile(r"\buse\s+(?:unisim|unimacro|xpm)\.[\w.]+\s*;", re.IGNORECASE)
_INTEGER = re.compile(r"\b(\w+)\s*:\s*(?:integer|natural|positive)\b", re.IGNORECASE)
_FLOATING = re.compile(r"""'Z'|"[\w-]*Z[\w-]*\"""", re.IGNORECASE)
_OUTSIDE = re.compile(r'"(?:/|[^"\n]*\.\./)[^"\n]*\w"')


@dataclass(frozen=True)
class Entity:
    name: str
    generics: dict[str, str]
    """The type of each generic by its name, both in lower case."""
    ports: tuple[str, ...]
    """In the order of their declaration, and in lower case."""


@dataclass(frozen=True, eq=False)
class VhdlFile:
    path: str
    """In the workspace."""
    defines: frozenset[str]
    """Its entities, packages and configurations, and those whose bodies it has, in lower case."""
    mentions: frozenset[str]


@dataclass(frozen=True)
class VhdlLibrary:
    files: list[VhdlFile]
    entities: dict[str, Entity]
    """By name, in lower case."""
    integers: frozenset[str]
    """The names that are declared as integers, in lower case."""
    has_tri_states: bool
    """Whether a literal may have the value Z."""

    def paths_for(self, entity: Entity) -> list[str]:
        """The files that an entity needs, so that an error in another file does no harm."""
        needed = [each for each in self.files if entity.name.lower() in each.defines]
        for file in needed:
            needed += [f for f in self.files if f not in needed and f.defines & file.mentions]
        return [each.path for each in self.files if each in needed]


def write_vhdl(workspace: Workspace, files: CircuitFiles) -> VhdlLibrary:
    """Writes the listed VHDL files, which together are the library `work`."""
    written, entities, integers = [], {}, set()
    defined_in: dict[str, tuple[str, list[str]]] = {}
    has_tri_states = False
    for path in files.compiled(VHDL):
        text = _in_one_library(vhdl_for_synthesis(path, files.text(path)))
        text = _with_data_files(workspace, files, path, text)
        if refused := vhdl_refusal(text):
            raise StepError("compile", f"{path}:{refused[0]}: {refused[1]}")
        for found in _ENTITY.finditer(text):
            name = found[1].lower()
            other, words = defined_in.setdefault(name, (path, text.split()))
            if words != text.split():
                raise StepError("compile", f"{path}: the entity {found[1]} is also in {other}")
            generics, end = _declarations("generic", text, found.end())
            ports, _ = _declarations("port", text, end)
            entities[name] = Entity(found[1], generics, tuple(ports))
        integers |= {name.lower() for name in _INTEGER.findall(text)}
        has_tri_states |= bool(_FLOATING.search(text))
        copy, lower = workspace.path / FOLDER / path, text.lower()
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(_with_constant_bounds(text), encoding="latin-1", errors="replace")
        defines = frozenset(name for names in _DEFINITION.findall(lower) for name in names if name)
        written.append(VhdlFile(f"{FOLDER}/{path}", defines, frozenset(re.findall(r"\w+", lower))))
    return VhdlLibrary(written, entities, frozenset(integers), has_tri_states)


def _in_one_library(text: str) -> str:
    """Reads every library but the standard ones as `work`, and drops the vendor's packages."""

    def lines_of(found: re.Match[str]) -> str:
        return "\n" * found[0].count("\n")

    named = {name.strip().lower() for each in _LIBRARIES.findall(text) for name in each.split(",")}
    text = _VENDOR_PACKAGE.sub(lines_of, text)
    text = _LIBRARIES.sub(lambda found: f"library ieee;{lines_of(found)}", text)
    for name in sorted(named - {"ieee", "std", "work"}):
        prefix = rf"(\b(?:use|entity|configuration|new)\s+){re.escape(name)}\."
        text = re.sub(prefix, r"\1work.", text, flags=re.IGNORECASE)
    return text


def _with_constant_bounds(text: str) -> str:
    """Makes a constant of a variable that bounds a loop and is never assigned, as GHDL 2 needs."""
    loops = " ".join(re.findall(r"\bfor\s+\w+\s+in\b([^;]*?)\bloop\b", text.lower()))
    assigned = re.findall(r"\b(\w+)\s*:=", text.lower())
    fixed = set(re.findall(r"\w+", loops)) - set(assigned)
    return _INTEGER_VARIABLE.sub(
        lambda found: f"constant{found[1]}" if found[2].lower() in fixed else found[0], text
    )


def _with_data_files(workspace: Workspace, files: CircuitFiles, path: str, text: str) -> str:
    """Points each string that names a data file at its copy, and refuses one that leads outside."""
    for name in file_names(path, text):
        if found := files.find_data(name, path):
            text = text.replace(f'"{name}"', f'"{write_data_file(workspace, files, found)}"')
    if outside := _OUTSIDE.search(text):
        line = text.count("\n", 0, outside.start()) + 1
        raise StepError("compile", f"{path}:{line}: {outside[0]} is not among the design's files")
    return text


def _declarations(keyword: str, text: str, place: int) -> tuple[dict[str, str], int]:
    """Reads the `generic` or `port` list at this place, if there is one, and says where it ends."""
    opening = re.compile(rf"[\s;]*{keyword}\s*\(", re.IGNORECASE).match(text, place)
    if not opening:
        return {}, place
    start, depth, end = opening.end(), 1, len(text)
    for bracket in re.compile(r"""'.'|"[^"\n]*"|[()]""").finditer(text, start):
        depth += (bracket[0] == "(") - (bracket[0] == ")")
        if not depth:
            end = bracket.start()
            break
    declarations = filter(None, map(_DECLARATION.match, text[start:end].lower().split(";")))
    types = {name.strip(): each[2] for each in declarations for name in each[1].split(",")}
    return types, end + 1
