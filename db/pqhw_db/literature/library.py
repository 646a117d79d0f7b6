"""Every published row: the bundled ones, which ship as a file, and the imported ones."""

import tomllib
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from pathlib import Path

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, delete, func, select
from sqlalchemy.dialects.postgresql import insert

from pqhw_catalog.record import Record, digest
from pqhw_db.literature.reading import read_rows
from pqhw_db.literature.row import Published, Row
from pqhw_db.tables import imports

_DATA = Path(__file__).parents[1] / "data"
_ID_LENGTH = 12


class Import(Record):
    id: str
    name: str
    rows: int
    created_at: datetime
    token_id: int | None = Field(exclude=True)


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
    """The bundled ones first, so that an import moves no row."""
    stored = connection.execute(select(*imports.c["id", "rows"]).order_by(imports.c.serial))
    imported = (
        Published.model_validate({**row, "id": imported_id(key, place), "import_id": key})
        for key, rows in stored
        for place, row in enumerate(rows, 1)
    )
    return [*bundled_rows(), *imported]


def imported_id(import_id: str, place: int) -> str:
    """`place` counts from 1."""
    return f"{import_id}-{place}"


def store_import(
    connection: Connection, name: str, rows: Sequence[Row], token_id: int | None
) -> tuple[Import, bool]:
    """Also says whether it is new: the same rows again change nothing."""
    key = digest(rows)[:_ID_LENGTH]
    new = insert(imports).values(id=key, name=name, rows=rows, token_id=token_id)
    is_new = connection.scalar(new.on_conflict_do_nothing().returning(imports.c.id)) is not None
    return find_imports(connection, imports.c.id == key)[0], is_new


def find_imports(connection: Connection, *conditions: ColumnElement[bool]) -> list[Import]:
    count = func.json_array_length(imports.c.rows).label("rows")
    query = select(*imports.c["id", "name", "created_at", "token_id"], count).where(*conditions)
    return [Import(**row._mapping) for row in connection.execute(query.order_by(imports.c.serial))]


def delete_import(connection: Connection, key: str) -> None:
    connection.execute(delete(imports).where(imports.c.id == key))
