"""The synthesize step of an ASIC target."""

import json
from collections import Counter

from pqhw_catalog.reports import AsicReport, CriticalPath
from pqhw_catalog.requests import SynthesizeRequest
from pqhw_flow.backends.asic.circuit import (
    MEMORY,
    Module,
    library_cells,
    memory_bits,
    source_names,
    stand_ins,
)
from pqhw_flow.backends.asic.liberty_files import LIBERTY, copy_liberty
from pqhw_flow.backends.asic.library import Library, read_library
from pqhw_flow.backends.asic.syntax import LibertyError
from pqhw_flow.backends.asic.timing import Instance, TimingPath, slowest_path
from pqhw_flow.errors import StepError
from pqhw_flow.workspace import Workspace
from pqhw_flow.yosys.scripts import NETLIST, read_command, run_synthesis

_LOADS = "loads.constr"
_MAPPING = "mapping.abc"
_ABC_SCRIPT = "strash; dc2; &get -n; &dch; &nf; &put; buffer -p; upsize; dnsize; stime -p"

# What no one would build as an SRAM: a table of constants, a few words, or many write ports.
_NOT_MEMORIES = ("r:WR_PORTS=0", "r:SIZE<16", "r:WR_PORTS>2")


def synthesize_asic(
    workspace: Workspace, request: SynthesizeRequest, files: list[str]
) -> AsicReport:
    """Maps the design to the library and times it, and leaves its netlist in the workspace."""
    try:
        library = read_library(copy_liberty(request.family, workspace.path))
    except LibertyError as error:
        raise StepError("tool", f"{request.family} has no usable Liberty file: {error}") from None
    _map(workspace, request, files, library)
    module = json.loads((workspace.path / NETLIST).read_bytes())["modules"][request.circuit.top]
    instances = library_cells(module, library)
    cells = Counter(each.cell.name for each in instances)
    workspace.note("\n".join(f"{number:10,} {cell}" for cell, number in sorted(cells.items())))
    um2 = sum(library.cells[name].area * number for name, number in cells.items())
    path = slowest_path([*instances, *stand_ins(module, library)])
    period_ns = path.period * library.nanoseconds
    return AsicReport(
        yosys=workspace.tools.yosys,
        library=library.title,
        um2=round(um2, 1),
        gate_equivalents=round(um2 / library.nand2.area),
        ff=sum(each.cell.clock is not None for each in instances),
        memory_bits=memory_bits(module),
        cells=cells,
        fmax_mhz=round(1000 / period_ns, 3),
        critical_path=_named(path, module, period_ns),
    )


def _map(
    workspace: Workspace, request: SynthesizeRequest, files: list[str], library: Library
) -> None:
    flip_flop = library.flip_flop
    load = max(max(loads) for pin, loads in flip_flop.loads.items() if pin != flip_flop.clock)
    (workspace.path / _LOADS).write_text(
        f"set_driving_cell {library.buffer.name}\nset_load {load * library.femtofarads:f}\n"
    )
    (workspace.path / _MAPPING).write_text(_ABC_SCRIPT)
    script = [
        read_command(request.circuit, files),
        "delete t:$print",
        f"synth -flatten -top {request.circuit.top} -run :fine",
        "opt -fast -full",
        *(f"memory_map t:{MEMORY} {rule} %i" for rule in _NOT_MEMORIES),
        "opt -full",
        "techmap",
        "opt -fast",
        f"dfflibmap -liberty {LIBERTY}",
        # Without -exe, Yosys talks to ABC's prompt, and hangs if the folder's path is long.
        f"abc -exe yosys-abc -liberty {LIBERTY} -constr {_LOADS} -script {_MAPPING}",
        "delete t:$scopeinfo",
        "opt_clean",
        f"write_json {NETLIST}",
    ]
    run_synthesis(workspace, request.circuit, files, script)


def _named(path: TimingPath, module: Module, period_ns: float) -> CriticalPath:
    names = source_names(module)

    def register(instance: Instance) -> str:
        outputs = (net for pin, net in instance.nets.items() if pin in instance.cell.arcs)
        if instance.name not in module["cells"]:
            return instance.name
        return next(filter(None, map(names.get, outputs)), "a flip-flop with no name")

    return CriticalPath(
        start=register(path.start),
        end=register(path.end),
        through=tuple(filter(None, map(names.get, path.nets[1:]))),
        logic_ns=round(period_ns, 3),
        routing_ns=None,
        seed=None,
    )
