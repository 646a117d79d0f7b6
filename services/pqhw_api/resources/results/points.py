"""Every result in brief, for charts: one small document instead of pages of large ones."""

import threading
from collections import defaultdict
from typing import Any

from pydantic import Field
from pydantic_core import to_json
from sqlalchemy import Connection, func, select

from pqhw_catalog.area import AreaFigures
from pqhw_catalog.catalog import Catalog
from pqhw_catalog.config import Config
from pqhw_catalog.ranking import CAUTIONS, Group, group_of
from pqhw_catalog.record import Record, digest
from pqhw_catalog.result import Cost
from pqhw_db.engine import among
from pqhw_db.results import current_lineages
from pqhw_db.tables import result_documents, result_labels, results

_BATCH = 500
_DIGEST_LENGTH = 12
_LISTED = results.c.withdrawn.is_(None)


class BriefTiming(Record):
    fmax_mhz: float
    fmax_min_mhz: float
    fmax_max_mhz: float


class BriefFigures(Cost):
    cycles: int
    compute_cycles: int
    group: int = Field(description="Its place in `groups`.")


class BriefResult(Record):
    """The fields mean what they do in a full result."""

    id: str
    config: Config
    area: AreaFigures | None
    timing: BriefTiming | None
    operations: dict[str, BriefFigures]
    rtl: str = Field(description="The start of `fingerprints.rtl`.")
    tools: str = Field(description="The start of `fingerprints.tools`.")
    does_not_fit: str | None
    caution: str | None
    labels: list[str]
    older: bool
    bundled: bool


class Points(Record):
    groups: list[Group]
    items: list[BriefResult] = Field(description="Newest first.")


_PARTS: dict[str, tuple[str, ...]] = {
    "area": tuple(AreaFigures.model_fields),
    "timing": tuple(BriefTiming.model_fields),
}
_FIGURES = tuple(name for name in BriefFigures.model_fields if name != "group")


def points_version(connection: Connection, catalog: Catalog) -> str:
    """Changes when a result is added, removed, withdrawn, labelled or becomes older."""
    listed = select(func.count(), func.sum(results.c.serial)).where(_LISTED)
    counts = [str(each) for each in connection.execute(listed).one()]
    labels = connection.scalar(select(func.count()).select_from(result_labels))
    return digest(counts, labels, current_lineages(connection, catalog))[:20]


class PointCache:
    """Keeps what never changes about each result as JSON, so that its document is read once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._fixed: dict[str, bytes] = {}
        """By result id, an object that lacks its closing brace."""
        self._places: dict[Group, int] = {}
        self._place_by_arguments: dict[tuple[Any, ...], int] = {}

    def document(self, connection: Connection, catalog: Catalog) -> bytes:
        """`Points`, as JSON."""
        current = current_lineages(connection, catalog)
        listed = select(*results.c["id", "lineage_id", "bundled"]).where(_LISTED)
        rows = connection.execute(listed.order_by(results.c.serial.desc())).all()
        labels = defaultdict(list)
        for each in connection.execute(select(result_labels).order_by(result_labels.c.created_at)):
            labels[each.result_id].append(each.label)

        with self._lock:
            self._read(connection, [key for key, _, _ in rows if key not in self._fixed])
            items = b",".join(
                b'%b,"labels":%b,"older":%b,"bundled":%b}'
                % (
                    self._fixed[key],
                    to_json(labels[key]) if key in labels else b"[]",
                    b"false" if current.get(lineage_id, True) else b"true",
                    b"true" if bundled else b"false",
                )
                for key, lineage_id, bundled in rows
            )
            return b'{"groups":%b,"items":[%b]}' % (to_json(list(self._places)), items)

    def _read(self, connection: Connection, ids: list[str]) -> None:
        for start in range(0, len(ids), _BATCH):
            batch = among(result_documents.c.result_id, ids[start : start + _BATCH])
            for key, document in connection.execute(select(result_documents).where(batch)):
                self._fixed[key] = to_json({"id": key, **self._brief(document)})[:-1]

    def _brief(self, document: dict[str, Any]) -> dict[str, Any]:
        config, operations = document["config"], document["operations"]
        scope = document.get("scope")
        library = (document["area"] or {}).get("library")
        subject = (scope, config["design"], config["set"], config["target"], tuple(operations))
        return {
            "config": config,
            **{
                part: document[part] and {name: document[part].get(name) for name in names}
                for part, names in _PARTS.items()
            },
            "operations": {
                operation: {name: figures[name] for name in _FIGURES}
                | {"group": self._place(*subject, operation, library)}
                for operation, figures in operations.items()
            },
            **{name: document["fingerprints"][name][:_DIGEST_LENGTH] for name in ("rtl", "tools")},
            "does_not_fit": document["does_not_fit"],
            "caution": CAUTIONS.get(scope),
        }

    def _place(self, *arguments: Any) -> int:
        if arguments not in self._place_by_arguments:
            place = self._places.setdefault(group_of(*arguments), len(self._places))
            self._place_by_arguments[arguments] = place
        return self._place_by_arguments[arguments]
