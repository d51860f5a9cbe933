"""Writes a conversation's results to a folder."""

import itertools
import re
from pathlib import Path

from pydantic import TypeAdapter

from greenlight.api.views.nodes import NodeView
from greenlight.assets.intake import suffix_for
from greenlight.cli.client import Client

# In characters. A file name has at most 255 bytes, and a Chinese character takes three.
STEM_LENGTH = 60


def save_results(client: Client, conversation_id: str, folder: Path) -> list[Path]:
    listed = client.call("GET", f"/conversations/{conversation_id}/results").content
    saved = []
    for number, node in enumerate(TypeAdapter(list[NodeView]).validate_json(listed), 1):
        stem = "-".join([f"{number:02}", *re.findall(r"\w+", node.title)])[:STEM_LENGTH]
        if take := next((take for take in node.takes if take.id == node.take_id), None):
            data = client.call("GET", f"/assets/{take.asset.id}/original").content
            saved.append(_write(folder, stem, suffix_for(take.asset.media_type), data))
        else:
            saved.append(_write(folder, stem, "md", node.text.encode()))
    return saved


def _write(folder: Path, stem: str, suffix: str, data: bytes) -> Path:
    """Never overwrites: a file of that name is kept, and counts as this result only if it is the same."""
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    paths = (folder / f"{name}.{suffix}" for name in names)
    path = next(path for path in paths if not path.exists() or (path.is_file() and path.read_bytes() == data))
    path.write_bytes(data)
    return path
