"""What new messages add to the poster job that the brief holds so far."""

from dataclasses import dataclass, field

from greenlight.agent.context import Context
from greenlight.agent.guided import reading
from greenlight.core.wording import Language, language_of
from greenlight.creation.cards import Proposal
from greenlight.creation.conversations import GIST_LENGTH
from greenlight.creation.messages import Said
from greenlight.creation.questions import Questions


@dataclass
class Heard:
    language: Language
    # The brief as it will be, and the part of it that has yet to be noted.
    values: dict[str, str]
    noted: dict[str, str] = field(default_factory=dict)
    # From the latest message, to stand behind a value that it takes out.
    quote: str = ""
    unread: list[str] = field(default_factory=list)
    # Files of which only the beginning was read.
    cut: list[str] = field(default_factory=list)
    is_useful: bool = False
    is_new_job: bool = False


def hear(context: Context) -> Heard:
    labels = "".join(each.label for each in context.brief)
    heard = Heard(language_of(labels), {each.key: each.value for each in context.brief})
    waiting = next((card.content for card in context.cards if card.state == "open"), None)
    asks_price = isinstance(waiting, Questions) and "price" in [question.key for question in waiting.questions]
    finished = not waiting and any(
        isinstance(card.content, Proposal) and card.state == "approved" for card in context.cards
    )
    for said in (body for body in context.news if isinstance(body, Said)):
        text = "\n".join([said.text, *(each.gist for each in said.attachments if each.kind == "text")]).strip()
        lines = reading.Reading({"price": text}) if asks_price and reading.is_bare_price(text) else reading.read(text)
        # Only what is in the brief can be taken out of it.
        lines.values = {name: value for name, value in lines.values.items() if value or name in heard.values}
        heard.quote = text.partition("\n")[0][:200]
        heard.cut += [each.name for each in said.attachments if len(each.gist) == GIST_LENGTH]
        # With another photo or another whole brief, the last product's price must not end up on the poster.
        if finished and (said.pictures or {"goal", "headline"} <= set(lines.values)):
            heard.values, heard.is_new_job = {}, True
        is_begun = bool(heard.values or waiting)
        if not is_begun or "goal" in lines.values:
            heard.language = language_of(lines.values.get("goal", text)) if text else said.language
        if is_begun or not lines.unread or "goal" in lines.values or "headline" in lines.values:
            heard.is_useful |= bool(lines.values or said.pictures)
            heard.values, heard.noted = heard.values | lines.values, heard.noted | lines.values
        heard.unread = lines.unread
    return heard


def photos(context: Context) -> dict[str, str]:
    """The pictures that could be the product, by name: those selected, else last attached, else on the canvas."""
    attached = [each for each in context.attachments if each.kind == "image"]
    by_asset = {each.asset_id: each.short_id for each in context.photos}
    latest = [
        (by_asset.get(a.asset_id, a.short_id), a.name) for a in attached if a.message_id == attached[-1].message_id
    ]
    on_canvas = [(each.short_id, each.name) for each in context.photos]
    selected = [each for each in on_canvas if each[0] in context.said.selection and not context.said.pictures]
    return {f"{at}. {name[:100]}": short_id for at, (short_id, name) in enumerate(selected or latest or on_canvas, 1)}
