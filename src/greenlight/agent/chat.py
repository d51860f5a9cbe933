"""One streamed call to a chat model."""

import asyncio
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache, partial

import httpx2
from pydantic_ai import exceptions
from pydantic_ai.direct import model_request_stream
from pydantic_ai.messages import ModelMessagesTypeAdapter, PartDeltaEvent, PartStartEvent, TextPart, TextPartDelta
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.profiles.openai import OpenAIModelProfile
from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from greenlight.accounts.endpoints import Endpoint
from greenlight.agent import arguments, transcript
from greenlight.agent.context import Context
from greenlight.agent.planners import LONGEST_REPLY, ChatChoice
from greenlight.agent.tools.interface import tools
from greenlight.core.errors import Problem
from greenlight.core.http import clients
from greenlight.creation.messages import Call, Replied
from greenlight.ledger.chat import Tokens

# The SDK would add an organisation, a project or any header from these to whatever address the user has set.
for name in [name for name in os.environ if name.startswith("OPENAI_")]:
    del os.environ[name]


@cache
def _parameters() -> ModelRequestParameters:
    return ModelRequestParameters(
        function_tools=[
            ToolDefinition(
                name=name,
                description=tool.arguments.__doc__,
                parameters_json_schema=arguments.schema(tool.arguments),
                strict=False,
            )
            for name, tool in tools().items()
        ]
    )


@dataclass(frozen=True)
class ChatModel:
    choice: ChatChoice

    async def reply(self, context: Context, on_text: Callable[[str], None]) -> tuple[Replied, Tokens | None]:
        choice, endpoint = self.choice, self.choice.endpoint
        # Only pictures take long enough to be worth a thread.
        build = partial(transcript.messages, context, choice.model.vision)
        messages = await asyncio.to_thread(build) if context.pictures else build()
        model = _model(endpoint, choice.model.name, clients.to(endpoint.base_url))
        settings = ModelSettings(
            max_retries=0,
            timeout=choice.timeout_seconds,
            first_event_timeout=choice.timeout_seconds,
            request_timeout=choice.timeout_seconds * LONGEST_REPLY,
        )
        try:
            request = model_request_stream(
                model, messages, model_settings=settings, model_request_parameters=_parameters()
            )
            async with request as stream:
                async for event in stream:
                    if isinstance(event, PartStartEvent) and isinstance(event.part, TextPart):
                        on_text(_whole(event.part.content))
                    elif isinstance(event, PartDeltaEvent) and isinstance(event.delta, TextPartDelta):
                        on_text(_whole(event.delta.content_delta))
                    else:
                        on_text("")
        except exceptions.AgentRunError as error:
            raise _explain(error, choice) from None
        response = stream.get()
        for part in response.parts:
            vars(part).update({name: _whole(value) for name, value in vars(part).items() if isinstance(value, str)})
        reply = Replied(
            text=(response.text or "").rstrip(),
            calls=[Call(id=c.tool_call_id, name=c.tool_name, arguments=_sent(c.args)) for c in response.tool_calls],
            native=ModelMessagesTypeAdapter.dump_json([response]).decode(),
            reasoning_bytes=len((response.thinking or "").encode()),
            cut_off=response.finish_reason == "length",
        )
        usage = response.usage
        cached = min(usage.cache_read_tokens, usage.input_tokens)
        used = Tokens(input=usage.input_tokens, cached=cached, output=usage.output_tokens, reported=True)
        return reply, used if used.input else None


def _whole(text: str) -> str:
    """Some relays split an emoji's two halves between chunks. A half left over could not be stored."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _sent(given: object) -> str:
    return given if isinstance(given, str) else ""


@lru_cache(maxsize=16)
def _model(endpoint: Endpoint, name: str, client: httpx2.AsyncClient) -> OpenAIChatModel:
    # Named for its host, because stored reasoning is only sent back to a provider of the same name.
    host = endpoint.host
    provider = OpenAICompatibleProvider(host, base_url=endpoint.base_url, api_key=endpoint.key, http_client=client)
    # Without this a stream that is cut short looks like a finished one, with half a call in it.
    profile = OpenAIModelProfile(openai_chat_streaming_requires_finish_reason=True)
    return OpenAIChatModel(name, provider=provider, profile=profile)


def _explain(error: exceptions.AgentRunError, choice: ChatChoice) -> Problem:
    host = choice.endpoint.host
    if isinstance(error, exceptions.ModelRequestTimeout | exceptions.ModelTimeoutError):
        return Problem(f"The chat model at {host} took too long to answer.", f"{host} 的对话模型响应超时。")
    if isinstance(error, exceptions.ModelConnectionError):
        return Problem(
            f"The chat model at {host} could not be reached, or the connection broke.",
            f"无法连接 {host} 的对话模型，或连接已中断。",
        )
    if isinstance(error, exceptions.ModelContextWindowExceededError):
        name, window = choice.model.name, choice.model.window_tokens
        return Problem(
            f"{name} takes less than the {window:,} tokens set for it. Enter its real context window in Settings.",
            f"{name} 装不下设定的 {window:,} tokens，请到设置里填写它实际的上下文长度。",
        )
    if not isinstance(error, exceptions.ModelHTTPError):
        return Problem(
            f"{host} did not answer like an OpenAI-compatible chat model. Check the address in Settings.",
            f"{host} 的应答不符合 OpenAI 兼容格式，请到设置里检查地址。",
        )
    if error.status_code == 401:
        return Problem(f"{host} refused the key. Check it in Settings.", f"{host} 拒绝了密钥，请到设置里检查。")
    said = choice.endpoint.redact(str(error.body.get("message", ""))) if isinstance(error.body, dict) else ""
    return Problem(
        f"The chat model at {host} answered with error {error.status_code}. {said}".strip(),
        f"{host} 的对话模型返回了错误 {error.status_code}。{said}",
    )
