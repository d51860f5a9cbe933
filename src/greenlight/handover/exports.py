"""A snapshot and its files as a zip, and back. Nothing in such a zip is trusted."""

import hashlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain, count
from typing import IO, Any
from zipfile import ZipFile, ZipInfo

from pydantic import ValidationError
from sqlalchemy import inspect, select

from greenlight.assets import intake
from greenlight.assets.intake import Asset
from greenlight.assets.storage import PIECE_BYTES, storage
from greenlight.canvas.nodes import Canvas
from greenlight.core.errors import Conflict, Problem, TooLarge
from greenlight.core.transaction import Db
from greenlight.handover import copying
from greenlight.handover.copying import Assets
from greenlight.handover.snapshots import VERSION, Heading, SavedFile, Snapshot
from greenlight.handover.zipping import Files
from greenlight.media import zips

INDEX = "canvas.json"
MAX_GB, MAX_FILE_GB, MAX_INDEX_MB, MAX_NODES = 20, 2, 100, 30_000
# We compress nothing. This leaves room for an export that was unpacked and zipped again.
MOST_GROWTH, ALWAYS_UNPACKED = 30, 16 * 2**20
# A file is judged whole, in memory, so only small ones are judged side by side.
SMALL_BYTES = 32 * 2**20
ENCRYPTED = 0x1

FOREIGN = ("This is not a canvas exported from Greenlight.", "这不是从 Greenlight 导出的画布。")


def packed(snapshot: Snapshot, assets: Assets) -> Files:
    """Refuses what could not be imported again."""
    index, files = snapshot.model_dump_json().encode(), {_path(each.sha256): each for each in assets.values()}
    _check_limits(len(index), [each.size_bytes for each in files.values()], len(snapshot.nodes))
    return {INDEX: index, **files}


def unpacked(file: IO[bytes]) -> tuple[Snapshot, Assets]:
    """Stores the files and returns their rows, for the caller to insert. Slow: call it outside a transaction."""
    room = file.seek(0, 2) * MOST_GROWTH + ALWAYS_UNPACKED
    with _reading_zip():
        archive = ZipFile(file)
    entries = _entries(archive)
    if sum(each.file_size for each in entries.values()) > room:
        raise TooLarge("This zip unpacks to far more than any export would.", "这个压缩包解压后的体积异常，无法导入。")
    _check_limits(entries[INDEX].file_size, [], 0)
    snapshot = _snapshot(_read(archive, entries[INDEX]))
    files = {each.sha256: each for each in snapshot.files}
    if lost := next((each for each in files.values() if _path(each.sha256) not in entries), None):
        raise _damaged(f"“{lost.name}” is missing", f"缺少“{lost.name}”")
    held = {sha256: entries[_path(sha256)] for sha256 in files}
    _check_limits(0, [each.file_size for each in held.values()], len(snapshot.nodes))
    # All of them first, so that a damaged export stores nothing.
    for each in files.values():
        if _hash(archive, held[each.sha256]) != each.sha256:
            raise _damaged(f"“{each.name}” has been altered", f"“{each.name}”的内容已被改动")

    def judge(sha256: str) -> tuple[str, dict[str, Any]]:
        return sha256, _measures(files[sha256], _read(archive, held[sha256]))

    with ThreadPoolExecutor(4) as pool:
        measures = dict(pool.map(judge, [each for each in files if held[each].file_size <= SMALL_BYTES]))
    measures |= map(judge, files.keys() - measures.keys())
    assets = {
        each.id: Asset(**measures[each.sha256] | {"name": each.name, "generated": each.generated})
        for each in snapshot.files
    }
    _check_kinds(snapshot, assets)
    return snapshot, assets


def restore(db: Db, canvas_id: str, snapshot: Snapshot, assets: Assets) -> Canvas:
    db.add_all(assets.values())
    db.flush()
    keys = {key for each in assets.values() for key in intake.essential_keys(each.sha256, each.kind)}
    # From here on the trash spares them. Until now it could take those that a canvas in it had too.
    with ThreadPoolExecutor(16) as pool:
        if not all(pool.map(storage.has, keys)):
            raise Conflict("The trash was emptied meanwhile. Import it again.", "导入期间回收站被清空，请重新导入。")
    snapshot.name = _untaken(db, snapshot.name)
    try:
        return copying.restore(db, canvas_id, snapshot, assets)
    except Problem as problem:
        raise _damaged(problem.words.en, problem.words.zh) from None


def _untaken(db: Db, name: str) -> str:
    taken = set(db.scalars(select(Canvas.name).where(~Canvas.trashed, Canvas.name != "")))
    # Cut, so that a name with its number is still a `Line`.
    numbered = (f"{name[:190]} ({number})" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)


def _damaged(en: str, zh: str) -> Problem:
    return Problem(
        f"This export is damaged: {en.rstrip('.')}. Export the canvas again.",
        f"这个导出文件已损坏：{zh.rstrip('。')}。请重新导出画布。",
    )


def _path(sha256: str) -> str:
    return f"files/{sha256}"


def _entries(archive: ZipFile) -> dict[str, ZipInfo]:
    """Zipped again by hand, it all lies in one folder."""
    index = min((name for name in archive.namelist() if name.rpartition("/")[2] == INDEX), key=len, default=None)
    if not index:
        raise Problem(*FOREIGN)
    top = index.removesuffix(INDEX)
    entries = {each.filename.removeprefix(top): each for each in archive.infolist() if each.filename.startswith(top)}
    if any(not zips.is_bounded(each) or each.flag_bits & ENCRYPTED for each in entries.values()):
        raise Problem(
            "This zip is encrypted or unusually compressed. Import the file as it was exported.",
            "这个压缩包已加密或使用了特殊的压缩方式。请导入导出时的原文件。",
        )
    return entries


def _check_limits(index_bytes: int, file_bytes: list[int], nodes: int) -> None:
    too_big = index_bytes + sum(file_bytes) > MAX_GB * 2**30 or max(file_bytes, default=0) > MAX_FILE_GB * 2**30
    if too_big or index_bytes > MAX_INDEX_MB * 2**20 or nodes > MAX_NODES:
        raise TooLarge(
            f"An export holds at most {MAX_GB} GB, {MAX_FILE_GB} GB in one file, "
            f"{MAX_INDEX_MB} MB of text and {MAX_NODES:,} nodes. Split the canvas.",
            f"导出文件最大 {MAX_GB} GB，其中单个文件最大 {MAX_FILE_GB} GB，"
            f"文字最多 {MAX_INDEX_MB} MB，节点最多 {MAX_NODES:,} 个。请拆分画布。",
        )


def _snapshot(index: bytes) -> Snapshot:
    try:
        version = Heading.model_validate_json(index).version
    except ValidationError:
        raise Problem(*FOREIGN) from None
    if version > VERSION:
        raise Problem(
            "This canvas was exported by a newer Greenlight. Upgrade this one to import it.",
            "这张画布是由更新版本的 Greenlight 导出的，请先升级再导入。",
        )
    try:
        return Snapshot.model_validate_json(index)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        cause = f"{'.'.join(map(str, [INDEX, *fault['loc']]))[:200]}: {fault['msg'].removeprefix('Value error, ')}"
        raise _damaged(cause, cause) from None


def _measures(file: SavedFile, data: bytes) -> dict[str, Any]:
    try:
        asset = intake.take_in(file.name, data)
    except Problem as problem:
        raise Problem(f"“{file.name}”: {problem.words.en}", f"“{file.name}”：{problem.words.zh}") from None
    return {each.key: each.value for each in inspect(asset).attrs if each.value is not None}


def _check_kinds(snapshot: Snapshot, assets: Assets) -> None:
    for node in snapshot.nodes:
        kinds = [(take.asset_id, node.kind) for take in node.takes]
        kinds += [(node.shot.script, "text")] if node.shot and node.shot.script in assets else []
        for asset_id, kind in kinds:
            if (asset := assets[asset_id]).kind != kind or (kind == node.kind == "text"):
                raise _damaged(f"“{asset.name}” is not what its node says", f"“{asset.name}”的类型与节点不符")


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    with _reading_zip():
        return zips.read(archive, entry)


def _hash(archive: ZipFile, entry: ZipInfo) -> str:
    found = hashlib.sha256()
    with _reading_zip(), archive.open(entry) as file:
        while piece := file.read(PIECE_BYTES):
            found.update(piece)
    return found.hexdigest()


@contextmanager
def _reading_zip() -> Iterator[None]:
    try:
        yield
    except zips.DAMAGE:
        raise Problem(
            "This file is no zip, or it is damaged or cut short. Export the canvas again.",
            "这个文件不是 zip 压缩包，或者已损坏、不完整。请重新导出画布。",
        ) from None
