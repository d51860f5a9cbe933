"""Earlier talk as plain lines: whole when it is read back, and cut ever shorter in a checkpoint."""

from greenlight.creation.conversations import Message
from greenlight.creation.messages import Replied, Report, Said

RECENT_LINES = 4
# In bytes.
RECENT_LENGTH = 2500
OLDER_LENGTH = 300


def line(message: Message) -> str:
    body = message.body
    if isinstance(body, Said):
        return " ".join(["User:", body.text, *(f"[{each.short_id}]" for each in body.attachments)])
    if isinstance(body, Replied):
        calls = (f"[{call.name} {call.arguments} → {'…' if call.keeps else call.result}]" for call in body.calls)
        return " ".join(["You:", body.text, *calls])
    return f"Studio: {body.text}" if isinstance(body, Report) else ""


def condense(lines: list[str], budget: int) -> list[str]:
    kept: list[str] = []
    for at, text in enumerate(reversed(lines)):
        cut = _shorten(text, RECENT_LENGTH if at < RECENT_LINES else OLDER_LENGTH)
        if (budget := budget - len(cut.encode())) < 0:
            break
        kept.append(cut)
    return kept[::-1]


def _shorten(text: str, length: int) -> str:
    """From the middle, because a request or a result often stands at the end."""
    data = text.encode()
    if len(data) <= length:
        return text
    half = length // 2 - 3
    return f"{data[:half].decode(errors='ignore')} … {data[-half:].decode(errors='ignore')}"
