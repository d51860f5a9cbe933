"""A context as the messages that a chat model is sent."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from itertools import count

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

from greenlight.agent.context import Context, shown_pictures
from greenlight.agent.situation import NOTHING
from greenlight.assets.intake import Asset, stored_preview
from greenlight.assets.storage import storage
from greenlight.creation.conversations import GIST_LENGTH
from greenlight.creation.messages import Body, Checkpoint, Replied, Report, Said, Situation
from greenlight.media import images, video
from greenlight.media.posters.layout import COMPOSITIONS

# Enough to judge a composition. A picture that the model asks to see comes in detail.
GLANCE_PIXELS, DETAIL_PIXELS = 512, 1024
JPEG_QUALITY = 75
FRAMES = 6


@cache
def instructions(vision: bool) -> str:
    compositions = "\n".join(f"  - {name}: {look.en}" for name, look in COMPOSITIONS.items())
    text = files(__package__).joinpath("instructions.md").read_text(encoding="utf-8").format(compositions=compositions)
    return text + ("`read` shows a picture in detail, a clip as frames." if vision else "You cannot see pictures.")


def native(response: ModelResponse, author: str) -> str:
    """A reply as it is stored for the model that made it, with its reasoning."""
    return ModelMessagesTypeAdapter.dump_json([replace(response, metadata={"author": author})]).decode()


def messages(context: Context, vision: bool, reader: str) -> list[ModelMessage]:
    # Nine letters and digits suit every service.
    call_ids = (f"call{number:05}" for number in count(1))
    sent: list[ModelMessage] = [ModelRequest([SystemPromptPart(instructions(vision))])]
    for body in context.history:
        content: list[UserContent] = []
        if isinstance(body, Replied):
            sent += _reply(body, reader, call_ids)
        else:
            content.append(_text(body, vision))
        for name, asset_id in shown_pictures(body).items() if vision else []:
            content += _picture(name, context.pictures[asset_id], detail=isinstance(body, Replied))
        if content:
            sent.append(ModelRequest([UserPromptPart(content if len(content) > 1 else str(content[0]))]))
    return sent


def _reply(reply: Replied, reader: str, call_ids: Iterator[str]) -> list[ModelMessage]:
    """Any model but its author gets the words and the calls alone."""
    if not reply.text and not reply.calls:
        return []
    response = ModelMessagesTypeAdapter.validate_json(reply.native)[0] if reply.native else None
    if not isinstance(response, ModelResponse) or response.metadata != {"author": reader}:
        calls = [ToolCallPart(call.name, call.arguments, next(call_ids)) for call in reply.calls]
        response = ModelResponse([TextPart(reply.text), *calls] if reply.text else calls)
    results = []
    for made, call in zip(response.tool_calls, reply.calls, strict=True):
        # Services refuse a history that holds a malformed name, whoever made it up.
        made.tool_name = re.sub(r"[^\w-]", "_", made.tool_name, flags=re.ASCII)[:64] or "_"
        results.append(ToolReturnPart(made.tool_name, _inert(call.result), made.tool_call_id))
    return [response, ModelRequest(results)] if results else [response]


def _text(body: Body, vision: bool) -> str:
    if isinstance(body, Report):
        unshown = [name for name in body.pictures if vision and name not in shown_pictures(body)]
        return _from_studio(body.text + (f"\nNot shown; read to see: {', '.join(unshown)}" if unshown else ""))
    if isinstance(body, Situation):
        return _from_studio(_sections(body.sections))
    if isinstance(body, Checkpoint):
        state = {name: text for name, text in body.sections.items() if text != NOTHING}
        talk = {"Earlier talk, shortened (read history for all of it)": "\n".join(body.gist)} if body.gist else {}
        return "\n".join(
            [*(_file(name, text) for name, text in body.kept.items()), _from_studio(_sections(state | talk))]
        )
    assert isinstance(body, Said)
    notes = [f"Selected: {', '.join(body.selection)}"] if body.selection else []
    notes += [f"The user chose these guides; read them: {', '.join(body.guides)}"] if body.guides else []
    texts = []
    for each in body.attachments:
        if each.kind == "text":
            more = "only its beginning follows, so read it" if len(each.gist) == GIST_LENGTH else "all of it follows"
            texts.append(_file(each.short_id, each.gist))
        notes.append(
            f"Attached {each.short_id}: {each.kind} “{each.name}”, {more if each.kind == 'text' else each.gist}"
        )
    return "\n".join(filter(None, [_inert(body.text), _from_studio("\n".join(notes)) if notes else "", *texts]))


def _sections(sections: dict[str, str]) -> str:
    return "\n".join(f"## {name}\n{text}" for name, text in sections.items())


def _from_studio(text: str) -> str:
    return f"<studio>\n{_inert(text)}\n</studio>"


def _file(name: str, text: str) -> str:
    return f'<file id="{name}">\n{_inert(text)}\n</file>'


def _inert(text: str) -> str:
    """So that a file or a title cannot pass for the program."""
    return re.sub(r"<(?=\s*/?\s*(studio|file)\b)", "&lt;", text, flags=re.I)


def _picture(name: str, asset: Asset, *, detail: bool) -> list[UserContent]:
    if asset.kind == "video":
        return [f"{FRAMES} frames of {name}, in order:", _frames(asset.key)]
    return [f"Picture of {name}:", _downsized(asset.sha256, DETAIL_PIXELS if detail else GLANCE_PIXELS)]


@lru_cache(maxsize=64)
def _downsized(sha256: str, pixels: int) -> BinaryContent:
    return _jpeg(stored_preview(sha256), pixels)


@lru_cache(maxsize=16)
def _frames(key: str) -> BinaryContent:
    sheet = video.contact_sheet(video.frames(storage.get(key), FRAMES, GLANCE_PIXELS))
    return _jpeg(sheet, DETAIL_PIXELS)


def _jpeg(picture: bytes, pixels: int) -> BinaryContent:
    return BinaryContent(images.rendition(picture, pixels, "JPEG", JPEG_QUALITY), media_type="image/jpeg")
