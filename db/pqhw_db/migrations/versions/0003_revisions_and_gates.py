"""Uploaded trees, gates, the sandbox, and clocks from other tools."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    document = sa.JSON(none_as_null=True)

    def origin() -> list[sa.schema.SchemaItem]:
        return [
            sa.Column("serial", sa.BigInteger(), sa.Identity(), nullable=False, unique=True),
            *(sa.Column(name, sa.Text()) for name in ("commit", "branch", "label")),
            sa.Column("token_id", sa.Integer(), sa.ForeignKey("tokens.id")),
            sa.Column(
                "created_at",
                sa.DateTime(timezone=True),
                server_default=sa.func.now(),
                nullable=False,
            ),
        ]

    op.create_table(
        "revisions",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("files", document, nullable=False),
    )
    op.create_table(
        "uploads",
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column(
            "revision_id", sa.Text(), sa.ForeignKey("revisions.id"), nullable=False, index=True
        ),
        *origin(),
        sa.Index("uploads_branch", "branch", "serial"),
    )
    op.create_table(
        "uploaded_designs",
        sa.Column("design", sa.Text(), primary_key=True),
        sa.Column("rtl", sa.Text(), nullable=False),
    )
    op.create_table(
        "gates",
        sa.Column("id", sa.Uuid(), primary_key=True),
        sa.Column("revision_id", sa.Text(), sa.ForeignKey("revisions.id"), index=True),
        sa.Column("sweep_id", sa.Uuid(), sa.ForeignKey("sweeps.id"), nullable=False),
        sa.Column("document", document, nullable=False),
        *origin(),
    )
    op.create_table(
        "vendor_clocks",
        sa.Column("published_id", sa.Text(), primary_key=True),
        sa.Column("result_id", sa.Text(), sa.ForeignKey("results.id"), nullable=False, index=True),
        sa.Column(
            "import_id", sa.Text(), sa.ForeignKey("imports.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("document", document, nullable=False),
    )
    for table, name in (("runs", "sandboxed"), ("workers", "sandbox"), ("lineages", "uploaded")):
        op.add_column(table, sa.Column(name, sa.Boolean(), server_default="false", nullable=False))
    op.add_column("workers", sa.Column("no_sandbox_reason", sa.Text()))
    op.add_column("results", sa.Column("revision", sa.Text()))
    op.create_index("results_revision", "results", ["revision", "serial"])
