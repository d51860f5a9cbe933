"""What Word and Excel files share: a zip archive of XML parts, and older forms that are refused by name."""

from xml.etree.ElementTree import ParseError
from zipfile import ZipFile

from greenlight.core.errors import Problem, TooLarge
from greenlight.media import zips

MAX_UNPACKED_MB = 100  # Markup included, pictures not: thousands of pages.
ARCHIVE = b"PK\x03\x04"
DAMAGE = (*zips.DAMAGE, ParseError, LookupError, TypeError)

# The container of Office before 2007, and of any Office file with a password. Its streams are named in UTF-16.
_COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def refuse_unreadable(data: bytes) -> None:
    def has(stream: str) -> bool:
        return data.startswith(_COMPOUND) and stream.encode("utf-16-le") in data

    if has("EncryptedPackage"):
        raise Problem(
            "This Office file is locked with a password. Save a copy without it, and add that.",
            "这个 Office 文件有密码保护。请另存一份不带密码的再添加。",
        )
    if data.startswith(rb"{\rtf") or has("WordDocument"):
        raise Problem(
            "This document is in an old format (.doc or .rtf). Save it as .docx or PDF, and add that.",
            "这个文档是旧格式（.doc 或 .rtf）。请另存为 .docx 或 PDF 再添加。",
        )
    if has("Workbook"):
        raise Problem(
            "This spreadsheet is in an old format (.xls). Save it as .xlsx or CSV, and add that.",
            "这个表格是旧格式（.xls）。请另存为 .xlsx 或 CSV 再添加。",
        )


def unpack(archive: ZipFile, names: list[str]) -> list[bytes]:
    parts = [archive.getinfo(name) for name in names]
    if sum(part.file_size for part in parts) > MAX_UNPACKED_MB * 2**20:
        raise TooLarge(
            f"The text of this file unpacks to more than {MAX_UNPACKED_MB} MB. Split it into parts.",
            f"这个文件的内容解压后超过 {MAX_UNPACKED_MB} MB。请拆分后重试。",
        )
    return [zips.read(archive, part) for part in parts]
