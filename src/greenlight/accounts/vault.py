"""Encrypts provider keys. Its own key lies outside the database: in the home, or in GREENLIGHT_SECRET.

Name a column `sealed_…` if it holds what this encrypts: that is how a restore finds it.
"""

from cryptography.fernet import Fernet, InvalidToken
from sqlalchemy import select

from greenlight.core import home
from greenlight.core.database import database
from greenlight.core.errors import Problem
from greenlight.core.ids import digest
from greenlight.core.settings import Settings
from greenlight.core.tables import Row


class VaultMark(Row):
    """Its id is a digest of the key that the first process on a shared database brought."""

    __tablename__ = "vault_marks"


class Vault:
    _cipher: Fernet

    def open(self, settings: Settings) -> None:
        key = home.vault_key(settings)
        if not database.is_sqlite:
            _agree_on(digest(key))
        self._cipher = cipher(key)

    def seal(self, key: str) -> str:
        return self._cipher.encrypt(key.encode()).decode()

    def unseal(self, sealed: str) -> str:
        try:
            return self._cipher.decrypt(sealed).decode()
        except InvalidToken:
            raise Problem(
                "The saved key cannot be read, as vault.key has changed. An admin must paste it again in Settings.",
                "vault.key 已变动，保存的密钥无法读取。需要管理员到设置里重新粘贴。",
            ) from None


def cipher(key: str) -> Fernet:
    # Fernet wants the base64 padding that a URL-safe token leaves off.
    return Fernet(key + "=")


def _agree_on(mark: str) -> None:
    with database.writing(VaultMark.__tablename__) as db:
        first = db.scalar(select(VaultMark.id))
        if not first:
            db.add(VaultMark(id=mark))
        elif first != mark:
            raise Problem(
                "This database was set up with another secret, so this process could not read its saved keys. "
                "Give every process the same GREENLIGHT_SECRET. If the first had none, it is the vault.key "
                "in that one's data folder.",
                "这个数据库是用另一个密钥建立的，本进程无法读取其中保存的密钥。请为所有进程设置相同的 "
                "GREENLIGHT_SECRET；若第一个进程没有设置，它就是该进程数据目录里 vault.key 的内容。",
            )


vault = Vault()
