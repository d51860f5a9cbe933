"""Anthropic's Messages API."""

from pydantic_ai.models.anthropic import AnthropicModel, AnthropicModelSettings
from pydantic_ai.providers.anthropic import AnthropicProvider

from greenlight.agent.dialects.line import MOST_REPLY_TOKENS, Line

OPTIONAL = ("cache_control", "block_binding")


def connect(line: Line) -> AnthropicModel:
    root = line.endpoint.base_url.removesuffix("/v1")
    provider = AnthropicProvider(base_url=root, api_key=line.key, http_client=line.client)
    settings = AnthropicModelSettings(max_tokens=MOST_REPLY_TOKENS, cache="cache_control" not in line.without)
    profile = provider.model_profile(line.model) or {}
    if profile.get("anthropic_binds_thinking_blocks") and "block_binding" not in line.without:
        # Thinking is bound to all that came before it, which an upgrade or a change of vision rewrites.
        settings["anthropic_thinking"] = {
            "type": "adaptive",
            "block_binding": {"prefix_mismatch_behavior": "drop_block"},
        }
    return AnthropicModel(line.model, provider=provider, settings=settings)
