"""Names the cause when a chat model does not answer."""

import re

from pydantic_ai import exceptions
from pydantic_ai.messages import ModelResponse

from greenlight.agent.planners import ChatChoice
from greenlight.core.errors import Problem
from greenlight.generation.providers.sending import NO_CREDIT

# Wordings that Pydantic AI does not class.
_TOO_LONG = re.compile(r"exceed_context_size|range of input length|exceeded model token limit|exceeds max length", re.I)
_LACKS = (
    r"not support|n't support|unsupported|only supported|no endpoints found|unknown variant|requires --|not enabled"
)


def said(error: exceptions.AgentRunError) -> str:
    body = getattr(error, "body", None)
    while isinstance(body, dict):
        body = body.get("error") or body.get("message") or body.get("detail")
    return "" if not body or str(body).lstrip().startswith("<") else str(body)


def check_ending(response: ModelResponse, choice: ChatChoice) -> None:
    """What came before a bad ending may be half a call."""
    host, given = choice.endpoint.host, (response.provider_details or {}).get("finish_reason")
    if response.finish_reason == "content_filter":
        raise _filtered(choice)
    if response.finish_reason == "error":
        why = choice.endpoint.redact(str(given))
        raise Problem(f"The chat model at {host} gave up its reply ({why}).", f"{host} 的对话模型中止了回复（{why}）。")
    if not given:
        raise _broken(choice)


def explain(error: exceptions.AgentRunError, choice: ChatChoice) -> Problem:
    host = choice.endpoint.host
    if isinstance(error, exceptions.ModelRequestTimeout | exceptions.ModelTimeoutError):
        return Problem(f"The chat model at {host} took too long to answer.", f"{host} 的对话模型响应超时。")
    if isinstance(error, exceptions.ModelConnectionError):
        return _broken(choice)
    if isinstance(error, exceptions.ContentFilterError):
        return _filtered(choice)
    words = choice.endpoint.redact(said(error))
    if cause := _cause(error, choice):
        return Problem(f"{cause[0]} {words}".strip(), cause[1] + words)
    return _foreign(choice)


def _broken(choice: ChatChoice) -> Problem:
    host = choice.endpoint.host
    return Problem(
        f"The chat model at {host} could not be reached, or the connection broke.",
        f"无法连接 {host} 的对话模型，或连接已中断。",
    )


def _filtered(choice: ChatChoice) -> Problem:
    host = choice.endpoint.host
    return Problem(
        f"The content filter at {host} stopped the reply. Reword the request, or choose another model.",
        f"{host} 的内容审核拦下了这次回复。请换个说法，或换一个模型。",
    )


def _foreign(choice: ChatChoice) -> Problem:
    host = choice.endpoint.host
    cause = f"{host} did not answer like this service's chat models.", f"{host} 的应答不符合这项服务的对话格式。"
    return Problem(*choice.endpoint.advise(cause, ("Check the address in Settings.", "请到设置里检查地址。")))


def _cause(error: exceptions.AgentRunError, choice: ChatChoice) -> tuple[str, str] | None:
    host, name, window = choice.endpoint.host, choice.model.name, choice.model.window_tokens
    status, body = getattr(error, "status_code", None), str(getattr(error, "body", ""))
    if isinstance(error, exceptions.ModelQuotaExceededError) or NO_CREDIT.search(body):
        return f"Your credit or quota at {host} is spent.", f"{host} 的余额或配额已用完。"
    if isinstance(error, exceptions.ModelRateLimitError):
        return f"{host} is over its rate limit. Retry in a moment.", f"{host} 请求过于频繁，请稍后重试。"
    if isinstance(error, exceptions.ModelAuthenticationError):
        return choice.endpoint.refused_key()
    if isinstance(error, exceptions.ModelContextWindowExceededError) or _TOO_LONG.search(body):
        return choice.endpoint.advise(
            (f"{name} takes less than the {window:,} tokens set for it.", f"{name} 装不下设定的 {window:,} tokens。"),
            ("Enter its real context window in Settings.", "请到设置里填写它实际的上下文长度。"),
        )
    if choice.model.vision and _lacks(error, r"image|vision|multi-?modal"):
        return choice.endpoint.advise(
            (f"{name} cannot see pictures.", f"{name} 不能看图。"),
            (
                "Switch that off for it in Settings, or choose another model.",
                "请到设置里关闭它的看图能力，或换一个模型。",
            ),
        )
    if _lacks(error, r"\btools?\b|function.call"):
        return (
            f"{name} cannot call tools, which the agent needs. Choose another model.",
            f"{name} 不支持工具调用，而智能体需要这项能力。请换一个模型。",
        )
    if isinstance(error, exceptions.ModelNotFoundError) or re.search(r"model not exist|not a valid model", body, re.I):
        return choice.endpoint.advise(
            (f"{host} has no model {name} for this key.", f"这个密钥在 {host} 用不了模型 {name}。"),
            ("Check its name and the address in Settings.", "请到设置里检查模型名和地址，并确认模型已开通。"),
        )
    if status:
        return f"The chat model at {host} answered with error {status}.", f"{host} 的对话模型返回了错误 {status}。"
    return None


def _lacks(error: exceptions.AgentRunError, ability: str) -> bool:
    return all(re.search(pattern, said(error), re.I) for pattern in (_LACKS, ability))
