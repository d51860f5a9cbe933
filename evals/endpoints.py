"""The model under test and the model that grades it, each read from its own variables and no others."""

from pydantic import SecretStr
from pydantic_settings import BaseSettings


class Endpoint(BaseSettings, env_ignore_empty=True):
    base_url: str
    model: str
    api_key: SecretStr = SecretStr("")
    timeout_seconds: float = 120

    @property
    def url(self) -> str:
        return f"{self.base_url.rstrip('/')}/chat/completions"

    @property
    def headers(self) -> dict[str, str]:
        key = self.api_key.get_secret_value()
        return {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})


class Chat(Endpoint, env_prefix="GREENLIGHT_CHAT_"):
    vision: bool = False


class Grader(Endpoint, env_prefix="GREENLIGHT_GRADER_"):
    pass
