"""API tokens. A secret has 256 random bits, so a plain hash of it is safe to store."""

import secrets
from collections.abc import Collection
from datetime import datetime
from typing import Literal, get_args

from sqlalchemy import Connection, select, update
from sqlalchemy.dialects.postgresql import insert

from pqhw_catalog.record import Record, digest_bytes
from pqhw_db.engine import now
from pqhw_db.tables import tokens

Scope = Literal["read", "submit", "upload", "admin"]
SCOPES: tuple[Scope, ...] = get_args(Scope)


class Token(Record):
    id: int
    name: str
    scopes: tuple[Scope, ...]
    created_at: datetime
    revoked_at: datetime | None


_COLUMNS = [tokens.c[name] for name in Token.model_fields]


def create_token(connection: Connection, name: str, scopes: Collection[Scope]) -> str | None:
    """Makes a token and returns its secret, or None if a live token has that name.

    The secret cannot be read again.
    """
    secret = f"pqhw_{secrets.token_urlsafe(32)}"
    row = insert(tokens).values(
        name=name, secret_hash=_hashed(secret), scopes=[s for s in SCOPES if s in scopes]
    )
    return (
        secret if connection.scalar(row.on_conflict_do_nothing().returning(tokens.c.id)) else None
    )


def revoke_token(connection: Connection, name: str) -> bool:
    live = update(tokens).where(tokens.c.name == name, tokens.c.revoked_at.is_(None))
    return bool(connection.execute(live.values(revoked_at=now())).rowcount)


def list_tokens(connection: Connection) -> list[Token]:
    rows = connection.execute(select(*_COLUMNS).order_by(tokens.c.id)).mappings()
    return [Token.model_validate(row) for row in rows]


def find_token(connection: Connection, secret: str) -> Token | None:
    live = (tokens.c.secret_hash == _hashed(secret)) & tokens.c.revoked_at.is_(None)
    row = connection.execute(select(*_COLUMNS).where(live)).mappings().first()
    return Token.model_validate(row) if row else None


def _hashed(secret: str) -> str:
    return digest_bytes(secret.encode())
