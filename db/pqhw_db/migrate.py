"""Brings a database to this release's schema."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

_MIGRATION_LOCK = 0x7071_6877_02


class SchemaError(RuntimeError):
    """The database is not at this release's schema."""


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    folder = str(Path(__file__).parent / "migrations")
    config.set_main_option("script_location", folder.replace("%", "%%"))
    return config


def migrate(connection: Connection) -> None:
    """Applies the missing migrations in one transaction. Two processes may call it at once."""
    connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    _known_revision(connection)
    command.upgrade(alembic_config(connection), "head")


def require_current_schema(connection: Connection) -> None:
    """Raises `SchemaError` unless the database has exactly this release's migrations."""
    if _known_revision(connection) != _revisions()[0]:
        raise SchemaError("the database awaits its migration; run `pqhw migrate`")


def _known_revision(connection: Connection) -> str | None:
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is not None and revision not in _revisions():
        raise SchemaError(
            f"the database is from a later pqhw (schema {revision}); upgrade this one"
        )
    return revision


@cache
def _revisions() -> list[str]:
    """The ids of the migrations, newest first."""
    return [
        each.revision for each in ScriptDirectory.from_config(alembic_config()).walk_revisions()
    ]
