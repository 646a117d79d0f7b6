"""One module of a core, simulated alone and driven from Python a cycle at a time."""

import ctypes
import re
import subprocess

from pqhw_catalog.catalog import load_catalog
from pqhw_flow.settings import FlowSettings
from pqhw_flow.tools import find_tools

_PORT = re.compile(r"VL_(?:IN|OUT)(?:8|16|64|W)?\(&?(\w+),(\d+),(\d+)")
_SHIM = """#include "Vunit.h"
static Vunit *unit;
extern "C" void open_unit() {
  auto *context = new VerilatedContext;
  context->threads(1);
  context->randReset(2);
  context->randSeed(1);
  unit = new Vunit{context};
}
extern "C" void eval() { unit->eval(); }
"""


class Unit:
    """Ports are read and written as integers: `unit["a_i"] = 3`, then `unit["sum_o"]`.

    `sources` is a design's name, or paths. Registers start from random values, and so do the
    inputs, except that a `wipe_i` is low. Ports must be packed, and assertions are left out.
    """

    def __init__(self, folder, sources, top, **parameters):
        folder.mkdir(exist_ok=True)
        environment = find_tools(FlowSettings()).environment()

        def run(*command):
            done = subprocess.run(
                command, cwd=folder, env=environment, capture_output=True, text=True
            )
            assert done.returncode == 0, done.stdout + done.stderr

        if isinstance(sources, str):
            files = load_catalog().designs[sources].files
            for path, data in files.items():
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(data)
            sources = [path for path in files if not path.endswith("h")]
        run(
            *("verilator", "--cc", "--exe", "--prefix", "Vunit", "--Mdir", "obj", "-o", "unit.so"),
            *("--top-module", top, "--x-initial", "unique", "--no-assert", "--no-timing"),
            *("-Wno-fatal", "--quiet", "-CFLAGS", "-fPIC", "-LDFLAGS"),
            "-shared -static-libstdc++ -static-libgcc -Wl,-Bsymbolic",
            *(f"-G{name}={value}" for name, value in parameters.items()),
            *map(str, sources),
            "shim.cpp",
        )
        ports = _PORT.findall((folder / "obj/Vunit.h").read_text())
        self._bits = {name: int(high) - int(low) + 1 for name, high, low in ports}
        finders = (f'extern "C" void *at_{n}() {{ return &unit->{n}; }}\n' for n in self._bits)
        (folder / "shim.cpp").write_text(_SHIM + "".join(finders))
        run("make", "--silent", "-C", "obj", "-f", "Vunit.mk", "OBJCACHE=ccache", "OPT_FAST=-O1")
        self._library = ctypes.CDLL(str(folder / "obj/unit.so"))
        self._library.open_unit()
        self._addresses = {}
        for name in self._bits:
            finder = self._library[f"at_{name}"]
            finder.restype = ctypes.c_void_p
            self._addresses[name] = finder()
        if "wipe_i" in self._bits:
            self["wipe_i"] = 0

    def __setitem__(self, name, value):
        bits = self._bits[name]
        data = (int(value) % (1 << bits)).to_bytes(-(-bits // 8), "little")
        ctypes.memmove(self._addresses[name], data, len(data))

    def __getitem__(self, name):
        self._library.eval()
        data = ctypes.string_at(self._addresses[name], -(-self._bits[name] // 8))
        return int.from_bytes(data, "little")

    def set(self, **inputs):
        for name, value in inputs.items():
            self[name] = value

    def tick(self, cycles=1, **inputs):
        """Sets these inputs, which then keep their values, and gives rising edges of `clk_i`."""
        self.set(**inputs)
        for level in (0, 1) * cycles:
            self["clk_i"] = level
            self._library.eval()

    def reset(self, **inputs):
        self.tick(rst_i=1, **inputs)
        self["rst_i"] = 0
