"""A clock from a user's own run of a vendor's tool, attached to the result of the same core."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from pydantic import Field
from sqlalchemy import Connection, insert, select

from pqhw_catalog.choices import assignments
from pqhw_catalog.record import Record
from pqhw_catalog.result import Result
from pqhw_catalog.targets import target_named
from pqhw_db.engine import among
from pqhw_db.literature.row import Row
from pqhw_db.tables import vendor_clocks


class VendorClock(Record):
    """It is no measurement of pqhw's, so it is never a result's `timing`, and is never ranked."""

    published_id: str
    source: str
    device: str | None
    tool: str | None
    fmax_mhz: float
    latency_us: dict[str, float] = Field(description="Each operation's cycles at this clock.")


def why_not_attachable(row: Row, result: Result | None) -> tuple[str, str] | None:
    """The column at fault, and the reason."""
    if result is None:
        return "result_id", "there is no such result on this server"
    config = result.config
    family = target_named(config.target).family
    rules = {
        "fmax_mhz": (row.fmax_mhz is not None, "a row for a result needs a clock"),
        "set": (row.set == config.set, f"that result is for {config.set}"),
        "device": (row.family == family, f"that result is for the family {family}"),
        "operation": (row.operation in result.operations, "that result has no such operation"),
    }
    return next(((name, reason) for name, (holds, reason) in rules.items() if not holds), None)


def with_our_figures(row: Row, result: Result) -> Row:
    """It is a run of that very core, so it has its cycles, and that core is its closest."""
    config = result.config
    words = [config.design, *assignments(config.params), *["dsp=true"] * config.dsp]
    update: dict[str, object] = {"closest": " ".join(words), "scope": result.scope or row.scope}
    if row.cycles is None:
        update |= {"cycles": result.operations[row.operation].cycles, "includes_transfers": True}
        update["derived"] = (*row.derived, "cycles")
    return row.model_copy(update=update)


def attach(
    connection: Connection, import_id: str, published_id: str, row: Row, result: Result
) -> None:
    fmax = row.fmax_mhz or 0
    clock = VendorClock(
        published_id=published_id,
        **row.model_dump(include={"source", "device", "tool", "fmax_mhz"}),
        latency_us={name: each.cycles / fmax for name, each in result.operations.items()},
    )
    keys = {"published_id": published_id, "result_id": row.result_id, "import_id": import_id}
    connection.execute(insert(vendor_clocks).values(**keys, document=clock))


def clocks_of(connection: Connection, result_ids: Iterable[str]) -> dict[str, Sequence[object]]:
    query = select(*vendor_clocks.c["result_id", "document"]).order_by(vendor_clocks.c.published_id)
    found = defaultdict(list)
    for key, document in connection.execute(
        query.where(among(vendor_clocks.c.result_id, result_ids))
    ):
        found[key].append(document)
    return dict(found)
