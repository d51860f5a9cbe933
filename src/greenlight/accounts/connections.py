"""The providers that a user has connected: address, model and key."""

import re
from dataclasses import dataclass, field
from datetime import datetime

import httpx2
from pydantic import BaseModel, Field, SecretStr
from sqlalchemy import UniqueConstraint, select
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.accounts.vault import vault
from greenlight.core.database import Db
from greenlight.core.errors import NotFound, Problem
from greenlight.core.money import Currency, Money
from greenlight.core.tables import Moment, Owned, Typed, now

USUAL_WINDOW_TOKENS = 128_000


class TokenPrices(BaseModel, extra="forbid"):
    """In micro-units for a million tokens."""

    currency: Currency
    input: int = Field(ge=0, le=10**12)
    output: int = Field(ge=0, le=10**12)
    cached: int | None = Field(None, ge=0, le=10**12)


class ConnectionForm(BaseModel, extra="forbid", str_strip_whitespace=True):
    base_url: str = Field(max_length=2000)
    model: str = Field(min_length=1, max_length=200)
    key: SecretStr | None = Field(None, max_length=4000, description="Null keeps the saved key; empty means none.")
    vision: bool = Field(False, description="Chat: the model can be sent pictures.")
    window_tokens: int = Field(USUAL_WINDOW_TOKENS, ge=8000, le=10**8, description="Chat: its context window.")
    token_prices: TokenPrices | None = Field(None, description="Chat.")
    price: Money | None = Field(None, description="Media: for one picture or second, in place of the catalogue's.")


@dataclass(frozen=True)
class Endpoint:
    base_url: str
    key: str = field(repr=False)

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.key}"} if self.key else {}

    def redact(self, text: str) -> str:
        """A provider's words, made fit to store and show: some echo the key."""
        return " ".join((text.replace(self.key, "[key]") if self.key else text).split())[:400]


class Connection(Owned):
    __tablename__ = "connections"
    __table_args__ = (UniqueConstraint("owner_id", "provider"),)

    provider: Mapped[str]
    # Of several chat models, the one that was saved or picked last answers.
    chosen_at: Mapped[datetime] = mapped_column(Moment)
    base_url: Mapped[str]
    model: Mapped[str]
    sealed_key: Mapped[str | None]
    vision: Mapped[bool]
    window_tokens: Mapped[int]
    token_prices: Mapped[TokenPrices | None] = mapped_column(Typed(TokenPrices))
    price: Mapped[Money | None] = mapped_column(Typed(Money))

    @property
    def has_key(self) -> bool:
        return self.sealed_key is not None

    def endpoint(self) -> Endpoint:
        return Endpoint(self.base_url, vault.unseal(self.sealed_key) if self.sealed_key else "")


def find(db: Db, provider: str) -> Connection | None:
    return db.scalar(select(Connection).where(Connection.provider == provider))


def choose(db: Db, provider: str) -> None:
    if not (connection := find(db, provider)):
        raise NotFound("That model is not connected.", "这个模型尚未连接。")
    connection.chosen_at = now()


def save(db: Db, provider: str, form: ConnectionForm) -> Connection:
    connection = find(db, provider) or Connection(provider=provider)
    base_url = api_root(form.base_url)
    if form.key is not None:
        key = clean_key(form.key)
        connection.sealed_key = vault.seal(key) if key else None
    elif connection.sealed_key and httpx2.URL(base_url).join("/") != httpx2.URL(connection.base_url).join("/"):
        raise Problem(
            "A saved key is never sent to a new host. Paste the key for this address.",
            "已保存的密钥不会发往新的服务器。请粘贴这个地址对应的密钥。",
        )
    connection.base_url, connection.model = base_url, form.model
    connection.vision, connection.token_prices, connection.price = form.vision, form.token_prices, form.price
    connection.window_tokens, connection.chosen_at = form.window_tokens, now()
    return db.insert(connection)


def clean_key(secret: SecretStr) -> str:
    key = secret.get_secret_value().strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise Problem(
            "The key holds a space or a character that no key has. Copy it again.",
            "密钥里有空格或不该出现的字符，请重新复制。",
        )
    return key


def api_root(address: str) -> str:
    """People paste the bare host, the root or a whole endpoint."""
    address = address.strip().rstrip("/")
    match = re.fullmatch(r"(https?://(?:[\w.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?)(/[^\s?#]*)?", address, re.I | re.ASCII)
    if not match or int(match[2] or 0) > 65535:
        raise Problem(
            "The address must look like https://api.example.com/v1, with no password or query in it.",
            "地址应形如 https://api.example.com/v1，且不含密码或查询参数。",
        )
    host, _, path = match.groups()
    return host + (
        re.sub(r"/(chat/completions|images/(generations|edits)|contents/generations/tasks)$", "", path)
        if path
        else "/v1"
    )
