"""Where a service answers, and the key that goes there and nowhere else."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Self
from urllib.parse import urlsplit

import httpx2
from pydantic import SecretStr

from greenlight.accounts.users import User
from greenlight.core.errors import Problem

_ADDRESS = re.compile(r"(https?://(?:[\w.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?)(/[^\s?#]*)?", re.I | re.ASCII)
_OPERATION = re.compile(
    r"/(chat/completions|responses|messages|models|images/(generations|edits)|videos|audio/speech"
    r"|contents/generations/tasks|interactions|services/(aigc|audio)/.*|models/[^/]+:\w+|prompt)$"
)


@dataclass(frozen=True)
class Endpoint:
    base_url: str
    key: str = field(repr=False)
    # Null for a bearer token.
    key_header: str | None = None
    alias: str | None = None

    @property
    def host(self) -> str:
        """What messages call it."""
        return self.alias or self.base_url.split("/")[2]

    def as_known_to(self, user: User, model: str) -> Self:
        """Members know a service by its model, and never by its address."""
        return self if user.is_admin else replace(self, alias=model)

    def advise(self, cause: tuple[str, str], remedy: tuple[str, str]) -> tuple[str, str]:
        """In English and Chinese. A member cannot change a service, so their remedy is always the same."""
        en, zh = ("Tell an admin.", "请联系管理员。") if self.alias else remedy
        return f"{cause[0]} {en}", cause[1] + zh

    def refused_key(self) -> tuple[str, str]:
        return self.advise(
            (f"{self.host} refused the key.", f"{self.host} 拒绝了密钥。"),
            ("Check that it is this service's, and still valid.", "请确认它属于这项服务，且仍然有效。"),
        )

    @property
    def headers(self) -> dict[str, str]:
        if not self.key:
            return {}
        return {self.key_header: self.key} if self.key_header else {"Authorization": f"Bearer {self.key}"}

    def redact(self, text: str) -> str:
        """A provider's words, made fit to store and show: some echo the key."""
        if self.alias and (name := urlsplit(self.base_url).hostname):
            text = re.sub(rf"(https?://)?\[?{re.escape(name)}[^\s\"']*", "[address]", text, flags=re.I)
        words = (text.replace(self.key, "[key]") if self.key else text).split()
        return "".join(filter(str.isprintable, " ".join(words)))[:400]


def clean_key(secret: SecretStr) -> str:
    key = secret.get_secret_value().strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise Problem(
            "The key holds a space or a character that no key has. Copy it again.",
            "密钥里有空格或不该出现的字符，请重新复制。",
        )
    return key


def api_root(address: str, root: str = "/v1", aliases: Collection[str] = ()) -> str:
    """People paste the bare host, the root, the root of a sister API, or a whole endpoint."""
    match = _ADDRESS.fullmatch(address.strip().rstrip("/"))
    if not match or int(match[2] or 0) > 65535 or not _can_be_called(match[0]):
        raise Problem(
            "The address must look like https://api.example.com/v1, with no password or query in it.",
            "地址应形如 https://api.example.com/v1，且不含密码或查询参数。",
        )
    path = _OPERATION.sub("", match[3]) if match[3] else root
    return match[1] + (root if path in aliases else path)


def _can_be_called(address: str) -> bool:
    try:
        return bool(httpx2.URL(address).host.encode("idna"))
    except (httpx2.InvalidURL, ValueError):
        return False
