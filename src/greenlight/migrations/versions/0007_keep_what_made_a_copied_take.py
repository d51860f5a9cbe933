"""Keep what made a copied take."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "copied_overheads",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("canvas_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("overheads", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["canvas_id"], ["canvases.id"], name=op.f("fk_copied_overheads_canvas_id")),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name=op.f("fk_copied_overheads_owner_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_copied_overheads")),
    )
    with op.batch_alter_table("copied_overheads", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_copied_overheads_canvas_id"), ["canvas_id"], unique=False)

    op.create_table(
        "copied_makings",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("take_id", sa.String(), nullable=False),
        sa.Column("making", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name=op.f("fk_copied_makings_owner_id")),
        sa.ForeignKeyConstraint(["take_id"], ["takes.id"], name=op.f("fk_copied_makings_take_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_copied_makings")),
        sa.UniqueConstraint("take_id", name=op.f("uq_copied_makings_take_id")),
    )
