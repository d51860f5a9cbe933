"""OpenAI's Responses API: its current models refuse tools on Chat Completions while they reason."""

from pydantic_ai.models.openai import OpenAIResponsesModel, OpenAIResponsesModelSettings
from pydantic_ai.providers.openai import OpenAIProvider

from greenlight.agent.dialects.line import Line

OPTIONAL = ()


def connect(line: Line) -> OpenAIResponsesModel:
    provider = OpenAIProvider(base_url=line.endpoint.base_url, api_key=line.key, http_client=line.client)
    # The history is ours, so nothing is left at OpenAI, and reasoning comes back encrypted.
    settings = OpenAIResponsesModelSettings(openai_store=False)
    return OpenAIResponsesModel(line.model, provider=provider, settings=settings)
