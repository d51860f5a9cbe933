"""File names that keep their language, and are safe on Windows, macOS and Linux."""

import re
import unicodedata
from collections import Counter

STEM_CHARACTERS, STEM_BYTES = 60, 180

# An upload's title is its file name. Each suffix is listed with the one that its content gets.
_SUFFIXES = {"jpeg": "jpg", "tif": "tiff", "heif": "heic", "md": "txt", "fountain": "txt", "tsv": "csv"}
_SUFFIX = re.compile(
    r"(?<=.)\.(jpe?g|png|webp|avif|hei[cf]|tiff?|gif|bmp|mp[34]|mov|webm|wav|m4a|flac|ogg|tt[fc]|otf"
    r"|txt|md|fountain|[ct]sv|docx|xlsx|pdf)$",
    re.IGNORECASE,
)
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)", re.IGNORECASE)


def safe(title: str) -> str:
    """One part of a path, never empty."""
    text = re.sub(r"(?<=\d):(?=\d)", "x", unicodedata.normalize("NFC", title))
    text = " ".join("".join(filter(str.isprintable, re.sub(r'[\s<>:"/\\|?*]', " ", text))).split()).lstrip(". ")
    text = text[:STEM_CHARACTERS].encode()[:STEM_BYTES].decode(errors="ignore").rstrip(". ")
    return f"_{text}" if not text or _DEVICE.match(text) else text


def file_name(title: str, suffix: str, *, shot: int = 0, copy: int = 1) -> str:
    if own := _SUFFIX.search(title):
        title = title[: own.start()]
        suffix = own[1] if suffix in (own[1].lower(), _SUFFIXES.get(own[1].lower())) else suffix
    return f"{counted(safe(f'{shot:02} {title}' if shot else title), copy)}.{suffix}"


def subtitles_of(path: str) -> str:
    """Players look for them under the video's own name."""
    return f"{path.rpartition('.')[0]}.srt"


class Paths:
    """Hands out the paths of one zip. No two are alike, even where case and accents' encoding do not count."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._tried: Counter[str] = Counter()

    def file(self, folder: str, title: str, suffix: str, *, shot: int = 0) -> str:
        first = _folded(folder + file_name(title, suffix, shot=shot))
        while True:
            self._tried[first] += 1
            if self._take(path := folder + file_name(title, suffix, shot=shot, copy=self._tried[first])):
                return path

    def folder(self, title: str) -> str:
        """At the top. It has no dot, so no file can want its name."""
        name = safe(title.replace(".", " "))
        while True:
            self._tried[_folded(name)] += 1
            if self._take(path := counted(name, self._tried[_folded(name)])):
                return f"{path}/"

    def _take(self, path: str) -> bool:
        is_free = _folded(path) not in self._taken
        self._taken.add(_folded(path))
        return is_free


def counted(stem: str, copy: int) -> str:
    return stem if copy == 1 else f"{stem} ({copy})"


def _folded(path: str) -> str:
    return unicodedata.normalize("NFD", path.upper().casefold())
