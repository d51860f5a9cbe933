"""Let one connection serve many models, for the whole studio."""

import json
from decimal import Decimal
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_IMAGE_SIZES = {"1:1": [1024, 1024], "3:4": [1056, 1408], "4:5": [1024, 1280], "9:16": [864, 1536]}
_IMAGE_SIZES |= {"16:9": [1536, 864], "4:3": [1408, 1056], "2:3": [1024, 1536], "3:2": [1536, 1024]}
_IMAGES: dict[str, Any] = {"kind": "image", "sizes": _IMAGE_SIZES, "qualities": {"low": 1, "medium": 1, "high": 1}}
_IMAGES |= {"max_references": 16, "max_prompt_characters": 32000}
_CLIP_SIZES = {"16:9": [1280, 720], "9:16": [720, 1280], "4:3": [1112, 834], "3:4": [834, 1112], "1:1": [960, 960]}
_CLIPS: dict[str, Any] = {"kind": "video", "sizes": _CLIP_SIZES, "qualities": {"low": 0.6667, "medium": 1, "high": 1.5}}
_CLIPS |= {"seconds": {"shortest": 4, "longest": 15}, "frames": 2, "max_references": 9}


def upgrade() -> None:
    db = op.get_bind()
    old = db.execute(sa.text("SELECT * FROM connections")).mappings().all()
    op.drop_table("connections")
    op.create_table(
        "connections",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("service", sa.String(), nullable=False),
        sa.Column("base_url", sa.String(), nullable=False),
        sa.Column("sealed_key", sa.String(), nullable=True),
        sa.Column("models", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_connections"),
    )
    op.add_column("preferences", sa.Column("chat_model", sa.String(), nullable=True))
    insert = "INSERT INTO connections VALUES (:provider, :created_at, :service, :base_url, :sealed_key, :models)"
    for row in old:
        service = "ark" if row["provider"] == "seedance" else "compatible"
        db.execute(sa.text(insert), {**row, "service": service, "models": json.dumps([_model(row)])})
    for item_id, text in db.execute(sa.text("SELECT id, request FROM quote_items")).all():
        if tariff := (request := json.loads(text)).get("tariff"):
            rates = tariff["rates"]
            if (high := rates.pop("token_at_1080p", None)) and request["quality"] == "high":
                rates["token"] = high
            rates |= {unit: _whole(rates[unit]) for unit in ("result", "second") if unit in rates}
            changed = {"id": item_id, "request": json.dumps(request | {"connection": request["provider"]})}
            db.execute(sa.text("UPDATE quote_items SET request = :request WHERE id = :id"), changed)


def _model(row: sa.RowMapping) -> dict[str, Any]:
    name, price = row["model"], json.loads(row["price"] or row["token_prices"] or "{}")
    rates: dict[str, Any]
    if row["provider"] == "seedance":
        model, unit, currency = _CLIPS | {"provider": "seedance"}, "second", "CNY"
        rates = (
            {"token": 37} if "fast" in name else {"token": 23} if "mini" in name else {"token": 46, "token:high": 51}
        )
    elif row["provider"] == "openai-images":
        model, unit, currency = _IMAGES | {"provider": "openai-images"}, "result", "USD"
        rates = {"text_in": 5, "image_in": 8, "image_out": 30}
    else:
        model = {"kind": "chat", "provider": "chat", "vision": bool(row["vision"])}
        model["window_tokens"], unit, currency, rates = row["window_tokens"], "", "USD", {}
    if price:
        currency = price.pop("currency")
        rates = {unit or each: _whole(micros) for each, micros in price.items() if micros is not None}
    return model | {"name": name, "tariff": {"currency": currency, "rates": rates} if rates else None}


def _whole(micros: int) -> str:
    return str(Decimal(micros) / 1_000_000)
