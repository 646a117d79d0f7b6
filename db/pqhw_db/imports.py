"""Stored imports: the files of published rows that users have uploaded."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, delete, func, select
from sqlalchemy.dialects.postgresql import insert

from pqhw_catalog.record import Record, digest
from pqhw_db.tables import imports

_ID_LENGTH = 12


class Import(Record):
    id: str
    name: str
    rows: int
    created_at: datetime
    token_id: int | None = Field(exclude=True)


def imported_rows(connection: Connection) -> Iterator[dict[str, Any]]:
    """Every imported row with its `id` and `import_id`, in the order of import."""
    stored = connection.execute(select(*imports.c["id", "rows"]).order_by(imports.c.serial))
    for import_id, rows in stored:
        for place, row in enumerate(rows, 1):
            yield {**row, "id": imported_id(import_id, place), "import_id": import_id}


def imported_id(import_id: str, place: int) -> str:
    """The id of an imported row. `place` is its number in the file, from 1."""
    return f"{import_id}-{place}"


def store_import(
    connection: Connection, name: str, rows: Sequence[Record], token_id: int | None
) -> tuple[Import, bool]:
    """Stores rows unless the same ones are stored. Returns the import, and whether it is new."""
    key = digest(rows)[:_ID_LENGTH]
    new = insert(imports).values(id=key, name=name, rows=rows, token_id=token_id)
    is_new = connection.scalar(new.on_conflict_do_nothing().returning(imports.c.id)) is not None
    return find_imports(connection, imports.c.id == key)[0], is_new


def find_imports(connection: Connection, *conditions: ColumnElement[bool]) -> list[Import]:
    """The matching imports, oldest first."""
    count = func.json_array_length(imports.c.rows).label("rows")
    query = select(*imports.c["id", "name", "created_at", "token_id"], count).where(*conditions)
    return [Import(**row._mapping) for row in connection.execute(query.order_by(imports.c.serial))]


def delete_import(connection: Connection, key: str) -> None:
    connection.execute(delete(imports).where(imports.c.id == key))
