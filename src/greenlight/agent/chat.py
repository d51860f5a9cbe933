"""One streamed call to a chat model."""

import asyncio
import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial

from pydantic_ai import exceptions
from pydantic_ai.direct import model_request_stream
from pydantic_ai.messages import ModelMessage, ModelResponse, PartDeltaEvent, PartStartEvent, TextPart, TextPartDelta
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from greenlight.agent import arguments, dialects, failures, transcript
from greenlight.agent.context import Context
from greenlight.agent.dialects import local
from greenlight.agent.dialects.line import Line
from greenlight.agent.planners import LONGEST_REPLY, ChatChoice
from greenlight.agent.tools.interface import tools
from greenlight.core.http import clients
from greenlight.creation.messages import Call, Replied
from greenlight.ledger.chat import Tokens

# By author: the optional settings that it answers only without.
_refused: dict[str, frozenset[str]] = {}
# Some relays put a whole picture in the text. It is never shown, and would be stored and paid for again as input.
_INLINE_PICTURE = re.compile(r"data:image/[\w.+-]+;base64,[A-Za-z0-9+/=]+")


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

    @cached_property
    def author(self) -> str:
        """Signatures and encrypted reasoning hold for one model, at one address, in one account."""
        choice = self.choice
        identity = [choice.dialect, choice.endpoint.base_url, choice.model.name, choice.endpoint.key]
        return hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:12]

    async def reply(self, context: Context, on_text: Callable[[str], None]) -> tuple[Replied, Tokens | None]:
        # Only pictures take long enough to be worth a thread.
        build = partial(transcript.messages, context, self.choice.model.vision, self.author)
        messages = await asyncio.to_thread(build) if context.pictures else build()
        response = await self._ask(messages, context, on_text)
        failures.check_ending(response, self.choice)
        for part in response.parts:
            vars(part).update({name: _whole(value) for name, value in vars(part).items() if isinstance(value, str)})
            if isinstance(part, TextPart):
                part.content = _INLINE_PICTURE.sub("", part.content)
        reply = Replied(
            text=(response.text or "").rstrip(),
            calls=[Call(id=c.tool_call_id, name=c.tool_name, arguments=_sent(c.args)) for c in response.tool_calls],
            native=transcript.native(response, self.author),
            reasoning_bytes=len((response.thinking or "").encode()),
            cut_off=response.finish_reason == "length",
        )
        usage = response.usage
        cached = min(usage.cache_read_tokens, usage.input_tokens)
        used = Tokens(input=usage.input_tokens, cached=cached, output=usage.output_tokens, reported=True)
        return reply, used if used.input else None

    async def _ask(
        self, messages: list[ModelMessage], context: Context, on_text: Callable[[str], None]
    ) -> ModelResponse:
        """Asks again only after a refusal, which costs nothing, and only without a setting that it names."""
        choice, without = self.choice, _refused.get(self.author, frozenset())
        line = Line(choice.dialect, choice.endpoint, choice.model.name, clients.to(choice.endpoint.base_url), without)
        while True:
            try:
                response = await self._stream(line, messages, context, on_text)
            except exceptions.AgentRunError as error:
                if not (named := _named_settings(error, line.dialect) - line.without):
                    raise failures.explain(error, choice) from None
                line = replace(line, without=line.without | named)
            else:
                _refused[self.author] = line.without
                return response

    async def _stream(
        self, line: Line, messages: list[ModelMessage], context: Context, on_text: Callable[[str], None]
    ) -> ModelResponse:
        seconds = self.choice.timeout_seconds
        settings = ModelSettings(
            max_retries=0, timeout=seconds, first_event_timeout=seconds, request_timeout=seconds * LONGEST_REPLY
        )
        request = model_request_stream(
            _model(line), messages, model_settings=settings, model_request_parameters=_parameters()
        )
        begun = False
        async with request as stream:
            async for event in stream:
                if not begun and (fingerprint := (stream.get().provider_details or {}).get("system_fingerprint")):
                    await local.check(line, fingerprint, context, vision=self.choice.model.vision)
                begun = True
                if isinstance(event, PartStartEvent) and isinstance(event.part, TextPart):
                    on_text(_whole(event.part.content))
                elif isinstance(event, PartDeltaEvent) and isinstance(event.delta, TextPartDelta):
                    on_text(_whole(event.delta.content_delta))
                else:
                    on_text("")
        return stream.get()


@lru_cache(maxsize=16)
def _model(line: Line) -> Model:
    model: Model = dialects.load(line.dialect).connect(line)
    # Fitting the tools' schemas to the service would otherwise take longer than all the rest of a request.
    fit, tools = model.customize_request_parameters, model.customize_request_parameters(_parameters()).function_tools
    vars(model)["customize_request_parameters"] = lambda given: replace(
        fit(replace(given, function_tools=[])), function_tools=tools
    )
    return model


def _named_settings(error: exceptions.AgentRunError, dialect: str) -> set[str]:
    if not isinstance(error, exceptions.ModelHTTPError) or error.status_code not in (400, 422) or error.in_stream:
        return set()
    return {name for name in dialects.load(dialect).OPTIONAL if name in failures.said(error)}


def _whole(text: str) -> str:
    """Some relays split an emoji's two halves between chunks. A half left over could not be stored."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _sent(given: object) -> str:
    """Gemini's arguments arrive parsed."""
    return given if isinstance(given, str) else json.dumps(given or {}, ensure_ascii=False)
