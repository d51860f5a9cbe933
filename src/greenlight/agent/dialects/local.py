"""Local servers leave out what a model cannot take and say nothing, so they are asked what it can."""

import re
from contextlib import suppress
from typing import Any

import httpx2

from greenlight.agent.context import Context
from greenlight.agent.dialects.line import Line
from greenlight.agent.folding import BYTES_A_TOKEN
from greenlight.core.errors import Problem

PICTURE_TOKENS = REPLY_TOKENS = 1000
ADVISED_TOKENS = 32_768
# An older server, or a relay in front of one, does not say.
UNSAID = (httpx2.HTTPError, ValueError, KeyError, TypeError)


async def check(line: Line, fingerprint: str, context: Context, *, vision: bool) -> None:
    """Once a reply has begun: the model is loaded by then, and its server is known under any service's name."""
    with suppress(*UNSAID):
        if fingerprint == "fp_ollama":
            pictures = PICTURE_TOKENS * len(context.pictures) if vision else 0
            await _check_room(line, context.size_bytes // BYTES_A_TOKEN + pictures + REPLY_TOKENS)
        elif re.fullmatch(r"b\d+-\w+", fingerprint):
            await _check_template(line)


async def _check_room(line: Line, needed: int) -> None:
    name = line.model
    windows = {each["name"].lower(): each["context_length"] for each in (await _ask(line, "/api/ps"))["models"]}
    if 0 < (window := windows.get(name.lower() if ":" in name else f"{name.lower()}:latest", 0)) < needed:
        advised = max(ADVISED_TOKENS, 1 << needed.bit_length())
        raise Problem(
            f"Ollama gives {name} only {window:,} tokens and would drop part of this conversation. "
            f"Raise the context length in Ollama's settings, or start it with OLLAMA_CONTEXT_LENGTH={advised}.",
            f"Ollama 只给了 {name} {window:,} tokens，会丢掉这段对话的一部分。"
            f"请在 Ollama 的设置里调大上下文长度，或用 OLLAMA_CONTEXT_LENGTH={advised} 启动。",
        )


async def _check_template(line: Line) -> None:
    if not (await _ask(line, "/props", model=line.model))["chat_template_caps"]["supports_tools"]:
        raise Problem(
            f"{line.model} cannot call tools, which the agent needs: its chat template leaves them out. "
            "Choose another model, or start llama-server with a --chat-template-file that has them.",
            f"{line.model} 的对话模板不含工具调用，而智能体需要这项能力。"
            "请换一个模型，或用 --chat-template-file 给 llama-server 指定支持工具的模板。",
        )


async def _ask(line: Line, path: str, **query: str) -> Any:
    url = line.endpoint.base_url.removesuffix("/v1") + path
    return (await line.client.get(url, params=query, headers=line.endpoint.headers)).json()
