"""Writes the folder `board` into a download: the bridge, a top module, pins and a build script."""

from dataclasses import dataclass
from pathlib import Path
from string import Template

from pqhw_catalog.catalog import bundled_tree
from pqhw_catalog.choices import ConfigError, choose
from pqhw_catalog.core_facts import CoreFacts
from pqhw_flow.backends.ecp5.spread import nextpnr_flags
from pqhw_flow.board.boards import BOARD_ALIASES, BOARDS, Board

FOLDER = "board"
BRIDGE_FILES = (
    "wipe_pkg.sv",
    "wipeable_ram.sv",
    "skid_buffer.sv",
    "uart_receiver.sv",
    "uart_transmitter.sv",
    "uart_bridge_pkg.sv",
    "uart_bridge_requests.sv",
    "uart_bridge_answers.sv",
    "uart_bridge_player.sv",
    "uart_bridge_recorder.sv",
    "uart_bridge_meter.sv",
    "uart_bridge.sv",
)
NETLIST, ROUTED, BITSTREAM = (f"{FOLDER}/board_top.{end}" for end in ("json", "config", "bit"))
YOSYS_ARGUMENTS = ("-v2", "-s", f"{FOLDER}/synthesize.ys")
PACK_ARGUMENTS = ("--compress", ROUTED, BITSTREAM)

_TEMPLATES = Path(__file__).parent / "templates"
_FEWEST_BIT_CYCLES = 8
_MOST_BAUD_ERROR = 0.02
_DEFAULT_BUFFER_BYTES = (4 * 1024, 64 * 1024)
_BUFFER_BEATS = (8, 2**16)
_RESERVED_BEATS = 8
"""The output buffer stops the core a few beats before it is full."""


class _Template(Template):
    """SystemVerilog, Tcl and the shell have their own use for the dollar sign."""

    delimiter = "@@"


@dataclass(frozen=True)
class Project:
    """A user's choices for a board. Making one raises `ConfigError` if they cannot be built."""

    board: Board
    baud: int
    buffer_kib: int | None = None

    def __post_init__(self) -> None:
        clock_hz = self.board.clock_hz
        if self.baud * _FEWEST_BIT_CYCLES > clock_hz:
            most = clock_hz // _FEWEST_BIT_CYCLES
            raise ConfigError("baud", f"the {self.board.title} allows at most {most:,} baud")
        nearest = clock_hz / self.bit_cycles
        if abs(nearest / self.baud - 1) > _MOST_BAUD_ERROR:
            message = f"the nearest rate to {self.baud:,} baud on this board is {nearest:,.0f}"
            raise ConfigError("baud", f"{message}, which is too far off")

    @property
    def bit_cycles(self) -> int:
        return round(self.board.clock_hz / self.baud)

    def buffer_beats(self, beat_bytes: int, needed_beats: int) -> int:
        """A buffer's size: the one asked for, or else enough for the testbench's calls."""
        if self.buffer_kib:
            beats = -(-self.buffer_kib * 1024 // beat_bytes)
        else:
            least, most = (size // beat_bytes for size in _DEFAULT_BUFFER_BYTES)
            beats = min(max(needed_beats + _RESERVED_BEATS, least), most)
        least, most = _BUFFER_BEATS
        return min(max(1 << (beats - 1).bit_length(), least), most)

    def route_arguments(self, core: CoreFacts) -> list[str]:
        """For nextpnr, which fails if the board's clock is not met."""
        files = ("--json", NETLIST, "--lpf", f"{FOLDER}/pins.lpf", "--textcfg", ROUTED)
        return [*self.board.part.split(), *nextpnr_flags(core.routing_flags), *files]

    def write(self, download: Path, core: CoreFacts) -> None:
        (download / FOLDER).mkdir()
        for name, text in self._files(core).items():
            (download / FOLDER / name).write_text(text, encoding="utf-8")

    def _files(self, core: CoreFacts) -> dict[str, str]:
        board = self.board
        sources = [f"{core.top}.sv", *(f"{FOLDER}/{n}" for n in (*BRIDGE_FILES, "board_top.sv"))]
        primitives = ["primitives.sv"] if core.has_primitives else []
        values = core.model_dump() | {
            "title": board.title,
            "part": board.part,
            "loader_name": board.loader_name,
            "clock_mhz": f"{board.clock_hz / 1e6:g}",
            "baud": self.baud,
            "bit_cycles": self.bit_cycles,
            "in_buffer": self.buffer_beats(core.in_bytes, core.in_beats),
            "out_buffer": self.buffer_beats(core.out_bytes, core.out_beats),
            "sources": " ".join(sources),
            "sources_and_primitives": " ".join([*primitives, *sources]),
            "max_dsp": -1 if core.dsp else 0,
            "no_dsp": "" if core.dsp else " -nodsp",
            "yosys_arguments": " ".join(YOSYS_ARGUMENTS),
            "route_arguments": " ".join(self.route_arguments(core)),
            "pack_arguments": " ".join(PACK_ARGUMENTS),
        }
        if board.tool == "vivado":
            scripts, files = ["vivado.tcl"], {"pins.xdc": _xdc(board)}
            values["build"] = f"vivado -mode batch -source {FOLDER}/vivado.tcl"
        else:
            scripts, files = ["synthesize.ys", "build.sh"], {"pins.lpf": _lpf(board)}
            values["build"] = f"sh {FOLDER}/build.sh"
        for name in ("board_top.sv", "README.md", *scripts):
            template = _Template((_TEMPLATES / f"{name}.in").read_text("utf-8"))
            files[name] = template.substitute(values)
        common = bundled_tree() / "common"
        return files | {name: (common / name).read_text("utf-8") for name in BRIDGE_FILES}


def board_named(name: str) -> Board:
    return BOARDS[choose("board", name, BOARDS, BOARD_ALIASES)]


def _lpf(board: Board) -> str:
    """Pins for nextpnr. The line idles high, and the button low."""
    pulls = {"rx_i": "UP", "tx_o": "UP", "button_i": "DOWN"}
    lines = [f'FREQUENCY PORT "clk_i" {board.clock_hz / 1e6:g} MHz;']
    for port, pin in board.pins.items():
        lines.append(f'LOCATE COMP "{port}" SITE "{pin}";')
        lines.append(f'IOBUF PORT "{port}" IO_TYPE=LVCMOS33 PULLMODE={pulls.get(port, "NONE")};')
    return "".join(f"{line}\n" for line in lines)


def _xdc(board: Board) -> str:
    """Pins for Vivado. None but the clock's has a time to keep."""
    lines = [
        f"set_property -dict {{PACKAGE_PIN {pin} IOSTANDARD LVCMOS33}} [get_ports {port}]"
        for port, pin in board.pins.items()
    ]
    lines += [
        f"create_clock -name clk -period {1e9 / board.clock_hz:g} [get_ports clk_i]",
        "set_false_path -from [get_ports {button_i rx_i}]",
        "set_false_path -to [get_ports {tx_o led_o}]",
        "set_property CFGBVS VCCO [current_design]",
        "set_property CONFIG_VOLTAGE 3.3 [current_design]",
    ]
    return "".join(f"{line}\n" for line in lines)
