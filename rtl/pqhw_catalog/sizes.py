"""The sizes of each set's keys, ciphertexts and signatures. They enter no fingerprint."""

from dataclasses import asdict

from pydantic import Field

from pqhw_catalog.record import Record
from pqhw_catalog.sets import SETS


class Sizes(Record):
    """In bytes."""

    revision: str = Field(description="Of the scheme's specification.")
    public_key: int
    secret_key: int
    ciphertext: int | None = None
    shared_secret: int | None = None
    signature: int | None = Field(None, description="Without the message.")
    source: str


SIZES = {
    name: [Sizes(**asdict(sizes)) for sizes in each.sizes]
    for name, each in SETS.items()
    if each.sizes
}
"""By the set's name, one entry for each revision, the oldest first. A hash's set is left out."""
