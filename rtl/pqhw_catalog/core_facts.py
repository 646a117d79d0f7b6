"""What a download says about its core, so that a program can build around it."""

from typing import Annotated

from pydantic import Field, PositiveInt

from pqhw_catalog.families import RoutingFlag
from pqhw_catalog.manifest import Identifier
from pqhw_catalog.record import Record, digest
from pqhw_catalog.requests import Circuit

FILE_NAME = "core.json"


class CoreFacts(Record):
    core_id: Annotated[str, Field(pattern="^[0-9a-f]{16}$")]
    subject: str
    """The design, set and parameters, as the arguments of `pqhw exec`."""
    top: Identifier
    """The module with fixed parameters, which is in the file of the same name."""
    has_primitives: bool
    dsp: bool
    routing_flags: tuple[RoutingFlag, ...] = ()
    in_bytes: PositiveInt
    out_bytes: PositiveInt
    user_bits: PositiveInt
    units: PositiveInt
    max_cycles: PositiveInt
    in_beats: int
    out_beats: int
    """The beats of the testbench's calls together, one call of each operation."""


def core_id(circuit: Circuit) -> str:
    """64 bits that differ between circuits whose sources or parameters differ."""
    return digest(circuit)[:16]
