"""Configuration, read from `GREENLIGHT_*` variables and nowhere else."""

import re
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="GREENLIGHT_", env_ignore_empty=True)

    home: Path = user_data_path("greenlight", appauthor=False)
    port: int = Field(8642, ge=0, le=65535)
    token: SecretStr | None = None
    allowed_hosts: str = ""
    # Whose X-Forwarded-For is believed. Wrong passwords are counted by that address.
    trusted_proxies: str = "127.0.0.1,::1"
    database_url: str | None = None
    # Shared by the processes of one studio, in place of the `vault.key` and `token` in each one's home.
    secret: SecretStr | None = None
    run_jobs: bool = True
    # How long a process may be silent before the others take its work.
    takeover_seconds: float = Field(15, ge=1, le=120)
    log_format: Literal["text", "json"] = "text"
    log_level: Literal["info", "warning"] = "info"

    storage_url: str | None = None
    storage_endpoint: str | None = Field(None, pattern=r"^https?://[!-~]+$")
    storage_region: str = Field("us-east-1", pattern=r"^[\w-]+$")
    storage_access_key_id: str | None = None
    storage_secret_access_key: SecretStr | None = None

    chat_base_url: str | None = None
    chat_model: str | None = None
    chat_api_key: SecretStr = SecretStr("")
    chat_vision: bool = False
    chat_window_tokens: int = Field(128_000, ge=8000)
    # The longest silence from a chat model. Reasoning models can think for over a minute before their first word.
    chat_timeout_seconds: float = Field(120, gt=0)

    @property
    def database_place(self) -> str:
        """For messages, so without a password."""
        return "GREENLIGHT_DATABASE_URL" if self.database_url else str(self.home)

    @field_validator("home")
    @classmethod
    def _absolute(cls, home: Path) -> Path:
        return home.expanduser().resolve()

    @field_validator("secret")
    @classmethod
    def _random_bytes(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and not re.fullmatch(r"[A-Za-z0-9+/_-]{43}=?", secret.get_secret_value()):
            raise ValueError("it must be 32 random bytes in base64, as `openssl rand -base64 32` prints them")
        return secret
