"""What a database names but cannot reach: files that are gone, and keys that cannot be read. For any version of it."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from cryptography.fernet import InvalidToken
from sqlalchemy import Column, Connection, column, select, table

from greenlight.accounts.vault import cipher
from greenlight.assets.intake import essential_keys
from greenlight.core.wording import Words
from greenlight.keeping import schema

NAMES_SHOWN = 5


class Stored(NamedTuple):
    id: str
    name: str
    kind: str


def assets(connection: Connection) -> dict[str, Stored]:
    """The newest for each content hash."""
    rows = table("assets", *map(column, ("sha256", "created_at", *Stored._fields)))
    found = connection.execute(select(rows).order_by(rows.c.created_at, rows.c.id))
    return {row.sha256: Stored(row.id, row.name, row.kind) for row in found}


def lost_files(connection: Connection, keys: Collection[str]) -> dict[str, Stored]:
    return {
        sha256: asset
        for sha256, asset in assets(connection).items()
        if any(key not in keys for key in essential_keys(sha256, asset.kind))
    }


def sealed(connection: Connection) -> Iterator[tuple[Column[Any], str, str]]:
    """The column, row id and value of all that the vault has encrypted, which is known by its column's name."""
    for each in (each for rows in schema.tables(connection) for each in rows.c if each.name.startswith("sealed_")):
        for row_id, value in connection.execute(select(each.table.c.id, each).where(each.is_not(None))).all():
            yield each, row_id, value


def unseal(value: str, key: str | None) -> bytes | None:
    try:
        return cipher(key).decrypt(value) if key else None
    except (InvalidToken, ValueError):
        return None


def unreadable_keys(connection: Connection, key: str | None) -> list[str]:
    return [row_id for _, row_id, value in sealed(connection) if unseal(value, key) is None]


def describe(lost: Mapping[str, Stored], unreadable: Collection[str]) -> list[Words]:
    names = ", ".join(asset.name for asset in list(lost.values())[:NAMES_SHOWN])
    if len(lost) > NAMES_SHOWN:
        names += "…"
    files = Words(
        en=f"{len(lost)} file(s) are missing from the file store: {names}. "
        "Check GREENLIGHT_HOME and GREENLIGHT_STORAGE_URL, or upload them again.",
        zh=f"文件存储里缺少 {len(lost)} 个文件：{names}。"
        "请检查 GREENLIGHT_HOME 和 GREENLIGHT_STORAGE_URL，或重新上传。",
    )
    services = ", ".join(unreadable)
    keys = Words(
        en=f"The saved key for {services} cannot be read. "
        "Bring back the former vault.key or GREENLIGHT_SECRET, or paste the key again in Settings.",
        zh=f"无法读取 {services} 的密钥。请换回原来的 vault.key 或 GREENLIGHT_SECRET，或到设置里重新粘贴密钥。",
    )
    return [words for words, gap in ((files, lost), (keys, unreadable)) if gap]
