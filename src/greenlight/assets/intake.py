"""Files that users bring and providers make. Each is judged by its content and kept untouched."""

import hashlib
from collections.abc import Collection
from contextlib import suppress
from enum import IntEnum
from typing import Literal

from sqlalchemy import Connection, String, event, false, func, inspect, select
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.assets.storage import storage
from greenlight.core.errors import Problem
from greenlight.core.tables import Owned
from greenlight.core.transaction import Db
from greenlight.media import audio, documents, images, typefaces, video

MAX_FILE_MB = 200
IDS_AT_ONCE = 2000
# Whoever deletes files writes under this name.
FILES_LOCK = "files"


class PreviewSize(IntEnum):
    """The longest edge, in pixels."""

    TINY = 64
    SMALL = 256
    MEDIUM = 512
    LARGE = 1024
    FULL = 4096


# A canvas needs hundreds of the small ones at once. The others are made when first asked for.
MADE_AT_ONCE = (PreviewSize.TINY, PreviewSize.SMALL, PreviewSize.LARGE)

AssetKind = Literal["image", "video", "audio", "font", "text"]

_SUFFIXES = {
    "image/jpeg": "jpg",
    "video/quicktime": "mov",
    "audio/mpeg": "mp3",
    "audio/mp4": "m4a",
    "text/plain": "txt",
    "font/collection": "ttc",
    "application/x-subrip": "srt",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": "docx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": "xlsx",
}


class Asset(Owned):
    __tablename__ = "assets"

    name: Mapped[str]
    kind: Mapped[AssetKind] = mapped_column(String)
    media_type: Mapped[str]
    sha256: Mapped[str]
    size_bytes: Mapped[int]
    # Of a sound, the size of its waveform picture.
    width: Mapped[int | None]
    height: Mapped[int | None]
    seconds: Mapped[float | None]
    has_sound: Mapped[bool | None]
    # By a model, wholly or in part.
    generated: Mapped[bool] = mapped_column(default=False, server_default=false())

    @property
    def key(self) -> str:
        return f"originals/{self.sha256}"

    @property
    def measures(self) -> str:
        if self.kind == "audio":
            return f"{self.seconds:.1f} s of sound"
        if self.kind == "font":
            return "for a poster's input"
        sound = "with sound" if self.has_sound else "silent"
        return f"{self.width}x{self.height}" + (f", {self.seconds:.1f} s, {sound}" if self.seconds else "")

    def original(self) -> bytes:
        return stored_original(self.sha256)

    def preview(self, size: PreviewSize = PreviewSize.LARGE) -> bytes:
        if self.kind == "text":
            raise Problem(f"{self.name} is text and has no picture.", f"{self.name} 是文本，没有预览图。")
        with suppress(FileNotFoundError):
            return stored_preview(self.sha256, size)
        source = self.original() if size > PreviewSize.LARGE and self.kind == "image" else stored_preview(self.sha256)
        return _store_previews(self.sha256, source, [size])[size]

    def text(self) -> str:
        if self.kind != "text":
            raise Problem(f"{self.name} has no text.", f"{self.name} 没有文本内容。")
        return storage.get(f"texts/{self.sha256}").decode()


def by_id(db: Db, asset_ids: Collection[str]) -> dict[str, Asset]:
    """Those that exist, however many are asked for."""
    ids = sorted(asset_ids)
    parts = (ids[start : start + IDS_AT_ONCE] for start in range(0, len(ids), IDS_AT_ONCE))
    return {asset.id: asset for part in parts for asset in db.all(select(Asset).where(Asset.id.in_(part)))}


def stored_original(sha256: str) -> bytes:
    return storage.get(f"originals/{sha256}")


def stored_preview(sha256: str, size: PreviewSize = PreviewSize.LARGE) -> bytes:
    return storage.get(f"previews/{size}/{sha256}")


def essential_keys(sha256: str, kind: str) -> list[str]:
    """The other previews are made again when they are missed."""
    return [f"originals/{sha256}", f"texts/{sha256}" if kind == "text" else f"previews/{PreviewSize.LARGE}/{sha256}"]


def _store_previews(sha256: str, picture: bytes, sizes: Collection[int] = MADE_AT_ONCE) -> dict[int, bytes]:
    made = images.previews(picture, sizes)
    for size, data in made.items():
        storage.put(f"previews/{size}/{sha256}", data)
    return made


def suffix_for(media_type: str) -> str:
    return _SUFFIXES.get(media_type, media_type.partition("/")[2])


def take_in(name: str, data: bytes) -> Asset:
    """Stores the files and returns the row, for the caller to insert. Slow: call it outside a transaction."""
    if not data:
        raise Problem("The file is empty.", "文件是空的。")
    sha256 = hashlib.sha256(data).hexdigest()
    asset = Asset(name="".join(filter(str.isprintable, name))[-200:], sha256=sha256, size_bytes=len(data))
    if picture := images.examine(data):
        asset.kind, asset.media_type = "image", picture.media_type
        asset.width, asset.height = picture.width, picture.height
        _store_previews(sha256, data)
    elif sound := audio.examine(data):
        asset.kind, asset.media_type = "audio", sound.media_type
        asset.seconds, asset.has_sound = sound.seconds, True
        asset.width, asset.height = audio.WAVEFORM_SIZE
        _store_previews(sha256, sound.waveform)
    elif clip := video.examine(data):
        asset.kind, asset.media_type = "video", clip.media_type
        asset.width, asset.height, asset.seconds, asset.has_sound = (
            clip.width,
            clip.height,
            clip.seconds,
            clip.has_sound,
        )
        _store_previews(sha256, video.frames(data, 1, PreviewSize.LARGE)[0])
    elif typeface := typefaces.examine(data):
        asset.kind, asset.media_type = "font", typeface.media_type
        asset.width, asset.height = typefaces.SPECIMEN_SIZE
        _store_previews(sha256, typefaces.specimen(data))
    elif document := documents.read_document(data):
        asset.kind, asset.media_type = "text", document.media_type
        storage.put(f"texts/{sha256}", document.text.encode())
    else:
        raise Problem(
            "This is neither a picture, a video (MP4, MOV, WebM), a sound (MP3, WAV, M4A, FLAC, Ogg) "
            "nor a document (text, CSV, docx, xlsx, pdf). If it is text, save it again as UTF-8.",
            "这个文件不是图片、视频（MP4、MOV、WebM）、音频（MP3、WAV、M4A、FLAC、Ogg）"
            "或文档（纯文本、CSV、docx、xlsx、pdf）。如果是文本，请另存为 UTF-8 编码。",
        )
    storage.put(asset.key, data)
    inspect(asset).info["content"] = data
    return asset


@event.listens_for(Asset, "before_insert")
def _keep_its_files(_mapper: object, connection: Connection, asset: Asset) -> None:
    """The same content may have been in a trash that was emptied since it was stored."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock_shared(func.hashtext(FILES_LOCK))))
    if (data := inspect(asset).info.get("content")) and not all(
        map(storage.has, essential_keys(asset.sha256, asset.kind))
    ):
        take_in(asset.name, data)
