"""Encrypts provider keys. Its own key lies in the home, outside the database."""

from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken

from greenlight.core import home
from greenlight.core.errors import Problem


class Vault:
    _cipher: Fernet

    def open(self, folder: Path) -> None:
        # Fernet wants the base64 padding that a URL-safe token leaves off.
        self._cipher = Fernet(home.secret(folder, "vault.key") + "=")

    def seal(self, key: str) -> str:
        return self._cipher.encrypt(key.encode()).decode()

    def unseal(self, sealed: str) -> str:
        try:
            return self._cipher.decrypt(sealed).decode()
        except InvalidToken:
            raise Problem(
                "The saved key cannot be read, because vault.key has changed. Paste the key again in Settings.",
                "vault.key 已变动，保存的密钥无法读取。请到设置里重新粘贴密钥。",
            ) from None


vault = Vault()
