"""Pages of a table, newest first."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, Select


def newest_first(
    connection: Connection, query: Select[*tuple[Any, ...]], limit: int
) -> tuple[Sequence[Row[*tuple[Any, ...]]], int | None]:
    """Up to `limit` rows, with the cursor of the next page. The query must select `serial`."""
    ordered = query.order_by(query.selected_columns.serial.desc())
    rows = connection.execute(ordered.limit(limit + 1)).all()
    return rows[:limit], rows[limit - 1].serial if len(rows) > limit else None
