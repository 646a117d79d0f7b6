"""Every figure, declared once. The gate, the exports, the command line and the dashboard follow.

Values are read from a finished result, so a new entry also applies to stored results. For that
reason no code that assembles a result may import this module.
"""

from collections.abc import Mapping

from pqhw_catalog.families import FPGA_FAMILIES
from pqhw_catalog.figure import Document, Figure, FigureValues, Number
from pqhw_catalog.result import Result
from pqhw_catalog.sizes import sizes_of

_LOGIC_TOLERANCE = 0.05
"""Renaming a signal moves Yosys's count of logic cells by a few percent, but not its blocks."""


def _sec_formulas() -> str:
    """The slice equivalent cost of the families that have one, from their weights."""
    families: dict[str, list[str]] = {}
    for name, family in FPGA_FAMILIES.items():
        if family.weights and family.weights.sec:
            terms = (f"{weight:g} {part.upper()}" for part, weight in family.weights.sec.items())
            families.setdefault(" + ".join(terms), []).append(name)
    return "; ".join(f"{formula} on {', '.join(names)}" for formula, names in families.items())


def _size(field: str, heading: str, short_name: str, remark: str = "") -> Figure:
    """The figure for one field of `Sizes`. A part of a scheme, such as a multiplier, has none."""

    def read(scope: str, set_name: str, params: Mapping[str, object]) -> Number | None:
        sizes = sizes_of(set_name, params) if scope in ("kem", "signature", "codesign") else None
        return getattr(sizes, field, None)

    return Figure(
        name=f"{field}_bytes",
        heading=heading,
        unit="bytes",
        definition=f"The size of a {heading.lower()}{remark}, in the revision of the scheme that"
        " the core computes. It is from the specification, and only whole schemes have it.",
        stage="simulate",
        fields=("scope", "config.set", "config.params"),
        formula=read,
        tolerance=None,
        prominence="detail",
        is_count=True,
        aliases=(f"{short_name}_bytes",),
    )


_SIZE_TABLE = (
    _size("public_key", "Public key", "pk"),
    _size("secret_key", "Secret key", "sk"),
    _size("ciphertext", "Ciphertext", "ct"),
    _size("signature", "Signature", "sig", " without its message"),
)
SIZE_FIGURES = tuple(each.name for each in _SIZE_TABLE)
"""The names of the figures that are sizes of keys, ciphertexts and signatures."""

_TABLE = (
    Figure(
        name="cycles",
        heading="Cycles",
        definition="From the first input offered until the last output has left and the core is"
        " ready again, with no stalls. The median over the operation's benchmark inputs, or the"
        " slower of two middle ones. For an operation with retries, the mean: one_attempt_cycles +"
        " (expected_attempts - 1) × further_attempt_cycles, rounded up.",
        stage="simulate",
        fields=("operation.cycles",),
        tolerance=None,
        always_compared=True,
        prominence="headline",
        is_count=True,
    ),
    Figure(
        name="cycles_min",
        heading="Cycles (min)",
        definition="The fewest cycles among the benchmark inputs. Not for an operation with"
        " retries.",
        stage="simulate",
        fields=("operation.cycles_min",),
        absent_with="operation.retries",
        tolerance=None,
        prominence="detail",
        is_count=True,
    ),
    Figure(
        name="cycles_max",
        heading="Cycles (max)",
        definition="The most cycles among the benchmark inputs. Not for an operation with retries,"
        " whose time has no bound.",
        stage="simulate",
        fields=("operation.cycles_max",),
        absent_with="operation.retries",
        tolerance=None,
        always_compared=True,
        prominence="detail",
        is_count=True,
    ),
    Figure(
        name="compute_cycles",
        heading="Compute cycles",
        definition="The cycles in which a unit is busy: all arithmetic, also while operands stream"
        " in, but not plain loading and unloading. Papers often quote this one. The core reports"
        " it itself, on busy_o, so it is only as honest as the RTL. With retries, it is a mean.",
        stage="simulate",
        fields=("operation.compute_cycles",),
        tolerance=None,
        prominence="detail",
        is_count=True,
        short_name="compute",
    ),
    Figure(
        name="bus_cycles",
        heading="Bus cycles",
        definition="For a co-design: the cycles that are not compute cycles, in which its"
        " accelerator waits for the bus. The host's own time is in no count of cycles. For a"
        " design with a processor: the cycles in which that moves data to or from an accelerator.",
        stage="simulate",
        fields=("operation.bus_cycles",),
        tolerance=None,
        prominence="detail",
        is_count=True,
    ),
    Figure(
        name="processor_cycles",
        heading="Processor cycles",
        definition="Only for a design with a processor: the cycles in which that neither moves"
        " data to or from an accelerator nor waits for one.",
        stage="simulate",
        fields=("operation.processor_cycles",),
        tolerance=None,
        prominence="detail",
        is_count=True,
    ),
    Figure(
        name="cycles_per_block",
        heading="Cycles a block",
        definition="Cycles / blocks of the payload, so it includes the call's fixed cost.",
        stage="simulate",
        fields=("operation.cycles_per_block",),
        tolerance=None,
        prominence="detail",
    ),
    Figure(
        name="one_attempt_cycles",
        heading="Cycles, one attempt",
        definition="Only for an operation with retries: the cycles of the median call whose first"
        " attempt succeeds.",
        stage="simulate",
        fields=("operation.retries.one_attempt_cycles",),
        tolerance=None,
        always_compared=True,
        prominence="detail",
        is_count=True,
    ),
    Figure(
        name="further_attempt_cycles",
        heading="Cycles, further attempt",
        definition="Only for an operation with retries: the cycles that each further attempt adds."
        " If attempts differ, the most among the benchmark inputs.",
        stage="simulate",
        fields=("operation.retries.further_attempt_cycles",),
        tolerance=None,
        always_compared=True,
        prominence="detail",
        is_count=True,
    ),
    Figure(
        name="expected_attempts",
        heading="Expected attempts",
        definition="Only for an operation with retries: the mean number of attempts, as the"
        " scheme's standard gives it. It is not measured.",
        stage="simulate",
        fields=("operation.retries.expected_attempts",),
        tolerance=None,
        prominence="detail",
    ),
    Figure(
        name="lut",
        heading="LUT",
        definition="Look-up tables. On ECP5: LUT4, plus 2 for each CCU2C and 6 for each DPR16X4."
        " On Xilinx: LUT1 to LUT6, INV, SRL, and distributed RAM by the LUTs that it occupies.",
        stage="synthesize",
        kinds=("fpga",),
        fields=("area.lut",),
        tolerance=_LOGIC_TOLERANCE,
        always_compared=True,
        is_count=True,
        aliases=("luts",),
    ),
    Figure(
        name="ff",
        heading="FF",
        definition="Flip-flops.",
        stage="synthesize",
        fields=("area.ff",),
        tolerance=_LOGIC_TOLERANCE,
        always_compared=True,
        is_count=True,
    ),
    Figure(
        name="bram",
        heading="BRAM",
        definition="Block RAM. On ECP5: blocks of 18 kbit. On Xilinx: tiles of 36 kbit, a RAMB18"
        " being 0.5.",
        stage="synthesize",
        kinds=("fpga",),
        fields=("area.bram",),
        always_compared=True,
        is_count=True,
    ),
    Figure(
        name="dsp",
        heading="DSP",
        definition="Multiplier blocks: MULT18X18D on ECP5, and DSP48 on Xilinx.",
        stage="synthesize",
        kinds=("fpga",),
        fields=("area.dsp",),
        always_compared=True,
        is_count=True,
    ),
    Figure(
        name="carry_bits",
        heading="Carry bits",
        definition="On Xilinx, all bits of all carry chains. Each takes a LUT's place in a slice,"
        " but one that needs no logic counts in neither LUT nor the area.",
        stage="synthesize",
        kinds=("fpga",),
        fields=("area.carry_bits",),
        tolerance=_LOGIC_TOLERANCE,
        prominence="detail",
        is_count=True,
    ),
    Figure(
        name="lut_sites",
        heading="LUT sites",
        definition="On Xilinx, LUT plus the carry bits that have no LUT of their own. Such a bit"
        " needs no logic, but still takes a LUT's place in a slice.",
        stage="synthesize",
        kinds=("fpga",),
        fields=("area.lut_sites",),
        tolerance=_LOGIC_TOLERANCE,
        prominence="detail",
        is_count=True,
    ),
    Figure(
        name="slices",
        heading="Slices",
        definition="On a routed Xilinx part, the slices or CLBs that hold a cell of the core, for"
        " the median seed. It depends on how densely the tool places, and is in no other figure.",
        stage="route",
        kinds=("fpga",),
        fields=("area.slices",),
        tolerance=_LOGIC_TOLERANCE,
        prominence="detail",
        is_count=True,
    ),
    Figure(
        name="um2",
        heading="Cell area",
        unit="µm²",
        definition="The sum of the standard cells' areas, without memories, wires or a clock tree.",
        stage="synthesize",
        kinds=("asic",),
        fields=("area.um2",),
        tolerance=_LOGIC_TOLERANCE,
        is_count=True,
        short_heading="µm²",
    ),
    Figure(
        name="memory_bits",
        heading="Memory bits",
        definition="Words × width of each memory, once for each read port. They are in no figure"
        " of area, so quote them beside it.",
        stage="synthesize",
        kinds=("asic",),
        fields=("area.memory_bits",),
        always_compared=True,
        is_count=True,
    ),
    Figure(
        name="area",
        heading="Area",
        unit="{area}",
        definition="All resources as one number, so that none is free. On an ASIC, all but the"
        " memories.",
        stage="synthesize",
        fields=("area.total",),
        tolerance=_LOGIC_TOLERANCE,
        always_compared=True,
        prominence="headline",
        is_count=True,
    ),
    Figure(
        name="adapter_area",
        heading="Adapter area",
        unit="{area}",
        definition="Only for a design that names its core: the area of the adapter between that"
        " core and the bus. It is in no other figure.",
        stage="synthesize",
        fields=("adapter.area.total",),
        tolerance=_LOGIC_TOLERANCE,
        always_compared=True,
        is_count=True,
        is_rare=True,
        short_heading="Adapter",
    ),
    Figure(
        name="memory_area",
        heading="Memory area",
        unit="{area}",
        definition="Only for a design with a processor: the area of the memory that holds its"
        " firmware and data. It is in no other figure.",
        stage="synthesize",
        kinds=("fpga",),
        fields=("processor.memory.total",),
        absent_with="processor.memory.memory_bits",  # An ASIC's total leaves out those bits.
        tolerance=_LOGIC_TOLERANCE,
        always_compared=True,
        is_count=True,
        is_rare=True,
        short_heading="Memory",
    ),
    Figure(
        name="sec",
        heading="SEC",
        definition=f"Slice equivalent cost: {_sec_formulas()}.",
        stage="synthesize",
        kinds=("fpga",),
        fields=("area.sec",),
        tolerance=_LOGIC_TOLERANCE,
        prominence="detail",
        is_count=True,
    ),
    Figure(
        name="area_cycles",
        heading="Area × cycles",
        unit="{area} × cycles",
        definition="Area × cycles. It needs no clock, and is not an AT product.",
        stage="synthesize",
        fields=("operation.area_cycles",),
        tolerance=_LOGIC_TOLERANCE,
        prominence="headline",
        is_count=True,
    ),
    Figure(
        name="fmax_mhz",
        heading="Clock",
        unit="MHz",
        definition="The highest clock after routing, with a register on every port: the median"
        " over the seeds. On an ASIC it is before layout, from cell delays and setup times alone.",
        better="higher",
        stage="route",
        fields=("timing.fmax_mhz",),
        clock_power=1,
        tolerance=0.03,
        always_compared=True,
        prominence="headline",
        short_heading="MHz",
        short_name="clock",
        aliases=("fmax", "mhz"),
    ),
    Figure(
        name="latency_us",
        heading="Latency",
        unit="µs",
        definition="Cycles / clock.",
        stage="route",
        fields=("operation.latency_us",),
        clock_power=-1,
        without_clock="cycles",
        tolerance=0.031,  # What the clock's own tolerance allows: 1 / 0.97.
        prominence="headline",
        short_heading="µs",
        short_name="latency",
    ),
    Figure(
        name="at",
        heading="AT",
        unit="{area} × ms",
        definition="Area × latency in milliseconds.",
        stage="route",
        fields=("operation.at",),
        clock_power=-1,
        without_clock="area_cycles",
        tolerance=0.083,  # What the area's and the clock's own tolerances allow: 1.05 / 0.97.
        prominence="headline",
    ),
    Figure(
        name="gbps",
        heading="Throughput",
        unit="Gb/s",
        definition="The bits of the benchmark's payload / latency.",
        better="higher",
        stage="route",
        fields=("operation.gbps",),
        clock_power=1,
        tolerance=0.03,
        prominence="detail",
        short_heading="Gb/s",
    ),
    Figure(
        name="ops_per_second",
        heading="Operations a second",
        definition="1 / latency: one core that starts each call when the one before has ended.",
        better="higher",
        stage="route",
        fields=("operation.latency_us",),
        formula=lambda latency_us: 1e6 / latency_us,
        clock_power=1,
        tolerance=0.03,
        prominence="detail",
        short_heading="ops/s",
    ),
    *_SIZE_TABLE,
)

FIGURES: dict[str, Figure] = {each.name: each for each in _TABLE}
"""By name, in the order in which tables show them."""


def figure_aliases() -> dict[str, str]:
    """Each other name of a figure, and the name that it stands for."""
    return {
        alias: each.name
        for each in FIGURES.values()
        for alias in (each.short_name, *each.aliases)
        if alias != each.name
    }


def figure_values(result: Result | Document) -> FigureValues:
    """The value of every figure that a result has."""
    if isinstance(result, Result):
        result = result.model_dump(exclude={"schedules", "modules"})  # Large, and only lists.
    return FigureValues(
        circuit=_values(result, per_operation=False),
        operations={
            name: _values({**result, "operation": operation}, per_operation=True)
            for name, operation in result["operations"].items()
        },
    )


def memory_values(result: Document) -> dict[str, Number]:
    """The figures of area of its processor's memory. A part must hold them beside its own."""
    area = (result.get("processor") or {}).get("memory")
    return _values({"area": area}, per_operation=False)


def _values(parts: Document, *, per_operation: bool) -> dict[str, Number]:
    return {
        name: value
        for name, each in FIGURES.items()
        if each.per_operation == per_operation and (value := each.read(parts)) is not None
    }
