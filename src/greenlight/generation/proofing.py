"""Finds a poster whose words do not fit, before anybody is asked to approve it."""

from functools import lru_cache
from io import BytesIO

from PIL import Image

from greenlight.assets.intake import stored_original, stored_preview
from greenlight.canvas.nodes import Node
from greenlight.core.errors import Problem
from greenlight.core.wording import Words
from greenlight.generation import rendering
from greenlight.generation.requests import Reference, Request
from greenlight.media.posters import render as posters

# Each takes up to a tenth of a second, for which the caller's transaction stays open.
MOST_TYPESET = 4


def check(nodes: list[Node]) -> None:
    """Of the posters among these, typesets those with the most words. Nothing is drawn."""
    doubtful = [node for node in nodes if _is_doubtful(node)]
    doubtful.sort(key=lambda node: -len("".join(node.recipe.filled(node.facts).wording).encode()))
    for node in doubtful[:MOST_TYPESET]:
        if misfit := _misfit(rendering.poster(node).model_dump_json()):
            raise Problem(f"“{node.name}”: {misfit.en}", f"“{node.name}”：{misfit.zh}")


def _is_doubtful(node: Node) -> bool:
    layout = node.recipe.layout and node.recipe.filled(node.facts).layout
    has_own_font = any(edge.role == "font" for edge in node.live_edges)
    return layout is not None and (has_own_font or not posters.is_brief(layout))


@lru_cache(maxsize=64)  # A proposal that is revised, or sent again, mostly holds the same posters.
def _misfit(request_json: str) -> Words | None:
    request = Request.model_validate_json(request_json)
    assert request.layout and request.ratio
    materials = posters.Materials(**{str(each.role): _small(each) for each in request.references})
    try:
        posters.check_fit(request.layout, request.ratio, materials)
    except Problem as problem:
        return problem.words
    return None


def _small(reference: Reference) -> bytes:
    if reference.sha256:
        return (stored_original if reference.role == "font" else stored_preview)(reference.sha256)
    # A grey square stands in for a picture that has yet to be made.
    Image.new("RGB", (64, 64), "grey").save(square := BytesIO(), "PNG")
    return square.getvalue()
