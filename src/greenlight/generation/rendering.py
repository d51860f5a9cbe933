"""The requests of the built-in renderers, which cost nothing: posters and cuts."""

from typing import Literal

from greenlight.assets.intake import stored_original
from greenlight.canvas import storyboards
from greenlight.canvas.nodes import Node, Take
from greenlight.core.errors import Problem
from greenlight.generation import prompts
from greenlight.generation.requests import Reference, Request
from greenlight.media.cuts import render as cuts
from greenlight.media.cuts.timeline import Part, Timeline
from greenlight.media.posters import render as posters
from greenlight.media.posters.layout import SIZES, size_of

POSTER, CUT = "poster", "cut"
# The short side of a cut.
CUT_PIXELS = {"low": 480, "medium": 720, "high": 1080}


def poster(node: Node) -> Request:
    layout = node.recipe.filled(node.facts).layout
    assert layout
    fonts = [prompts.Picture(edge.source, "font") for edge in node.live_edges if edge.source.kind == "font"]
    references = [each.reference for each in [*prompts.pictures(node, room=0), *fonts]]
    for each in references:
        if each.role not in ("scene", "logo", "font"):
            each.role = "product"
    by_role = {each.role: each for each in references}
    moving = any(edge.source.kind in ("video", "audio") for edge in node.live_edges)
    if node.kind != "image" or node.prompt or moving or len(by_role) < len(references):
        raise Problem(
            f"“{node.name}” has a layout, so it is a still poster with no prompt or text input, "
            "and at most one each of product, scene, logo and font.",
            f"“{node.name}”是排版海报：不接受提示词或文本输入，商品图、背景、标志和字体各限一个。",
        )
    font = by_role.get("font")
    posters.check(layout, stored_original(font.sha256) if font and font.sha256 else None)
    size = size_of(layout, node.ratio)
    request = Request(provider=POSTER, model=POSTER, layout=layout, ratio=node.ratio, size=size, references=references)
    request.facts = node.shown_facts
    return request


def poster_file(request: Request, files: list[bytes], format: Literal["PNG", "JPEG", "PDF"] = "PNG") -> bytes:
    """`files` are those of its references."""
    assert request.layout and request.ratio
    by_role = {str(each.role): file for each, file in zip(request.references, files, strict=True)}
    return posters.render(request.layout, request.ratio, posters.Materials(**by_role), format)


def cut(node: Node) -> Request:
    """A shot whose clip is not made yet shows its key frame, or else its title."""
    sources = [edge.source for edge in node.live_edges]
    if node.kind != "video" or not all(each.is_media for each in sources):
        raise Problem(
            f"“{node.name}” is a cut, so it is a video, and its inputs are clips, pictures and sounds.",
            f"“{node.name}”是剪辑：它必须是视频节点，输入只能是视频、图片和音频。",
        )
    timeline, references = _timeline(sources, burn_captions=node.recipe.cut == "captions")
    if timeline.parts:
        cuts.check(timeline)
    scale = CUT_PIXELS[node.recipe.quality or "medium"] / min(SIZES[node.ratio])
    width, height = (round(edge * scale / 2) * 2 for edge in SIZES[node.ratio])
    request = Request(kind="video", provider=CUT, model=CUT, timeline=timeline, references=references)
    request.ratio, request.size = node.ratio, (width, height)
    return request


def _timeline(sources: list[Node], *, burn_captions: bool) -> tuple[Timeline, list[Reference]]:
    """It names each file by its position among the references."""
    references: list[Reference] = []

    def refer_to(take: Take) -> int:
        references.append(Reference(role="reference", asset_id=take.asset_id, sha256=take.asset.sha256))
        return len(references) - 1

    timeline = Timeline(parts=[], burn_captions=burn_captions)
    for row in storyboards.rows(sources):
        speech = [each.take for each in row.speech if each.take]
        if not row.number and row.speech:
            timeline.beds += map(refer_to, speech)
            continue
        part = Part(seconds=row.screen_seconds, speech=list(map(refer_to, speech)), captions=row.dialogue.splitlines())
        part.speech_seconds = [each.asset.seconds for each in speech if each.asset.seconds] or None
        part.picture = refer_to(row.take) if row.take else None
        part.slate = "" if row.take else row.lead.name
        timeline.parts.append(part)
    return timeline, references
