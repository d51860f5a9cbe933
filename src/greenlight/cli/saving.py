"""Writes a conversation's results to a folder."""

import itertools
from pathlib import Path

from pydantic import TypeAdapter

from greenlight.api.views.nodes import NodeView
from greenlight.assets.intake import suffix_for
from greenlight.cli.client import Client
from greenlight.handover.naming import file_name


def save_results(client: Client, conversation_id: str, folder: Path) -> list[Path]:
    listed = client.call("GET", f"/conversations/{conversation_id}/results").content
    nodes = TypeAdapter(list[NodeView]).validate_json(listed)
    return [path for node in nodes for path in _write(folder, node, _files(client, node))]


def _files(client: Client, node: NodeView) -> dict[str, bytes]:
    """By suffix."""
    if not (take := next((take for take in node.takes if take.id == node.take_id), None)):
        return {"md": node.text.encode()}
    suffixes = {"original": suffix_for(take.asset.media_type), "srt": "srt"}
    return {
        suffixes[format]: client.call("GET", f"/takes/{take.id}/file", params={"format": format}).content
        for format in take.formats
        if format in suffixes
    }


def _write(folder: Path, node: NodeView, files: dict[str, bytes]) -> list[Path]:
    """Never overwrites: a file of that name is kept, and counts as this result only if it is the same."""
    title, shot = node.title or f"#{node.number}", node.shot.number if node.shot else 0
    choices = (
        {folder / file_name(title, suffix, shot=shot, copy=copy): data for suffix, data in files.items()}
        for copy in itertools.count(1)
    )
    chosen = next(each for each in choices if all(itertools.starmap(_is_free, each.items())))
    for path, data in chosen.items():
        path.write_bytes(data)
    return list(chosen)


def _is_free(path: Path, data: bytes) -> bool:
    return not path.exists() or (path.is_file() and path.read_bytes() == data)
