"""Add shots, findings, a cut's progress, and the brief's links to facts."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("assets", sa.Column("generated", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.execute("UPDATE assets SET generated = true WHERE id IN (SELECT asset_id FROM takes WHERE paid)")
    op.add_column("brief_fields", sa.Column("node_id", sa.String(), nullable=True))
    op.add_column("jobs", sa.Column("progress", sa.Double(), nullable=True))
    op.add_column("nodes", sa.Column("shot", sa.Text(), server_default="{}", nullable=False))
    op.add_column("takes", sa.Column("findings", sa.Text(), server_default="[]", nullable=False))
