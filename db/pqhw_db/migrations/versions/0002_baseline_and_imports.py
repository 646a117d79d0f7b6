"""Bundled results, and published rows that users import."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column(
        "results", sa.Column("bundled", sa.Boolean(), server_default="false", nullable=False)
    )
    op.create_table(
        "imports",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("serial", sa.BigInteger(), sa.Identity(), nullable=False, unique=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("token_id", sa.Integer(), sa.ForeignKey("tokens.id")),
        sa.Column("rows", sa.JSON(none_as_null=True), nullable=False),
        sa.Column(
            "created_at", sa.DateTime(timezone=True), server_default=sa.func.now(), nullable=False
        ),
    )
