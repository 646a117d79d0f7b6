"""Which results may be ranked against each other."""

from collections.abc import Iterable

from pydantic import Field

from pqhw_catalog.record import Record
from pqhw_catalog.sets import SETS
from pqhw_catalog.targets import FPGA_TARGETS
from pqhw_models.registry import Scope
from pqhw_models.ring_mul.ring import Ring

CAUTIONS: dict[Scope | None, str] = {"codesign": "co-design: the host's time is left out"}
"""What must be said wherever a figure of such a circuit is shown."""

_MODULI = {Ring.CYCLIC: "x^{} - 1", Ring.NEGACYCLIC: "x^{} + 1", Ring.PRIME: "x^{} - x - 1"}


_SAME_JOB = {"mul-large"}
"""A multiplier that also takes two large operands is still a rival for `mul`."""


class Group(Record):
    """Like results. A front or a best one is only ever taken among equal groups."""

    family: str
    library: str | None = Field(description="Of an ASIC, since a target's file can be replaced.")
    operation: str
    level: int | None
    scope: Scope | None = Field(description="The kind of circuit.")
    supports: tuple[str, ...] = Field(description="Every operation that the circuit has.")
    ring: str | None = Field(description="Of a multiplier.")
    only: str | None = Field(description="A design or set that is too little known to have a like.")


def group_of(
    scope: Scope | None,
    design: str,
    set_name: str,
    target: str,
    benchmarks: Iterable[str],
    operation: str,
    library: str | None = None,
) -> Group:
    """The group of one of a result's `benchmarks`, which are the keys of its `operations`."""
    known = SETS.get(set_name)
    ring = None
    if scope == "multiplier" and known and "n" in known.facts:
        # A set without q and ring is HQC's, over the bits.
        modulus = _MODULI[Ring(known.facts.get("ring", Ring.CYCLIC))].format(known.facts["n"])
        ring = f"{modulus}, q = {known.facts.get('q', 2)}"
    has_likes = scope and known and (ring or scope != "multiplier")
    return Group(
        family=FPGA_TARGETS[target].family if target in FPGA_TARGETS else target,
        library=library,
        operation=operation,
        level=known.level if known else None,
        scope=scope,
        supports=tuple(sorted({name.partition(":")[0] for name in benchmarks} - _SAME_JOB)),
        ring=ring,
        only=None if has_likes else f"{design}, {set_name}",
    )
