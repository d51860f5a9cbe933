"""Index spending by owner."""

from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_index("spending", "ledger_entries", ["currency", "owner_id", "created_at"])
