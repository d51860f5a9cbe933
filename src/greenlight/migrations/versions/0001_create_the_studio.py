"""Create the studio."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "users",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_users"),
    )
    op.create_table(
        "assets",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("media_type", sa.String(), nullable=False),
        sa.Column("sha256", sa.String(), nullable=False),
        sa.Column("size_bytes", sa.Integer(), nullable=False),
        sa.Column("width", sa.Integer(), nullable=True),
        sa.Column("height", sa.Integer(), nullable=True),
        sa.Column("seconds", sa.Double(), nullable=True),
        sa.Column("has_sound", sa.Boolean(), nullable=True),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_assets_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_assets"),
    )
    op.create_table(
        "canvases",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("trashed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_canvases_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_canvases"),
    )
    op.create_table(
        "connections",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("provider", sa.String(), nullable=False),
        sa.Column("chosen_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("base_url", sa.String(), nullable=False),
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("sealed_key", sa.String(), nullable=True),
        sa.Column("vision", sa.Boolean(), nullable=False),
        sa.Column("window_tokens", sa.Integer(), nullable=False),
        sa.Column("token_prices", sa.Text(), nullable=True),
        sa.Column("price", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_connections_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_connections"),
        sa.UniqueConstraint("owner_id", "provider", name="uq_connections_owner_id_provider"),
    )
    op.create_table(
        "logins",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_logins_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_logins"),
        sa.UniqueConstraint("digest", name="uq_logins_digest"),
    )
    op.create_table(
        "preferences",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("values", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_preferences_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_preferences"),
        sa.UniqueConstraint("owner_id", name="uq_preferences_owner_id"),
    )
    op.create_table(
        "skills",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("description", sa.String(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("files", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_skills_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_skills"),
        sa.UniqueConstraint("owner_id", "name", name="uq_skills_owner_id_name"),
    )
    op.create_table(
        "batches",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("canvas_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("inverses", sa.Text(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["canvas_id"], ["canvases.id"], name="fk_batches_canvas_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_batches_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_batches"),
    )
    op.create_index("ix_batches_canvas_id", "batches", ["canvas_id"])

    op.create_table(
        "conversations",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("canvas_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("origin", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["canvas_id"], ["canvases.id"], name="fk_conversations_canvas_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_conversations_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_conversations"),
    )
    op.create_index("ix_conversations_canvas_id", "conversations", ["canvas_id"])

    op.create_table(
        "events",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("canvas_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("subjects", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["canvas_id"], ["canvases.id"], name="fk_events_canvas_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_events_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_events"),
        sa.UniqueConstraint("canvas_id", "number", name="uq_events_canvas_id_number"),
    )
    op.create_table(
        "ledger_entries",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("canvas_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("task_id", sa.String(), nullable=True),
        sa.Column("call_id", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("micros", sa.BigInteger(), nullable=False),
        sa.Column("currency", sa.String(), nullable=False),
        sa.CheckConstraint("micros >= 0", name="ck_ledger_entries_not_negative"),
        sa.ForeignKeyConstraint(["canvas_id"], ["canvases.id"], name="fk_ledger_entries_canvas_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_ledger_entries_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_ledger_entries"),
        sa.UniqueConstraint("call_id", "kind", name="uq_ledger_entries_call_id_kind"),
    )
    op.create_index("ix_ledger_entries_canvas_id", "ledger_entries", ["canvas_id"])
    op.create_index(
        "one_closing_a_hold",
        "ledger_entries",
        ["call_id"],
        unique=True,
        sqlite_where=sa.text("kind IN ('settle', 'release')"),
        postgresql_where=sa.text("kind IN ('settle', 'release')"),
    )

    op.create_table(
        "nodes",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("canvas_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("created_by", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("recipe", sa.Text(), nullable=False),
        sa.Column("frame", sa.Text(), nullable=False),
        sa.Column("take_id", sa.String(), nullable=True),
        sa.Column("group_id", sa.String(), nullable=False),
        sa.Column("deleted", sa.Boolean(), nullable=False),
        sa.Column("versions", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["canvas_id"], ["canvases.id"], name="fk_nodes_canvas_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_nodes_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_nodes"),
        sa.UniqueConstraint("canvas_id", "number", name="uq_nodes_canvas_id_number"),
    )
    op.create_index("ix_nodes_canvas_id", "nodes", ["canvas_id"])

    op.create_table(
        "quotes",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("canvas_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("task_id", sa.String(), nullable=True),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["canvas_id"], ["canvases.id"], name="fk_quotes_canvas_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_quotes_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_quotes"),
    )
    op.create_index("ix_quotes_canvas_id", "quotes", ["canvas_id"])

    op.create_table(
        "chat_calls",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("canvas_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("task_id", sa.String(), nullable=False),
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("input_tokens", sa.Integer(), nullable=False),
        sa.Column("output_tokens", sa.Integer(), nullable=False),
        sa.Column("reported", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["canvas_id"], ["canvases.id"], name="fk_chat_calls_canvas_id"),
        sa.ForeignKeyConstraint(["conversation_id"], ["conversations.id"], name="fk_chat_calls_conversation_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_chat_calls_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_chat_calls"),
    )
    op.create_index("ix_chat_calls_canvas_id", "chat_calls", ["canvas_id"])
    op.create_index("ix_chat_calls_conversation_id", "chat_calls", ["conversation_id"])

    op.create_table(
        "edges",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("source_id", sa.String(), nullable=False),
        sa.Column("target_id", sa.String(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("slot", sa.Integer(), nullable=True),
        sa.Column("role", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_edges_owner_id"),
        sa.ForeignKeyConstraint(["source_id"], ["nodes.id"], name="fk_edges_source_id"),
        sa.ForeignKeyConstraint(["target_id"], ["nodes.id"], name="fk_edges_target_id"),
        sa.PrimaryKeyConstraint("id", name="pk_edges"),
    )
    op.create_index("ix_edges_source_id", "edges", ["source_id"])
    op.create_index("ix_edges_target_id", "edges", ["target_id"])

    op.create_table(
        "messages",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("canvas_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("attaches", sa.Boolean(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["canvas_id"], ["canvases.id"], name="fk_messages_canvas_id"),
        sa.ForeignKeyConstraint(["conversation_id"], ["conversations.id"], name="fk_messages_conversation_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_messages_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_messages"),
        sa.UniqueConstraint("conversation_id", "number", name="uq_messages_conversation_id_number"),
    )
    op.create_index("ix_messages_canvas_id", "messages", ["canvas_id"])
    op.create_index("ix_messages_conversation_id", "messages", ["conversation_id"])

    op.create_table(
        "quote_items",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("quote_id", sa.String(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("node_id", sa.String(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("request", sa.Text(), nullable=False),
        sa.Column("attempt", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["node_id"], ["nodes.id"], name="fk_quote_items_node_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_quote_items_owner_id"),
        sa.ForeignKeyConstraint(["quote_id"], ["quotes.id"], name="fk_quote_items_quote_id"),
        sa.PrimaryKeyConstraint("id", name="pk_quote_items"),
    )
    op.create_index("ix_quote_items_quote_id", "quote_items", ["quote_id"])

    op.create_table(
        "runs",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("canvas_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("quote_id", sa.String(), nullable=False),
        sa.Column("later", sa.Text(), nullable=False),
        sa.Column("obstacles", sa.Text(), nullable=False),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["canvas_id"], ["canvases.id"], name="fk_runs_canvas_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_runs_owner_id"),
        sa.ForeignKeyConstraint(["quote_id"], ["quotes.id"], name="fk_runs_quote_id"),
        sa.PrimaryKeyConstraint("id", name="pk_runs"),
        sa.UniqueConstraint("quote_id", name="uq_runs_quote_id"),
    )
    op.create_index("ix_runs_canvas_id", "runs", ["canvas_id"])

    op.create_table(
        "takes",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("canvas_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("node_id", sa.String(), nullable=False),
        sa.Column("asset_id", sa.String(), nullable=False),
        sa.Column("job_id", sa.String(), nullable=True),
        sa.Column("basis", sa.String(), nullable=True),
        sa.Column("paid", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["asset_id"], ["assets.id"], name="fk_takes_asset_id"),
        sa.ForeignKeyConstraint(["canvas_id"], ["canvases.id"], name="fk_takes_canvas_id"),
        sa.ForeignKeyConstraint(["node_id"], ["nodes.id"], name="fk_takes_node_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_takes_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_takes"),
        sa.UniqueConstraint("job_id", name="uq_takes_job_id"),
    )
    op.create_index("ix_takes_canvas_id", "takes", ["canvas_id"])
    op.create_index("ix_takes_node_id", "takes", ["node_id"])

    op.create_table(
        "tasks",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("canvas_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("parent_id", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["canvas_id"], ["canvases.id"], name="fk_tasks_canvas_id"),
        sa.ForeignKeyConstraint(["conversation_id"], ["conversations.id"], name="fk_tasks_conversation_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_tasks_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_tasks"),
        sa.UniqueConstraint("conversation_id", "number", name="uq_tasks_conversation_id_number"),
    )
    op.create_index("ix_tasks_canvas_id", "tasks", ["canvas_id"])
    op.create_index("ix_tasks_conversation_id", "tasks", ["conversation_id"])

    op.create_table(
        "turns",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("canvas_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("fence", sa.Integer(), nullable=False),
        sa.Column("leased_until", sa.DateTime(timezone=True), nullable=True),
        sa.Column("halt", sa.Text(), nullable=True),
        sa.Column("steps", sa.Integer(), nullable=False),
        sa.Column("corrections", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["canvas_id"], ["canvases.id"], name="fk_turns_canvas_id"),
        sa.ForeignKeyConstraint(["conversation_id"], ["conversations.id"], name="fk_turns_conversation_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_turns_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_turns"),
        sa.UniqueConstraint("conversation_id", name="uq_turns_conversation_id"),
    )
    op.create_index("ix_turns_canvas_id", "turns", ["canvas_id"])
    op.create_index("ix_turns_conversation_id", "turns", ["conversation_id"])

    op.create_table(
        "brief_fields",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("canvas_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("task_id", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("replaces_id", sa.String(), nullable=True),
        sa.Column("is_standard", sa.Boolean(), nullable=False),
        sa.Column("label", sa.String(), nullable=False),
        sa.Column("value", sa.String(), nullable=False),
        sa.Column("fact", sa.Boolean(), nullable=False),
        sa.Column("certainty", sa.String(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("was", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["canvas_id"], ["canvases.id"], name="fk_brief_fields_canvas_id"),
        sa.ForeignKeyConstraint(["conversation_id"], ["conversations.id"], name="fk_brief_fields_conversation_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_brief_fields_owner_id"),
        sa.ForeignKeyConstraint(["task_id"], ["tasks.id"], name="fk_brief_fields_task_id"),
        sa.PrimaryKeyConstraint("id", name="pk_brief_fields"),
        sa.UniqueConstraint("task_id", "key", "revision", name="uq_brief_fields_task_id_key_revision"),
    )
    op.create_index("ix_brief_fields_canvas_id", "brief_fields", ["canvas_id"])
    op.create_index("ix_brief_fields_conversation_id", "brief_fields", ["conversation_id"])

    op.create_table(
        "cards",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("canvas_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("task_id", sa.String(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("step", sa.String(), nullable=True),
        sa.Column("content", sa.Text(), nullable=False),
        sa.Column("answers", sa.Text(), nullable=False),
        sa.Column("quote_id", sa.String(), nullable=True),
        sa.Column("awaited", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["canvas_id"], ["canvases.id"], name="fk_cards_canvas_id"),
        sa.ForeignKeyConstraint(["conversation_id"], ["conversations.id"], name="fk_cards_conversation_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_cards_owner_id"),
        sa.ForeignKeyConstraint(["quote_id"], ["quotes.id"], name="fk_cards_quote_id"),
        sa.ForeignKeyConstraint(["task_id"], ["tasks.id"], name="fk_cards_task_id"),
        sa.PrimaryKeyConstraint("id", name="pk_cards"),
        sa.UniqueConstraint("quote_id", name="uq_cards_quote_id"),
    )
    op.create_index("ix_cards_canvas_id", "cards", ["canvas_id"])
    op.create_index("ix_cards_conversation_id", "cards", ["conversation_id"])
    op.create_index("ix_cards_task_id", "cards", ["task_id"])
    op.create_index(
        "one_open_card",
        "cards",
        ["conversation_id"],
        unique=True,
        sqlite_where=sa.text("state = 'open'"),
        postgresql_where=sa.text("state = 'open'"),
    )

    op.create_table(
        "jobs",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("canvas_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("item_id", sa.String(), nullable=False),
        sa.Column("node_id", sa.String(), nullable=False),
        sa.Column("attempt", sa.Integer(), nullable=False),
        sa.Column("basis", sa.String(), nullable=False),
        sa.Column("choice_version", sa.String(), nullable=True),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("problem", sa.Text(), nullable=True),
        sa.Column("run", sa.Integer(), nullable=False),
        sa.Column("setbacks", sa.Integer(), nullable=False),
        sa.Column("remote_id", sa.String(), nullable=True),
        sa.Column("overdue", sa.Boolean(), nullable=False),
        sa.Column("cancel_wanted", sa.Boolean(), nullable=False),
        sa.Column("sent_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("ended_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(["canvas_id"], ["canvases.id"], name="fk_jobs_canvas_id"),
        sa.ForeignKeyConstraint(["item_id"], ["quote_items.id"], name="fk_jobs_item_id"),
        sa.ForeignKeyConstraint(["node_id"], ["nodes.id"], name="fk_jobs_node_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_jobs_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_jobs"),
        sa.UniqueConstraint("item_id", name="uq_jobs_item_id"),
        sa.UniqueConstraint("node_id", "attempt", name="uq_jobs_node_id_attempt"),
    )
    op.create_index("ix_jobs_canvas_id", "jobs", ["canvas_id"])
    op.create_index("ix_jobs_state", "jobs", ["state"])

    op.create_table(
        "plan_revisions",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("canvas_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("task_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("steps", sa.Text(), nullable=False),
        sa.Column("deliveries", sa.Text(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["canvas_id"], ["canvases.id"], name="fk_plan_revisions_canvas_id"),
        sa.ForeignKeyConstraint(["conversation_id"], ["conversations.id"], name="fk_plan_revisions_conversation_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_plan_revisions_owner_id"),
        sa.ForeignKeyConstraint(["task_id"], ["tasks.id"], name="fk_plan_revisions_task_id"),
        sa.PrimaryKeyConstraint("id", name="pk_plan_revisions"),
        sa.UniqueConstraint("task_id", "number", name="uq_plan_revisions_task_id_number"),
    )
    op.create_index("ix_plan_revisions_canvas_id", "plan_revisions", ["canvas_id"])
    op.create_index("ix_plan_revisions_conversation_id", "plan_revisions", ["conversation_id"])

    op.create_table(
        "grants",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("task_id", sa.String(), nullable=False),
        sa.Column("card_id", sa.String(), nullable=False),
        sa.Column("node_id", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("action", sa.String(), nullable=False),
        sa.Column("base", sa.String(), nullable=True),
        sa.Column("specs", sa.Text(), nullable=False),
        sa.Column("creation", sa.Text(), nullable=True),
        sa.Column("state", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["card_id"], ["cards.id"], name="fk_grants_card_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_grants_owner_id"),
        sa.ForeignKeyConstraint(["task_id"], ["tasks.id"], name="fk_grants_task_id"),
        sa.PrimaryKeyConstraint("id", name="pk_grants"),
    )
    op.create_index("ix_grants_task_id", "grants", ["task_id"])
