"""Alembic's entry point. `pqhw_db.migrate` supplies the connection and its transaction."""

from alembic import context

from pqhw_db.tables import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
with context.begin_transaction():
    context.run_migrations()
