"""The poster job as the user has given it so far, gathered from messages and answers."""

from dataclasses import dataclass, field

from greenlight.agent.context import Context
from greenlight.agent.guided import reading
from greenlight.core.wording import Language, language_of
from greenlight.creation.cards import Card, Proposal
from greenlight.creation.messages import Report, Said, Shown
from greenlight.creation.questions import Questions


@dataclass
class PosterOrder:
    language: Language = "en"
    wanted: bool = False
    # An empty price means that the user wants none; a missing one has yet to be asked.
    values: dict[str, str] = field(default_factory=dict)
    count: int | None = None
    # Short id to name, for each picture that could be the product. Empty once the user has chosen none.
    photos: dict[str, str] | None = None
    unread: list[str] = field(default_factory=list)
    # Whether the latest message or answer gave anything that this planner can use.
    has_news: bool = False
    approved: int = 0
    _asked: Questions | None = None
    _is_done: bool = False

    def hear(self, said: Said, pictures_on_canvas: dict[str, str]) -> None:
        text = "\n".join([said.text, *(each.gist for each in said.attachments if each.kind == "text")])
        heard = reading.read(text)
        photos = {each.short_id: each.name for each in said.attachments if each.kind == "image"}
        if self._is_done and (photos or (heard.asks_for_posters and "headline" in heard.values)):
            # Another product: the last one's price must not end up on its poster.
            self.values, self.count = {}, None
        asked_price = self._asked and "price" in [question.key for question in self._asked.questions]
        if asked_price and reading.is_bare_price(text):
            heard = reading.Reading({"price": text.strip()})
        elif not self.wanted or heard.asks_for_posters:
            self.language = language_of(text) if text.strip() else said.language
        starts = heard.asks_for_posters or "headline" in heard.values or not heard.unread
        self.wanted |= starts
        self.has_news = self.wanted and bool(heard.asks_for_posters or heard.values or photos)
        self._is_done &= not self.has_news
        self.values |= heard.values
        self.count, self.unread = heard.count or self.count, heard.unread
        selected = {each: name for each, name in pictures_on_canvas.items() if each in said.selection}
        self.photos = photos or selected or self.photos

    def see(self, card: Card) -> None:
        self._asked = card.content if isinstance(card.content, Questions) else None

    def learn(self, card: Card) -> None:
        self._asked = None
        if isinstance(card.content, Proposal) and card.state == "approved":
            self.approved, self._is_done = self.approved + 1, True
        if not isinstance(card.content, Questions) or not card.answers:
            return
        self.has_news = True
        for question in card.content.questions:
            answer = card.answers[question.key]
            if question.key != "photo":
                self.values[question.key] = answer.text or answer.choices[0]
            elif chosen := [option for option in question.options if option.label in (*answer.choices, answer.text)]:
                self.photos = {option.picture: option.label for option in chosen if option.picture}


def gather(context: Context) -> PosterOrder:
    uploads = {node.short_id: node.name for node in context.nodes if node.take and not node.recipe.layout}
    order = PosterOrder()
    for body in context.history:
        if isinstance(body, Said):
            order.hear(body, uploads)
        elif isinstance(body, Shown):
            order.see(context.cards[body.card_id])
        elif isinstance(body, Report):
            order.learn(context.cards[body.card_id])
    if order.photos is None:
        order.photos = uploads or None
    if reading.means_no_price(order.values.get("price", "0")):
        order.values["price"] = ""
    return order
