"""The commit, branch and label that go with an uploaded tree."""

from pydantic import Field

from pqhw_catalog.record import Record


class Origin(Record):
    """Where a tree comes from, as its uploader says."""

    commit: str | None = Field(None, pattern=r"^[0-9a-f]{4,64}$")
    branch: str | None = Field(None, pattern=r"^[^\x00-\x20\x7f]{1,200}$")
    label: str | None = Field(None, pattern=r"^[^\x00-\x1f]{1,200}$")
