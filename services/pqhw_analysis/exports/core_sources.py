"""Which files of a downloaded core are compiled, and the FuseSoC files that say so."""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from ruamel.yaml import YAML

from pqhw_catalog.config import Config
from pqhw_catalog.reports import Standalone
from pqhw_catalog.requests import Circuit, Source
from pqhw_catalog.source_paths import HEADERS, VERILOG, has_suffix
from pqhw_catalog.text import decode

_PLAIN_PATH = re.compile(r"[\w./-]+", re.ASCII)
_DEPENDS_ON_THE_TOOL = re.compile(rb"`ifn?def|(?:translate|synthesis)[_ ]off")
_VECTORS = ("inputs.hex", "outputs.hex")


@dataclass(frozen=True)
class CoreSources:
    """A circuit in its two forms: its authors' files in `rtl/`, and the standalone file."""

    circuit: Circuit
    contents: Mapping[str, bytes]
    """The authors' files, by digest."""
    standalone: Standalone

    @cached_property
    def is_plain(self) -> bool:
        """Whether any tool can read the authors' files as they are, with no options."""
        circuit, standalone = self.circuit, self.standalone
        if circuit.defines or circuit.include_dirs:
            return False
        if standalone.data_files or standalone.primitives:
            return False
        return all(
            each.listed
            and has_suffix(each.path, VERILOG + HEADERS)
            and _PLAIN_PATH.fullmatch(each.path)
            and not _DEPENDS_ON_THE_TOOL.search(self.contents[each.digest])
            for each in circuit.sources
        )

    @property
    def own_files(self) -> list[str]:
        """The authors' files that the download compiles: all or none."""
        sources = self.circuit.sources if self.is_plain else ()
        return [f"rtl/{each.path}" for each in sources if each.is_compiled]

    def files(self) -> dict[str, bytes]:
        """Both forms, by their paths in the download."""
        own = {f"rtl/{each.path}": self._guarded(each) for each in self.circuit.sources}
        return own | {name: text.encode() for name, text in self.standalone.files().items()}

    def file_list(self) -> str:
        lines = ["+incdir+rtl", *self.own_files, *self.standalone.compiled()]
        return "".join(f"{line}\n" for line in lines)

    def fusesoc_files(self, config: Config, description: str) -> dict[str, str]:
        """A core with the standalone file alone, and one with the design's name and testbench."""
        top = self.standalone.top
        filesets = self._standalone_filesets()
        used = ["standalone"]
        if self.standalone.primitives:
            used.append("tool_verilator ? (primitives)")
        alone = {
            "name": f"pqhw:{config.set}:{top}:0",
            "description": description,
            "filesets": filesets,
            "targets": {"default": {"filesets": used, "toplevel": top}},
        }
        own = self._own_filesets()
        testbench = _fileset(["testbench.sv", *map(_copied, _VECTORS)])
        options = {"tool": "verilator", "mode": "binary", "verilator_options": ["-Wno-fatal"]}
        whole = {
            "name": f"pqhw:{config.set}:{config.design}:0",
            "description": description,
            "filesets": own | self._standalone_filesets() | {"testbench": testbench},
            "targets": {
                # No target has parameters: FuseSoC would pass them to a parent's top module.
                "default": {"filesets": [*own, *used], "toplevel": top},
                "sim": {
                    "filesets": [*own, *filesets, "testbench"],
                    "toplevel": "testbench",
                    "flow": "sim",
                    "flow_options": options,
                },
            },
        }
        return {f"{top}.core": _core_file(alone), f"{config.design}.core": _core_file(whole)}

    def _own_filesets(self) -> dict[str, object]:
        if not self.is_plain:
            return {}
        header = {"is_include_file": True, "include_path": "rtl"}
        paths = [f"rtl/{each.path}" for each in self.circuit.sources]
        files = [{path: dict(header)} if has_suffix(path, HEADERS) else path for path in paths]
        return {"rtl": _fileset([*files])}

    def _standalone_filesets(self) -> dict[str, object]:
        core, *primitives = self.standalone.compiled()
        filesets = {"standalone": _fileset([core, *map(_copied, self.standalone.data_files)])}
        if primitives:
            filesets["primitives"] = _fileset([*primitives])
        return filesets

    def _guarded(self, source: Source) -> bytes:
        """A compiled file gets a guard, since another download may hold the same one."""
        data = self.contents[source.digest]
        if f"rtl/{source.path}" not in self.own_files:
            return data
        guard = f"PQHW_{source.digest[:16]}"
        return f"`ifndef {guard}\n`define {guard}\n{decode(data)}\n`endif\n".encode()


def _fileset(files: list[object]) -> object:
    return {"file_type": "systemVerilogSource", "files": files}


def _copied(name: str) -> object:
    """A file that FuseSoC puts where the tools run."""
    return {name: {"file_type": "user", "copyto": name}}


def _core_file(fields: Mapping[str, object]) -> str:
    text = io.StringIO("CAPI=2:\n")
    text.seek(0, io.SEEK_END)
    YAML().dump(fields, text)
    return text.getvalue()
