"""A context as the messages that a chat model is sent."""

from functools import cache, lru_cache
from importlib.resources import files

from pydantic_ai.messages import (
    BinaryContent,
    ModelMessage,
    ModelMessagesTypeAdapter,
    ModelRequest,
    ModelResponse,
    SystemPromptPart,
    TextPart,
    ToolCallPart,
    ToolReturnPart,
    UserContent,
    UserPromptPart,
)

from greenlight.agent.context import Context, pictures_in
from greenlight.assets.intake import preview_of
from greenlight.creation.conversations import GIST_LENGTH
from greenlight.creation.messages import Replied, Report, Said, Shown, Situation
from greenlight.media import images
from greenlight.media.posters.layout import COMPOSITIONS

# Small print on a poster is still legible at this size.
PICTURE_PIXELS = 768


@cache
def instructions(vision: bool) -> str:
    compositions = "\n".join(f"  - {name}: {look.en}" for name, look in COMPOSITIONS.items())
    text = files(__package__).joinpath("instructions.md").read_text(encoding="utf-8").format(compositions=compositions)
    return text if vision else f"{text}You cannot see pictures."


def messages(context: Context, vision: bool) -> list[ModelMessage]:
    sent: list[ModelMessage] = [ModelRequest([SystemPromptPart(instructions(vision))])]
    for body in context.history:
        if isinstance(body, Replied):
            sent += _reply(body)
        elif not isinstance(body, Shown):
            content: list[UserContent] = [_text(body)]
            for name, asset_id in pictures_in(body).items():
                if vision and asset_id in context.pictures:
                    content += [f"Picture of {name}:", _picture(context.pictures[asset_id].sha256)]
                elif vision:
                    content.append(f"(The picture of {name} is not shown.)")
            sent.append(ModelRequest([UserPromptPart(content if len(content) > 1 else _text(body))]))
    return sent


def _reply(reply: Replied) -> list[ModelMessage]:
    if reply.native:
        response = ModelMessagesTypeAdapter.validate_json(reply.native)[0]
    else:
        calls = [ToolCallPart(call.name, call.arguments, call.id) for call in reply.calls]
        response = ModelResponse([TextPart(reply.text), *calls] if reply.text else calls)
    results = [ToolReturnPart(call.name, call.result, call.id) for call in reply.calls]
    return [response, ModelRequest(results)] if results else [response]


def _text(body: Said | Report | Situation) -> str:
    if isinstance(body, Report):
        return _from_studio(body.text)
    if isinstance(body, Situation):
        return _from_studio("\n".join(f"## {name}\n{text}" for name, text in body.sections.items()))
    notes = [f"Selected: {', '.join(body.selection)}"] if body.selection else []
    texts = []
    for each in body.attachments:
        if each.kind == "image":
            notes.append(f"Attached {each.short_id}: picture “{each.name}”, {each.gist}")
        else:
            more = f"; read {each.short_id} for the rest" if len(each.gist) == GIST_LENGTH else ""
            notes.append(f"Attached {each.short_id}: text “{each.name}”{more}")
            texts.append(f'<file id="{each.short_id}">\n{each.gist}\n</file>')
    return "\n".join(filter(None, [body.text, _from_studio("\n".join(notes)) if notes else "", *texts]))


def _from_studio(text: str) -> str:
    return f"<studio>\n{text}\n</studio>"


@lru_cache(maxsize=32)
def _picture(sha256: str) -> BinaryContent:
    return BinaryContent(images.rendition(preview_of(sha256), PICTURE_PIXELS, "JPEG"), media_type="image/jpeg")
