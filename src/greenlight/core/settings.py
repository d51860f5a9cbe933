"""Configuration, read from `GREENLIGHT_*` variables and nowhere else."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="GREENLIGHT_", env_ignore_empty=True)

    home: Path = user_data_path("greenlight", appauthor=False)
    port: int = Field(8642, ge=0, le=65535)
    token: SecretStr | None = None
    allowed_hosts: str = ""
    database_url: str | None = None
    storage_url: str | None = None

    chat_base_url: str | None = None
    chat_model: str | None = None
    chat_api_key: SecretStr = SecretStr("")
    chat_vision: bool = False
    chat_window_tokens: int = Field(128_000, ge=8000)
    # The longest silence from a chat model. Reasoning models can think for over a minute before their first word.
    chat_timeout_seconds: float = Field(120, gt=0)

    @field_validator("home")
    @classmethod
    def _absolute(cls, home: Path) -> Path:
        return home.expanduser().resolve()
