"""Writes out the bounds and choices that the page's fields need. With --check, says whether the file is current."""

import json
import sys
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, TypeAdapter

from greenlight.accounts import passwords
from greenlight.accounts.users import Name
from greenlight.api.routes.conversations import MessageForm
from greenlight.canvas import placement
from greenlight.canvas.editor import FACT_LENGTH, POSTER_ROLES
from greenlight.canvas.recipes import FACTS, FRAMES, Quality, Recipe, Role, Shot
from greenlight.core.wording import Key, Line, Prose, Sentence
from greenlight.generation.connections import ConnectionForm
from greenlight.generation.pricing import Rate
from greenlight.generation.wishes import MOST_CANDIDATES
from greenlight.media.posters.layout import MOST_COLOURS, WORDS, Layout

FILE = Path(__file__).parent.parent / "web/src/api/rules.ts"


def bound(schema: dict[str, Any]) -> int:
    first = schema.get("anyOf", [schema])[0]
    return next(int(first[name]) for name in ("maxLength", "maxItems", "maximum") if name in first)


def most(model: type[BaseModel], field: str) -> int:
    return bound(model.model_json_schema()["properties"][field])


TYPES = {"key": Key, "name": Name, "line": Line, "sentence": Sentence, "text": Prose, "rate": Rate}
PICTURE_ROLES = [role for role in get_args(Role) if role not in (*FACTS, *FRAMES, "text", "font")]
RULES = {
    "LIMITS": {
        **{name: bound(TypeAdapter(each).json_schema()) for name, each in TYPES.items()},
        "fact": FACT_LENGTH,
        "address": most(ConnectionForm, "base_url"),
        "secret": most(ConnectionForm, "key"),
        "shortestPassword": passwords.SHORTEST,
        "prompt": most(Recipe, "prompt"),
        "message": most(MessageForm, "text"),
        "guides": most(MessageForm, "guides"),
        "attachments": most(MessageForm, "asset_ids"),
        "nodes": most(MessageForm, "node_ids"),
        "candidates": MOST_CANDIDATES,
        "shotSeconds": most(Shot, "seconds"),
        "colours": MOST_COLOURS,
        "poster": {name: most(Layout, name) for name in WORDS},
    },
    # That a picture can have, by what is made from it.
    "ROLES": {"poster": POSTER_ROLES, "image": PICTURE_ROLES, "video": [*PICTURE_ROLES, *FRAMES]},
    "QUALITIES": get_args(Quality),
    "WIDTH": placement.WIDTH,
    "GAP": placement.GAP,
    "ASPECTS": placement.ASPECTS,
}

if __name__ == "__main__":
    exports = (f"export const {name} = {json.dumps(value, indent=2)} as const;\n" for name, value in RULES.items())
    source = "\n".join(["// Generated from scripts/page_rules.py by `python3 run.py types`.\n", *exports])
    if "--check" not in sys.argv:
        FILE.write_text(source, encoding="utf-8", newline="\n")
    elif FILE.read_text(encoding="utf-8") != source:
        sys.exit(f"{FILE.name} is out of date.")
