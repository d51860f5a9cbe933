"""Google's Gemini API."""

from google.genai import Client
from google.genai.types import HttpOptions
from pydantic_ai.models.google import GoogleModel
from pydantic_ai.providers.google import GoogleProvider

from greenlight.agent.dialects.line import Line

OPTIONAL = ()


def connect(line: Line) -> GoogleModel:
    # The address ends in its version already.
    options = HttpOptions(base_url=line.endpoint.base_url, api_version="", httpx_async_client=line.client)
    client = Client(vertexai=False, api_key=line.key, http_options=options)
    return GoogleModel(line.model, provider=GoogleProvider(client=client))
