"""Files that users bring and providers make. Each is judged by its content and kept untouched."""

import hashlib
from typing import Literal

from sqlalchemy import String
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.assets.storage import storage
from greenlight.core.errors import Problem, TooLarge
from greenlight.core.tables import Owned
from greenlight.media import documents, images

MAX_FILE_MB = 200
# Several novels. Text is held whole in memory when it is read.
MAX_TEXT_MB = 20
PREVIEW_PIXELS = 1024

AssetKind = Literal["image", "text"]


class Asset(Owned):
    __tablename__ = "assets"

    name: Mapped[str]
    kind: Mapped[AssetKind] = mapped_column(String)
    media_type: Mapped[str]
    sha256: Mapped[str]
    size_bytes: Mapped[int]
    width: Mapped[int | None]
    height: Mapped[int | None]

    def original(self) -> bytes:
        return storage.get(f"originals/{self.sha256}")

    def preview(self) -> bytes:
        if self.kind != "image":
            raise Problem(f"{self.name} is text and has no picture.", f"{self.name} 是文本，没有预览图。")
        return preview_of(self.sha256)

    def text(self) -> str:
        if self.kind != "text":
            raise Problem(f"{self.name} is a picture and has no text.", f"{self.name} 是图片，没有文本内容。")
        return storage.get(f"texts/{self.sha256}").decode()


def preview_of(sha256: str) -> bytes:
    return storage.get(f"previews/{sha256}")


def take_in(name: str, data: bytes) -> Asset:
    """Stores the files and returns the row, for the caller to insert. Slow: call it outside a transaction."""
    if not data:
        raise Problem("The file is empty.", "文件是空的。")
    sha256 = hashlib.sha256(data).hexdigest()
    asset = Asset(name="".join(filter(str.isprintable, name))[-200:], sha256=sha256, size_bytes=len(data))
    if picture := images.examine(data):
        asset.kind, asset.media_type = "image", picture.media_type
        asset.width, asset.height = picture.width, picture.height
        storage.put(f"previews/{sha256}", images.rendition(data, PREVIEW_PIXELS, "WEBP"))
    elif len(data) > MAX_TEXT_MB * 2**20:
        raise TooLarge(
            f"This is not a picture, and a text file may have at most {MAX_TEXT_MB} MB.",
            f"这不是图片，而文本文件不能超过 {MAX_TEXT_MB} MB。",
        )
    elif (text := documents.read_text(data)) is not None:
        asset.kind, asset.media_type = "text", "text/plain"
        storage.put(f"texts/{sha256}", text.encode())
    else:
        raise Problem(
            "This is neither a picture (JPEG, PNG, WebP, HEIC, AVIF, TIFF, GIF, BMP) nor plain text.",
            "这个文件既不是图片（JPEG、PNG、WebP、HEIC、AVIF、TIFF、GIF、BMP），也不是纯文本。",
        )
    storage.put(f"originals/{sha256}", data)
    return asset
