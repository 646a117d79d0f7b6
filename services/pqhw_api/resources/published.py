"""The routes of published figures: those from the literature, and users' imports."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

import structlog
from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import Field

from pqhw_analysis.exports.cells import Cell, csv_line, no_formula
from pqhw_analysis.literature.comparison import ComparedRow, with_comparison
from pqhw_analysis.literature.filters import FILTERS, filtered
from pqhw_analysis.literature.library import published_rows
from pqhw_analysis.literature.numbers import DecimalMark
from pqhw_analysis.literature.reading import read_rows
from pqhw_analysis.literature.row import Row
from pqhw_analysis.literature.sheet import SheetError
from pqhw_analysis.literature.vendor_runs import attach, why_not_attachable, with_our_figures
from pqhw_api.access import READ, Submitter
from pqhw_api.body import Data
from pqhw_api.context import Shared
from pqhw_api.downloads import download, media_types
from pqhw_api.paging import Page, Paged, page
from pqhw_api.problems import ProblemError
from pqhw_api.query import documented_lists, only_query
from pqhw_catalog.choices import format_value
from pqhw_catalog.record import Record
from pqhw_db.imports import (
    Import,
    delete_import,
    find_imports,
    imported_id,
    store_import,
)
from pqhw_db.results import ResultFilter, StoredResult, find_results
from pqhw_db.tables import imports

router = APIRouter(prefix="/published", tags=["published"])

_EXAMPLE = "design,set,operation,device,lut,cycles\nmine,saber,mul,xc7a100t,9000,600\n"
_CSV = {"text/csv": {"schema": {"type": "string"}, "example": _EXAMPLE}}
_log = structlog.get_logger()


class Imported(Import):
    new: bool = Field(description="False if the same rows were imported before.")


class Preview(Record):
    items: list[Row]


@router.get(
    "",
    dependencies=READ,
    response_model=Page[ComparedRow],
    responses=media_types("csv"),
    openapi_extra=documented_lists(FILTERS),
)
def list_published(
    request: Request, service: Shared, window: Paged, format: Literal["json", "csv"] = "json"
) -> object:
    """Lists the published rows in the order of their tables, and then the imported rows.

    Without `limit`, all are in one page. Each row's `comparison` says how it compares with our
    results. The CSV has only the row's own columns, and can be edited and imported.
    """
    with service.reading() as connection:
        rows = published_rows(connection)
    query = request.query_params.multi_items()
    rows = filtered(rows, (pair for pair in query if pair[0] not in ("cursor", "limit", "format")))
    start = window.before or 0
    end = start + (window.limit or len(rows))
    if format == "csv":
        return download(_as_csv(rows[start:end]), "csv", "published")
    return page([with_comparison(row) for row in rows[start:end]], end if end < len(rows) else None)


@router.post(
    "/imports",
    status_code=201,
    responses={200: {"model": Imported | Preview, "description": "Known rows, or a dry run."}},
    response_model=Imported,
    dependencies=[only_query("name", "decimal", "dry_run")],
    openapi_extra={"requestBody": {"required": True, "content": _CSV}},
)
def import_published(
    caller: Submitter,
    data: Data,
    service: Shared,
    response: Response,
    name: Annotated[
        str,
        Query(pattern=r"^[^\x00-\x1f]{1,200}$", description="Also the rows' default `source`."),
    ] = "imported",
    decimal: Annotated[
        DecimalMark | None, Query(description="Needed only if the file does not show it.")
    ] = None,
    dry_run: bool = False,
) -> Imported | Response:
    """Imports the rows of the CSV file in the body. If any row is refused, none is imported."""
    measured: dict[str, StoredResult] = {}

    def with_result_figures(row: Row, number: int) -> Row:
        if row.result_id is None:
            return row
        with service.reading() as connection:
            wanted = ResultFilter({"id": [row.result_id]})
            found, _ = find_results(connection, service.catalog, wanted, None, 1)
        if refusal := why_not_attachable(row, found[0] if found else None):
            raise SheetError(refusal[1], number, refusal[0])
        measured[row.result_id] = found[0]
        return with_our_figures(row, found[0])

    try:
        rows = read_rows(data, name, decimal, with_result_figures)
    except SheetError as error:
        raise ProblemError(422, str(error), error.column) from None
    if dry_run:
        return Response(Preview(items=rows).model_dump_json(), media_type="application/json")
    with service.writing() as connection:
        stored, is_new = store_import(connection, name, rows, caller.token_id)
        for place, row in enumerate(rows if is_new else (), 1):
            if row.result_id:
                key = imported_id(stored.id, place)
                attach(connection, stored.id, key, row, measured[row.result_id])
    _log.info("rows imported", import_id=stored.id, rows=stored.rows, by=caller.name)
    response.status_code = 201 if is_new else 200
    return Imported(**dict(stored), new=is_new)


@router.get("/imports", dependencies=READ, response_model=Page[Import])
def list_imports(service: Shared) -> object:
    with service.reading() as connection:
        return page(find_imports(connection))


@router.delete("/imports/{id}")
def remove_import(
    id: Annotated[str, Path(pattern="^[0-9a-f]+$")], caller: Submitter, service: Shared
) -> Import:
    """Removes an import and its rows."""
    with service.writing() as connection:
        found = find_imports(connection, imports.c.id == id)
        if not found:
            raise ProblemError(404, f"there is no import {id}", "id")
        caller.require_owner(found[0].token_id, "remove")
        delete_import(connection, id)
    _log.info("import removed", import_id=id, by=caller.name)
    return found[0]


def _as_csv(rows: Iterable[Row]) -> Iterator[str]:
    yield csv_line(Row.model_fields)
    for row in rows:
        yield csv_line(_cell(getattr(row, name)) for name in Row.model_fields)


def _cell(value: Any) -> Cell:
    text = " ".join(map(str, value)) if isinstance(value, tuple) else value
    cell: Cell = no_formula(format_value(text)) if isinstance(text, str | bool) else text
    return cell
