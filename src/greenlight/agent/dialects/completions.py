"""Chat Completions, which most services speak, each with its own ways."""

import re
from collections.abc import AsyncIterator
from typing import Any, cast

from openai import AsyncOpenAI, omit
from openai.types.chat import ChatCompletionChunk, ChatCompletionMessageParam
from pydantic_ai.messages import ModelResponse
from pydantic_ai.models.openai import OpenAIChatModel, OpenAIStreamedResponse
from pydantic_ai.models.openrouter import OpenRouterModel
from pydantic_ai.models.zai import ZaiModel
from pydantic_ai.profiles.openai import OpenAIModelProfile
from pydantic_ai.providers.alibaba import AlibabaProvider
from pydantic_ai.providers.deepseek import DeepSeekProvider
from pydantic_ai.providers.moonshotai import MoonshotAIProvider
from pydantic_ai.providers.ollama import OllamaProvider
from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider
from pydantic_ai.providers.openrouter import OpenRouterProvider
from pydantic_ai.providers.zai import ZaiProvider
from pydantic_ai.settings import ModelSettings

from greenlight.agent.dialects.fragments import Fragments
from greenlight.agent.dialects.gathering import gather
from greenlight.agent.dialects.line import MOST_REPLY_TOKENS, Line

OPTIONAL = ("stream_options", "tool_choice", "tool_stream", "max_tokens", "enable_thinking", "preserve_thinking")
EXTRAS: dict[str, dict[str, object]] = {
    "qwen": {"enable_thinking": True, "preserve_thinking": True},
    "doubao": {"max_tokens": MOST_REPLY_TOKENS},
}
# Doubao's. Where it is present, the reasoning in plain text is only a summary.
ENCRYPTED = "encrypted_content"


class Stream(OpenAIStreamedResponse):
    async def validate_chunks(self) -> AsyncIterator[ChatCompletionChunk]:
        fragments, details = Fragments(), {}
        async for chunk in super().validate_chunks():
            details["system_fingerprint"] = chunk.system_fingerprint or ""
            if chunk.choices and (delta := chunk.choices[0].delta):
                delta.tool_calls = list(map(fragments.place, delta.tool_calls or []))
                if encrypted := getattr(delta, ENCRYPTED, None):
                    details[ENCRYPTED] = details.get(ENCRYPTED, "") + encrypted
            self.provider_details = (self.provider_details or {}) | details
            yield chunk


class Completions(OpenAIChatModel):
    @property
    def streamed_response_cls(self) -> type[OpenAIStreamedResponse]:
        return Stream

    def _map_model_response(self, message: ModelResponse) -> ChatCompletionMessageParam | None:
        sent = cast(dict[str, Any] | None, super()._map_model_response(message))
        if sent and (encrypted := (message.provider_details or {}).get(ENCRYPTED)):
            sent[ENCRYPTED] = encrypted
        if sent and "tool_calls" in sent and self.system in ("deepseek", "moonshotai"):
            # They want reasoning beside every call, even one that another model made, and Kimi takes empty for none.
            sent.setdefault("reasoning_content", " ")
        return cast(ChatCompletionMessageParam | None, sent)


PROVIDERS = {
    "deepseek": DeepSeekProvider,
    "qwen": AlibabaProvider,
    "kimi": MoonshotAIProvider,
    "glm": ZaiProvider,
    "openrouter": OpenRouterProvider,
    "ollama": OllamaProvider,
}
MODELS: dict[str, type[OpenAIChatModel]] = {"glm": ZaiModel, "openrouter": OpenRouterModel}


def connect(line: Line) -> OpenAIChatModel:
    dialect, root = line.dialect, line.endpoint.base_url
    if dialect == "qwen":
        root = re.sub(r"/api/v1$", "/compatible-mode/v1", root)
    line.client.event_hooks["response"] = [gather]
    client = AsyncOpenAI(base_url=root, api_key=line.key, http_client=line.client)
    own = PROVIDERS.get(dialect)
    provider = own(openai_client=client) if own else OpenAICompatibleProvider(dialect, openai_client=client)
    # OpenRouter caches for Claude only when asked.
    settings = ModelSettings(
        cache=dialect == "openrouter", extra_body=EXTRAS.get(dialect, {}) | dict.fromkeys(line.without, omit)
    )
    # Without this a stream that is cut short looks like a finished one, with half a call in it.
    profile = OpenAIModelProfile(openai_chat_streaming_requires_finish_reason=True)
    return MODELS.get(dialect, Completions)(line.model, provider=provider, profile=profile, settings=settings)
