"""Joins VHDL and Verilog: each entity that the circuit uses becomes a module."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pqhw_catalog.choices import listing
from pqhw_catalog.source_paths import VHDL
from pqhw_flow.errors import StepError
from pqhw_flow.frontend.files import CircuitFiles
from pqhw_flow.frontend.units import Unit, instances, units_in_use
from pqhw_flow.frontend.vhdl.convert import convert
from pqhw_flow.frontend.vhdl.entities import Entity, VhdlLibrary, write_vhdl
from pqhw_flow.frontend.vhdl.generics import (
    Use,
    Values,
    elaborated_values,
    from_bits,
    from_parameter,
    replaced,
)
from pqhw_flow.frontend.words import Word, after_brackets, items, text_at
from pqhw_flow.workspace import Workspace

_MOST_CHANGES_OF_LANGUAGE = 16


def with_vhdl(workspace: Workspace, files: CircuitFiles, units: list[Unit]) -> list[Unit]:
    """Adds a module for each entity and set of generics, and points the instances at those."""
    if not files.compiled(VHDL):
        return units
    circuit, library = files.circuit, write_vhdl(workspace, files)
    in_verilog = {unit.name for unit in units if unit.name}
    modules = _Modules(workspace, library, in_verilog | {circuit.top})
    if circuit.top not in in_verilog and (entity := library.entities.get(circuit.top.lower())):
        units = [*units, modules.top(entity, circuit.top, circuit.parameters)]
    # Converted VHDL may instantiate Verilog, which may instantiate more VHDL.
    for _ in range(_MOST_CHANGES_OF_LANGUAGE):
        units = [*units, *modules.take_new()]
        used = units_in_use(units, circuit.top)
        if not (uses := _uses(used, library, {unit.name for unit in units})):
            return units
        values: Mapping[Use, Sequence[Values]] = {use: [()] for use in uses}
        if any(use.generics for use in uses):
            values = elaborated_values(workspace, files, used, uses)
        units = replaced(units, {use: _statement(use, values[use], modules) for use in uses})
    raise StepError("compile", "VHDL and Verilog instantiate each other without end")


class _Modules:
    """Converts each entity once for each set of generics, under names that nothing else has."""

    def __init__(self, workspace: Workspace, library: VhdlLibrary, taken: set[str]) -> None:
        self._workspace = workspace
        self._library = library
        self._taken = taken
        self._known: dict[tuple[str, str], Unit] = {}
        self._new: list[Unit] = []

    def module(self, entity: Entity, generics: Mapping[str, str]) -> Unit:
        key = (entity.name, str(sorted(generics.items())))
        if key not in self._known:
            units = convert(self._workspace, self._library, entity, generics)
            units[-1] = _with_ports_in_order(units[-1], entity)
            names = {str(unit.name): self._free_name(str(unit.name)) for unit in units}
            self._new += [_renamed(unit, names) for unit in units]
            self._known[key] = self._new[-1]
        return self._known[key]

    def top(self, entity: Entity, name: str, parameters: Mapping[str, int | str]) -> Unit:
        """The entity as the top module, which declares the parameters that the tools will set."""
        generics = {}
        for given, value in parameters.items():
            if (kind := entity.generics.get(given.lower())) is None:
                has = f"; it has {listing(list(entity.generics))}" if entity.generics else ""
                raise StepError("compile", f"{entity.name} has no generic {given}{has}")
            generics[given.lower()] = from_parameter(kind, value)
        module = self.module(entity, generics)
        keyword, _, *rest = _renamed(module, {}).words
        declared = ", ".join(f"parameter {given} = 0" for given in parameters)
        return Unit(name, [keyword, *keyword.written(f"{name} #({declared})"), *rest])

    def take_new(self) -> list[Unit]:
        new, self._new = self._new, []
        return new

    def _free_name(self, name: str) -> str:
        """A name that is no entity's, so that an instance of it is not converted again."""
        free, number = name, 0
        while free in self._taken or free.lower() in self._library.entities:
            number += 1
            free = f"{name}_vhdl{number if number > 1 else ''}"
        self._taken.add(free)
        return free


def _with_ports_in_order(module: Unit, entity: Entity) -> Unit:
    """Restores the entity's order, which connections by position need. GHDL puts inputs first."""
    words = module.words
    if text_at(words, 2) != "(":
        return module

    def position(port: Sequence[Word]) -> int:
        """GHDL splits a record into ports that are named `<port>_<field>`."""
        name = port[-1].name.lower()
        owners = [each for each in entity.ports if f"{name}_".startswith(f"{each}_")]
        if not owners:
            raise StepError("tool", f"GHDL gave {entity.name} a port {name} that it does not have")
        return entity.ports.index(max(owners, key=len))

    end = after_brackets(words, 2) - 1
    ports = sorted(items(words[3:end]), key=position)
    listed = [word for port in ports for word in (*port, *port[-1].written(","))]
    return replace(module, words=[*words[:3], *listed[:-1], *words[end:]])


def _renamed(unit: Unit, names: Mapping[str, str]) -> Unit:
    """The module, with new names for itself and for the modules that it instantiates."""
    words = list(unit.words)
    for place in (1, *(each.start for each in instances(words, names))):
        words[place] = words[place]._replace(text=names.get(words[place].name, words[place].text))
    return replace(unit, name=words[1].name, words=words)


def _uses(units: Sequence[Unit], library: VhdlLibrary, defined: set[str | None]) -> list[Use]:
    """The statements that instantiate an entity, in whatever case they spell its name."""
    uses = []
    for unit in units:
        names = {name for name in unit.mentions - defined if name.lower() in library.entities}
        for each in instances(unit.words, names) if names else ():
            uses.append(Use(unit, each, library.entities[unit.words[each.start].name.lower()]))
    return uses


def _statement(use: Use, variants: Sequence[Values], modules: _Modules) -> list[Word]:
    """The statement for the converted module. With several, the generics' values choose one."""
    given, words = use.generics, []
    for number, values in enumerate(variants, 1):
        bits = dict(zip(given, values, strict=True))
        generics = {name: from_bits(use.entity.generics[name], each) for name, each in bits.items()}
        module = modules.module(use.entity, generics)
        test = " && ".join(f"({given[name]}) == {len(each)}'b{each}" for name, each in bits.items())
        start = "else " if number > 1 else ""
        start += f"if ({test}) " if number < len(variants) else ""
        words += use.word.written(f"{start}{module.name}") + _connections(use, module)
    return words or use.word.written("if (0) begin end")


def _connections(use: Use, module: Unit) -> list[Word]:
    """The instance's name and connections, with each port spelled as the module spells it."""
    header = module.words[: [word.text for word in module.words].index(";")]
    ports = {word.name.lower(): word.text for word in header if word.kind == "name"}
    words = use.unit.words[use.instance.label : use.instance.end]
    words[0] = words[0]._replace(space=" ")
    for place, word in enumerate(words):
        if text_at(words, place - 1) == "." and text_at(words, place - 2) in ("(", ","):
            words[place] = word._replace(text=ports.get(word.name.lower(), word.text))
    return words
