"""The routes of revisions, which are uploaded trees of cores."""

from typing import Annotated

import structlog
from fastapi import APIRouter, Depends, Path, Query, Request, Response

from pqhw_api.access import READ, Uploader
from pqhw_api.body import read_body
from pqhw_api.context import Shared
from pqhw_api.paging import Page, Paged, page
from pqhw_api.problems import ProblemError
from pqhw_api.query import only_query
from pqhw_catalog.upload.archive import read_archive
from pqhw_catalog.upload.origin import Origin
from pqhw_db.revisions import Branch, Revision, find_branches, find_revisions, store_revision
from pqhw_db.tables import uploads

router = APIRouter(tags=["revisions"])

Text = Annotated[str | None, Query(pattern=r"^[^\x00]+$")]

_ARCHIVE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_log = structlog.get_logger()


async def _archive(request: Request, service: Shared, caller: Uploader) -> bytes:
    """Reads the upload. It depends on `caller`, so the token is checked before the body is read."""
    return await read_body(request, service.settings.max_upload_bytes)


@router.post("/revisions", status_code=201, openapi_extra={"requestBody": {"content": _ARCHIVE}})
def create_revision(
    caller: Uploader,
    data: Annotated[bytes, Depends(_archive)],
    origin: Annotated[Origin, Query()],
    service: Shared,
    request: Request,
    response: Response,
) -> Revision:
    """Uploads a tree laid out like `rtl/cores`. The body is a tar, tar.gz or zip file."""
    tree = read_archive(data)
    with service.writing() as connection:
        revision = store_revision(connection, tree, origin, caller.token_id)
    _log.info("tree uploaded", revision=revision.id, files=len(tree.files), by=caller.name)
    response.headers["Location"] = f"{request.url.path}/{revision.id}"
    return revision


@router.get(
    "/revisions",
    dependencies=[*READ, only_query("cursor", "limit", "branch", "commit")],
    response_model=Page[Revision],
)
def list_revisions(
    service: Shared, window: Paged, branch: Text = None, commit: Text = None
) -> object:
    """Lists the uploads. A tree appears once for each commit, branch and label that it had."""
    conditions = window.conditions(uploads)
    conditions += [uploads.c.branch == branch] if branch else []
    conditions += [uploads.c.commit.startswith(commit, autoescape=True)] if commit else []
    with service.reading() as connection:
        return page(*find_revisions(connection, conditions, window.size))


@router.get("/revisions/{id}", dependencies=READ)
def get_revision(id: Annotated[str, Path(pattern="^[0-9a-f]+$")], service: Shared) -> Revision:
    """Gives a revision, with the commit, branch and label of its last upload."""
    with service.reading() as connection:
        found, _ = find_revisions(connection, [uploads.c.revision_id == id], 1)
    if not found:
        raise ProblemError(404, f"there is no revision {id}", "id")
    return found[0]


@router.get("/branches", dependencies=READ, response_model=Page[Branch])
def list_branches(service: Shared) -> object:
    with service.reading() as connection:
        return page(find_branches(connection))
