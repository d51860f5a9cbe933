"""Writes a conversation's results to a folder, where the plain names are the current ones."""

import hashlib
import itertools
from collections.abc import Iterator
from os.path import lexists
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from greenlight.api.views.nodes import NodeView
from greenlight.assets.intake import suffix_for
from greenlight.cli import console
from greenlight.cli.client import Client
from greenlight.cli.console import say
from greenlight.core.ids import digest
from greenlight.handover.formats import MEDIA_TYPES
from greenlight.handover.naming import counted, file_name

# It tells what was saved here earlier from the user's own files, which are never touched.
RECORD = ".greenlight.json"


class Saved(BaseModel):
    conversation_id: str
    version: str
    sha256: str


_BY_NAME = TypeAdapter(dict[str, Saved])


def save_results(client: Client, conversation_id: str, folder: Path, picture_format: str = "original") -> list[Path]:
    listed = client.call("GET", f"/conversations/{conversation_id}/results").content
    nodes = TypeAdapter(list[NodeView]).validate_json(listed)
    record, current, paths = _read_record(folder), set(map(_version, nodes)), []
    for name, saved in list(record.items()):
        if saved.conversation_id == conversation_id and saved.version not in current:
            _set_aside(folder / name)
            del record[name]
    for node in nodes:
        files = _files(client, node, picture_format)
        ours = {name for name, saved in record.items() if saved.version == _version(node)}
        for path in _write(folder, node, files, ours):
            record[path.name] = Saved(conversation_id=conversation_id, version=_version(node), sha256=_hash(path))
            (folder / RECORD).write_bytes(_BY_NAME.dump_json(record))
            paths.append(path)
        if node.state == "stale":
            console.note(say(f"“{node.title}” lacks the latest changes.", f"“{node.title}”还没有更新。"), "yellow")
    return paths


def _version(node: NodeView) -> str:
    return digest(node.id, node.take_id, node.text, node.title, node.shot.number if node.shot else 0)


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _read_record(folder: Path) -> dict[str, Saved]:
    """A file that has been edited since is the user's."""
    try:
        record = _BY_NAME.validate_json((folder / RECORD).read_bytes())
    except (FileNotFoundError, ValidationError):
        return {}
    there = (path for path in folder.iterdir() if path.name in record and path.is_file())
    return {path.name: record[path.name] for path in there if _hash(path) == record[path.name].sha256}


def _set_aside(path: Path) -> None:
    name = say("outdated", "已过时")
    folders = (path.parent / counted(name, copy) for copy in itertools.count(1))
    (folder := next(each for each in folders if each.is_dir() or not lexists(each))).mkdir(exist_ok=True)
    choices = (folder / file_name(path.stem, path.suffix[1:], copy=copy) for copy in itertools.count(1))
    moved = path.rename(next(each for each in choices if not lexists(each)))
    console.note(say(f"Moved the earlier version to {moved}", f"旧版本已移到 {moved}"))


def _files(client: Client, node: NodeView, picture_format: str) -> dict[str, bytes]:
    """By suffix."""
    if not (take := next((take for take in node.takes if take.id == node.take_id), None)):
        return {"md": node.text.encode()}
    main = picture_format if picture_format in take.formats else "original"
    suffixes = {main: suffix_for(MEDIA_TYPES.get(main, take.asset.media_type)), "srt": "srt"}
    return {
        suffixes[format]: client.call("GET", f"/takes/{take.id}/file", params={"format": format}).content
        for format in take.formats
        if format in suffixes
    }


def _write(folder: Path, node: NodeView, files: dict[str, bytes], ours: set[str]) -> Iterator[Path]:
    """Never overwrites: a file of that name is kept, and counts as this result only if it is the same."""

    def named(copy: int) -> dict[Path, bytes]:
        title, shot = node.title or f"#{node.number}", node.shot.number if node.shot else 0
        return {folder / file_name(title, suffix, shot=shot, copy=copy): data for suffix, data in files.items()}

    def is_free(path: Path, data: bytes) -> bool:
        return path.name in ours or not lexists(path) or (path.is_file() and path.read_bytes() == data)

    chosen = next(each for each in map(named, itertools.count(1)) if all(itertools.starmap(is_free, each.items())))
    for (path, data), plain in zip(chosen.items(), named(1), strict=True):
        if not path.exists():
            path.write_bytes(data)
        if path != plain:
            taken = f"“{plain.name}” is taken, so the current “{node.title}” is “{path.name}”."
            console.note(say(taken, f"“{plain.name}”已被占用，“{node.title}”的最新版本是“{path.name}”。"), "yellow")
        yield path
