"""Every published row: the bundled ones, which ship as a file, and the imported ones."""

import tomllib
from functools import cache
from pathlib import Path

from sqlalchemy import Connection

from pqhw_analysis.literature.reading import read_rows
from pqhw_analysis.literature.row import Published
from pqhw_catalog.record import digest
from pqhw_db.imports import imported_rows

_DATA = Path(__file__).parent / "data"
_ID_LENGTH = 12


@cache
def bundled_rows() -> tuple[Published, ...]:
    works = tomllib.loads((_DATA / "works.toml").read_text(encoding="utf-8"))
    rows = []
    for row in read_rows((_DATA / "published.csv").read_bytes(), "", "point"):
        key = digest(row.source, row.table, row.design, row.scheme, row.set, row.operation)
        key = digest(key, row.config, row.serves_schemes)[:_ID_LENGTH]
        cited = {"citation": works["sources"][row.source]}
        cited["reference"] = None if row.own_work else works["designs"][row.design]
        rows.append(Published(**dict(row) | cited, id=key, import_id=None))
    return tuple(rows)


def published_rows(connection: Connection) -> list[Published]:
    """The bundled rows, then the imported ones, so that an import changes no row's position."""
    imported = (Published.model_validate(row) for row in imported_rows(connection))
    return [*bundled_rows(), *imported]
