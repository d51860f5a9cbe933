"""A user of the HTTP API."""

import json
import time
import uuid
from contextlib import contextmanager

import httpx2

TOKEN = "token-for-tests"
CHAT_KEY = "sk-chat-0123456789"
IMAGES_KEY = "sk-images-0123456789"
VIDEO_KEY = "sk-video-0123456789"
VIDEO_MODEL = "doubao-seedance-2-0-mini-260615"
IMAGE_MODEL = "gpt-image-2.6-flare"


def new_id():
    return uuid.uuid4().hex


def tariff(currency, **rates):
    return {"currency": currency, "rates": rates}


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.02)
    return result


@contextmanager
def following(canvas, **request):
    with canvas.studio.stream("GET", f"/canvases/{canvas.id}/events", **request) as response:
        yield (json.loads(event.data) for event in httpx2.EventSource(response) if event.data)


class Studio(httpx2.Client):
    def __init__(self, address):
        headers = {"Authorization": f"Bearer {TOKEN}"}
        super().__init__(base_url=f"{address}/api", headers=headers, trust_env=False, timeout=60)
        self.address, self.link = address, f"{address}/login?token={TOKEN}"

    def ok(self, method, path, json=None, **more):
        response = self.request(method, path, json=json, **more)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def is_up(self):
        try:
            return self.get("/health").is_success
        except httpx2.TransportError:
            return False

    def upload(self, data, name="photo.jpg"):
        return self.ok("POST", "/assets", files={"file": (name, data)})["id"]

    def connect(self, service, url, key, *models, name=None):
        """A model is the name of one in the catalogue, or a dict: what differs from that, or all of one."""
        listed = next(each for each in self.ok("GET", "/connections")["services"] if each["name"] == service)
        known = {each["name"]: each for each in listed["models"]}
        given = [{"name": each} if isinstance(each, str) else each for each in models]
        form = {"base_url": url, "key": key, "models": [known.get(each["name"], {}) | each for each in given]}
        return self.ok("PUT", f"/connections/{name or service}", form | {"service": service})

    def connect_chat(self, model, /, key=CHAT_KEY, connection="compatible", **more):
        chat = {"name": "scripted", "kind": "chat", "provider": "chat"} | more
        return self.connect("compatible", model.url, key, chat, name=connection)

    def connect_images(self, provider, **more):
        return self.connect("openai", provider.url, IMAGES_KEY, {"name": IMAGE_MODEL} | more)

    def connect_video(self, ark, **more):
        return self.connect("ark", ark.url, VIDEO_KEY, {"name": VIDEO_MODEL} | more)

    def new_canvas(self):
        return Canvas(self, self.ok("PUT", f"/canvases/{new_id()}", {})["id"])


class Canvas:
    def __init__(self, studio, canvas_id):
        self.studio, self.id = studio, canvas_id

    def board(self):
        return self.studio.ok("GET", f"/canvases/{self.id}")

    def nodes(self):
        return self.board()["nodes"]

    def node(self, id_or_title):
        return next(node for node in self.nodes() if id_or_title in (node["id"], node["title"]))

    def apply(self, *operations, batch_id=None):
        batch = {"id": batch_id or new_id(), "operations": operations}
        return self.studio.post(f"/canvases/{self.id}/batches", json=batch)

    def create(self, kind, asset_id=None, **fields):
        operation = {"op": "create", "node_id": new_id(), "kind": kind, "asset_id": asset_id, "fields": fields}
        response = self.apply(operation)
        assert response.is_success, response.text
        return operation["node_id"]

    def edit(self, id_or_title, **fields):
        """Returns the batch's id."""
        node, batch_id = self.node(id_or_title), new_id()
        operation = {"op": "update", "node_id": node["id"], "base": node["versions"], "fields": fields}
        response = self.apply(operation, batch_id=batch_id)
        assert response.is_success, response.text
        return batch_id

    def offer(self, node_id):
        return self.studio.ok("GET", f"/nodes/{node_id}/offer")

    def generate(self, node_id):
        shown = {"fingerprint": self.offer(node_id)["offer"]["fingerprint"]}
        return self.studio.ok("POST", f"/nodes/{node_id}/generate", shown)

    def ended(self, node_id):
        until(lambda: self.node(node_id)["state"] not in ("queued", "making"))
        return self.node(node_id)

    def jobs(self):
        return self.studio.ok("GET", f"/canvases/{self.id}/jobs")

    def money(self):
        """Micro-units spent and held."""
        board = self.board()
        return tuple(sum(each["micros"] for each in board[name]) for name in ("spent", "held"))

    def new_talk(self):
        return Talk(self, self.studio.ok("PUT", f"/conversations/{new_id()}", {"canvas_id": self.id})["id"])


class Talk:
    """A conversation. Each action waits until the agent has stopped, and returns the open card, if any."""

    def __init__(self, canvas, conversation_id):
        self.canvas, self.studio, self.id = canvas, canvas.studio, conversation_id

    def thread(self):
        return self.studio.ok("GET", f"/conversations/{self.id}")

    def state(self):
        return self.thread()["conversation"]

    def cards(self):
        return [message["card"] for message in self.thread()["messages"] if message["card"]]

    def replies(self):
        return [each["text"] for each in self.thread()["messages"] if each["author"] == "agent" and each["text"]]

    def plan(self):
        return {step["key"]: step["state"] for step in self.state()["plan"]}

    def tasks(self):
        return self.studio.ok("GET", f"/conversations/{self.id}/dossier")["tasks"]

    def brief(self):
        return {field["key"]: field for field in self.tasks()[-1]["brief"]}

    def post(self, action, **body):
        self.studio.ok("POST", f"/conversations/{self.id}/{action}", body)

    def settle(self):
        until(lambda: self.state()["status"] not in ("thinking", "waiting_for_jobs"))
        return next((card for card in self.cards() if card["state"] == "open"), None)

    def say(self, text, **more):
        self.post("messages", id=new_id(), text=text, **more)
        return self.settle()

    def decide(self, card, action, **body):
        self.studio.ok("POST", f"/cards/{card['id']}/{action}", body)
        return self.settle()

    def approve(self, card):
        return self.decide(card, "approve")

    def go_on(self, **body):
        self.post("continue", **body)
        return self.settle()
