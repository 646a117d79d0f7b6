"""The base of every stored or exchanged record, and how records are hashed."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel, ConfigDict
from pydantic_core import to_jsonable_python


class Record(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", json_schema_serialization_defaults_required=True
    )


def digest(*parts: object) -> str:
    """SHA-256 of records and JSON values. The order of an object's keys does not matter."""
    text = json.dumps(to_jsonable_python(parts), sort_keys=True, separators=(",", ":"))
    return digest_bytes(text.encode())


def digest_bytes(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest_files(paths: Iterable[Path]) -> str:
    """The digest of files' names and bytes, wherever the files are installed."""
    return digest([(path.name, digest_bytes(path.read_bytes())) for path in paths])
