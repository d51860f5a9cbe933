"""`greenlight run`: follows one conversation until it has nothing left to wait for."""

from collections.abc import Iterator
from pathlib import Path

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from greenlight.api.views.boards import BoardChange, TypedText
from greenlight.api.views.cards import CardView, QuestionsView, QuoteView
from greenlight.api.views.conversations import ConversationView, MessageView, ThreadView
from greenlight.api.views.orders import ItemView
from greenlight.cli import cards, console, prompts, saving
from greenlight.cli.client import Client, connect
from greenlight.cli.console import plain, say
from greenlight.core.errors import Problem
from greenlight.core.ids import new_id
from greenlight.core.settings import Settings
from greenlight.generation.orders import AT_WORK, NEEDS_A_PERSON, UNSETTLED

DONE, FAILED, NEEDS_AN_ANSWER = 0, 1, 3


def run(
    settings: Settings, brief: str, attach: list[Path], *, resume: bool, yes: bool, out: Path | None, format: str
) -> int:
    if out:
        out.mkdir(parents=True, exist_ok=True)
    with connect(settings) as client:
        asset_ids = [_upload(client, path) for path in attach]
        follower = Follower(client, _latest(client) if resume else _start(client), yes=yes)
        if not brief.strip():
            console.follow_language_of(follower.conversation.title)
        if guided := client.call("GET", "/studio").json()["guided"]:
            console.note(say("Guided mode: no model connected", "引导模式：未连接模型"))
        if brief.strip() or asset_ids:
            follower.send(brief, asset_ids)
        else:
            follower.post("continue")
        status = follower.follow()
        for path in saving.save_results(client, follower.id, out, format) if out else []:
            console.out.print(plain(say(f"Saved {path}", f"已保存 {path}")), soft_wrap=True)
        if follower.items and not out:
            console.note(say("To get the files: ", "取出文件：") + "greenlight run --continue --out DIR [--format pdf]")
        address = client.served_at or f"http://127.0.0.1:{settings.port}"
        how = (
            say("The canvas: ", "画布：")
            if client.served_at
            else say("The canvas, after `greenlight serve`: ", "运行 `greenlight serve` 后可打开画布：")
        )
        console.note(f"{how}{address}/canvas/{follower.conversation.canvas_id}/chat/{follower.id}")
        # Guided mode has nothing to give but posters.
        return FAILED if status == DONE and guided and brief.strip() and not follower.items else status


def _upload(client: Client, path: Path) -> str:
    try:
        with path.open("rb") as file:
            name = path.name.encode(errors="replace").decode()
            return str(client.call("POST", "/assets", files={"file": (name, file)}).json()["id"])
    except Problem as problem:
        raise Problem(f"{path}: {problem.words.en}", f"{path}：{problem.words.zh}") from None


def _start(client: Client) -> str:
    canvas_id, conversation_id = new_id(), new_id()
    client.call("PUT", f"/canvases/{canvas_id}", json={})
    client.call("PUT", f"/conversations/{conversation_id}", json={"canvas_id": canvas_id, "origin": "terminal"})
    return conversation_id


def _latest(client: Client) -> str:
    if latest := client.call("GET", "/conversations", params={"origin": "terminal"}).json():
        return str(latest["id"])
    raise Problem("There is no terminal conversation to continue.", "没有可以继续的终端对话。")


class Follower:
    conversation: ConversationView

    def __init__(self, client: Client, conversation_id: str, *, yes: bool) -> None:
        self.client, self.id, self.yes = client, conversation_id, yes
        self._messages: dict[str, MessageView] = {}
        # Message id to how much of its text has been printed.
        self._printed: dict[str, int] = {}
        # A card that the user has answered with other words is not for --yes to approve as it was.
        self._spoken_over: str | None = None
        self._load()
        self._told = {each.id for each in self._messages.values() if not _is_live(each.card)}
        self._earlier = set(self._told)

    @property
    def items(self) -> list[ItemView]:
        """The jobs that ran while this command watched."""
        shown = (each.card for each in self._messages.values() if each.id not in self._earlier)
        return [item for card in shown if isinstance(card, QuoteView) for item in card.items if item.job]

    def send(self, text: str, asset_ids: list[str]) -> None:
        self._spoken_over = self.conversation.open_card_id
        self.post("messages", id=new_id(), text=text, asset_ids=asset_ids)

    def post(self, action: str, **body: object) -> None:
        self.client.call("POST", f"/conversations/{self.id}/{action}", json=body)
        self._load()

    def follow(self) -> int:
        with self.client.events(self.conversation.canvas_id, self._event_number) as events:
            while True:
                self._print_new()
                conversation = self.conversation
                if conversation.status == "thinking":
                    self._hear(next(events))
                elif conversation.status == "paused":
                    console.note(say("Paused. To go on: ", "已暂停。继续：") + "greenlight run --continue", "yellow")
                    return NEEDS_AN_ANSWER
                elif self._running():
                    self._watch_jobs(events)
                elif conversation.halt:
                    if not self._retry(conversation.halt.message.say(console.language)):
                        return FAILED
                elif conversation.open_card_id:
                    card = self._messages[conversation.open_card_id].card
                    if card and not self._decide(card):
                        return NEEDS_AN_ANSWER
                elif conversation.status == "results_ready":
                    self.post("continue", wait_id=conversation.wait_id)
                else:
                    return self._outcome()

    def _load(self) -> None:
        thread = ThreadView.model_validate_json(self.client.call("GET", f"/conversations/{self.id}").content)
        self._event_number, self.conversation = thread.event_number, thread.conversation
        self._messages = {each.id: each for each in thread.messages}

    def _hear(self, event: BoardChange | TypedText) -> None:
        if isinstance(event, TypedText):
            if event.conversation_id == self.id and event.id not in self._told:
                self._printed[event.id] = self._printed.get(event.id, 0) + len(event.text)
                console.out.print(plain(event.text), end="", soft_wrap=True)
        elif event.event_number > self._event_number:
            self._messages |= {each.id: each for each in event.messages if each.conversation_id == self.id}
            self.conversation = next((each for each in event.conversations if each.id == self.id), self.conversation)

    def _print_new(self) -> None:
        for message in sorted(self._messages.values(), key=lambda each: each.number):
            if message.id in self._told or message.author == "user":
                continue
            self._told.add(message.id)
            if message.text:
                console.out.print(plain(message.text[self._printed.get(message.id, 0) :]), soft_wrap=True)
                if message.looked is False and message.usage:
                    console.note(say("No visual check was made.", "未做画面检查。"))
            elif message.card and message.card.state == "automatic" and message.card.kind == "batch":
                cards.show(message.card)

    def _running(self) -> list[ItemView]:
        return [item for item in self.items if item.job and item.job.state in AT_WORK]

    def _watch_jobs(self, events: Iterator[BoardChange | TypedText]) -> None:
        watched = {item.job.id for item in self._running() if item.job}
        columns = TextColumn(say("Making", "生成中")), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
        with Progress(*columns, console=console.err) as progress:
            bar = progress.add_task("", total=len(watched))
            while self._running():
                self._hear(next(events))
                progress.update(bar, completed=len(watched) - len(self._running()))

    def _outcome(self) -> int:
        made = {item.node_id for item in self.items if item.asset}
        missing = [(item.title, item.job) for item in self.items if item.job and item.node_id not in made]
        for title, job in missing:
            console.note(f"{title}: {job.problem.say(console.language) if job.problem else job.state}", "red")
        if any(job.state in NEEDS_A_PERSON for _, job in missing):
            console.note(
                say("It may have been charged. See Jobs in the studio.", "可能已经扣费，请到工作室的生成队列里处理。")
            )
        return FAILED if missing else DONE

    def _retry(self, message: str) -> bool:
        console.note(message, "red")
        if prompts.wants_retry():
            self.post("continue")
            return True
        console.note(say("Nothing is lost. To retry: ", "内容都已保存。重试：") + "greenlight run --continue")
        return False

    def _decide(self, card: CardView) -> bool:
        cards.show(card)
        try:
            decision = prompts.decide(card, yes=self.yes and (card.id != self._spoken_over or card.kind == "questions"))
        except EOFError:
            console.note(_how_to_answer(card), "yellow")
            return False
        try:
            self.client.call("POST", f"/cards/{card.id}/{decision.action}", json=decision.body)
        except Problem as problem:
            # A card can go stale while it is being read. With nobody to ask, trying again would change nothing.
            if self.yes and not console.can_ask():
                raise
            console.note(problem.words.say(console.language), "red")
            self.yes = False
        self._load()
        return True


def _is_live(card: CardView | None) -> bool:
    running = isinstance(card, QuoteView) and any(item.job and item.job.state in UNSETTLED for item in card.items)
    return running or (card is not None and card.state == "open")


def _how_to_answer(card: CardView) -> str:
    ways = [say("in a terminal: ", "在终端里运行：") + "greenlight run --continue"]
    if isinstance(card, QuestionsView):
        lines = "; ".join(f"{each.label or each.key}: …" for each in card.questions if each.key not in card.answers)
        ways.append(say("in words: ", "直接回答：") + plain(f'greenlight run "{lines}" --continue'))
    elif not isinstance(card, QuoteView) and card.only_adds:
        ways.append(say("without being asked: ", "直接批准：") + "greenlight run --continue --yes")
    return "\n  ".join(
        [say("This card needs your answer, and stays open. Answer it", "这张卡片还在等你处理。你可以"), *ways]
    )
