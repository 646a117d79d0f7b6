"""What differs between a published row and ours. The texts are shared, so they number few."""

from collections.abc import Iterator

from pqhw_analysis.literature.row import Row
from pqhw_analysis.scoreboard.yardstick import Yardstick, added_hash
from pqhw_catalog.config import Config
from pqhw_db.results import StoredResult
from pqhw_models.registry import SCHEMES_BY_NAME

TOOLS_DIFFER = (
    "Areas are indicative: ours come from Yosys, and the published ones from other tools,"
    " Vivado wherever one is named. Cycles do not depend on the tool."
)
NOT_MEASURED = "Our closest configuration has not been measured; its command measures it."
SERVES_LESS = "Our closest configuration serves fewer schemes, levels or operations."

_WHOLE_SCHEMES = ("kem", "signature", "codesign")
_OUR_REVISIONS = {name: scheme.revision for name, scheme in SCHEMES_BY_NAME.items()}


def row_notes(stick: Yardstick, ours: Config) -> Iterator[str]:
    row = stick.row
    yield from _time_notes(row)
    yield from _area_notes(stick, ours)
    if row.scope in ("kem", "signature") and not row.serves_levels:
        yield "Its circuit may serve more security levels than ours; the source does not say."
    revision = ours.params.get("spec") or _OUR_REVISIONS.get(row.scheme)
    if row.scope in _WHOLE_SCHEMES and revision and row.revision != revision:
        yield f"Its algorithm revision is {row.revision or 'not stated'}; ours is {revision}."


def source_notes(row: Row) -> Iterator[str]:
    if row.caution:
        yield f"Caution: {row.caution}"
    if row.note:
        yield row.note


def result_notes(stick: Yardstick, side: str, result: StoredResult) -> Iterator[str]:
    area = result.area
    if result.older:
        yield f"Our {side} was measured from older RTL or tools."
    if stick.unit and area is None:
        yield "Our closest configuration was only simulated; its command also gives its area."
    if area and stick.understates(result):
        yield (
            f"Our {side} has {area.carry_bits:,} carry bits to its {area.lut:,} LUTs. Each takes"
            " a LUT's place in a slice, so it is larger once placed than this area says."
        )
    if stick.hides_blocks(result):
        yield f"Our {side} uses more block RAM or DSPs, which a count of LUTs leaves out."
    if has_block_port(result.config):
        yield (
            f"Our {side} moves a whole block in a beat, and leaves any buffer for it to its user."
            " The published core's port may be narrower."
        )


def has_block_port(config: Config) -> bool:
    """Whether this is a hash core that takes a whole block in one beat."""
    scheme = SCHEMES_BY_NAME.get(config.scheme)
    return scheme is not None and scheme.kind == "hash" and config.params.get("port") == "block"


def _time_notes(row: Row) -> Iterator[str]:
    if row.scope == "codesign":
        yield "Its cycles include the processor's and ours do not, so there is no ratio."
    elif row.cycles is None:
        yield "It gives no cycles."
    elif row.operation.endswith("-polymuls"):
        yield "Both sides are one product's cycles times the operation's number of products."
    elif row.includes_transfers is None:
        yield "It does not say whether its cycles count transfers; ours do."
    elif not row.includes_transfers:
        yield "Its cycles leave transfers out, so ours are compute_cycles."
    if "cycles" in row.derived and "latency_us" not in row.derived and row.scope != "multiplier":
        yield "Its cycles are its rounded latency times its clock."


def _area_notes(stick: Yardstick, ours: Config) -> Iterator[str]:
    row = stick.row
    if stick.unit is None:
        if row.clb:
            yield "Its area is in placed CLBs, which synthesis does not give, so there is no ratio."
        elif row.scope != "codesign":
            yield "It gives no area in a unit that we measure."
        return
    if row.family is None:
        yield f"Its FPGA family is not stated; ours is {ours.target}."
    if stick.unit == "LUT":
        yield "Area is LUTs alone on both sides."
    if stick.unit == "SEC" and stick.area != row.sec:
        yield "Its area is the smaller SEC that its resources give."
    if stick.unit == "eSlice" and added_hash(row):
        yield f"Its area is the printed one plus {added_hash(row):,} eSlice for its hash core."
    elif row.includes_hash is False:
        yield "Its area leaves out the hash core; ours includes it."
    elif row.includes_hash is None and row.scope in _WHOLE_SCHEMES:
        yield "It does not say whether its area includes the hash core; ours does."
