"""One of everything that a user can own, and the API's routes as its OpenAPI document lists them."""

import io
import json
import re
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from sqlalchemy import select

from greenlight.core.database import database
from greenlight.core.tables import Row
from tests.accounts.samples import Samples
from tests.support.chat import call, reply
from tests.support.images import picture
from tests.support.scripts import MOOD
from tests.support.studio import Canvas, new_id, tariff

# What a field names, where its own name does not say: by "route.field", or by "field" for every route.
NAMES = {
    "apply_batch.id": "batch_id",
    "tidy_canvas.id": "batch_id",
    "make_all_sizes.id": "batch_id",
    "order_shots.id": "batch_id",
    "cut_shots.id": "batch_id",
    "start_run.id": "run_id",
    "refresh.id": "run_id",
    "duplicate_canvas.id": "canvas_id",
    "import_canvas.id": "canvas_id",
    "send_message.id": "message_id",
    "answer.card_id": "questions_id",
    "answer.id": "message_id",
    "previews.ids": "asset_id",
    "text.asset_id": "text_id",
    "remove_skill.name": "skill",
    "make_all_sizes.node_id": "poster_id",
    "read_shots.node_id": "group_id",
    "order_shots.node_id": "group_id",
    "cut_shots.node_id": "group_id",
    "lead_ids": "poster_id",
    "wait_id": "card_id",
    "script": "text_id",
    "guides": "skill",
    "fingerprint": "fingerprint",
}
ADDRESS = re.compile(r"url|address|host")


def build_world(user, model, word):
    """Gives its ids by the name of their field. All of its text holds `word`."""
    canvas = user.new_canvas()
    user.ok("PUT", f"/canvases/{canvas.id}", {"name": word})
    photo, notes = user.upload(picture(seed=word), f"{word}.jpg"), user.upload(word.encode(), f"{word}.txt")
    user.ok(
        "POST", "/guides", files={"files": ("x/SKILL.md", f"---\nname: {word[:3]}\ndescription: {word}\n---\n{word}")}
    )
    user.ok("POST", "/account/tokens", {"label": word})
    group = canvas.create("group", title=word)
    node = canvas.create("image", recipe={"prompt": word}, group_id=group, shot={"number": 1})
    poster = canvas.create(
        "image", recipe={"layout": {"composition": "gallery", "headline": word}}, group_id=group, shot={"number": 2}
    )
    bought = canvas.offer(node)["offer"]["fingerprint"]
    job = canvas.generate(node)
    made, run, message, talk = canvas.ended(node), new_id(), new_id(), canvas.new_talk()
    batch = canvas.edit(node, title=f"{word} picture", recipe={"prompt": f"{word}, which makes it stale"})
    user.ok("POST", f"/canvases/{canvas.id}/runs", {"id": run, "wishes": [{"node_id": node}]})
    model.script = [reply(word, call("note", fields=[{"key": "mood", "value": word}]), call("generate", ids=["n2"]))]
    talk.post("messages", id=message, text=word, asset_ids=[photo, notes])
    card = talk.settle()
    model.script = [reply(call("ask", questions=[MOOD | {"text": word}]))]
    return {
        "questions_id": canvas.new_talk().say(word)["id"],
        "canvas_id": canvas.id,
        "asset_id": photo,
        "text_id": notes,
        "group_id": group,
        "node_id": node,
        "poster_id": poster,
        "take_id": made["take_id"],
        "batch_id": batch,
        "fingerprint": bought,
        "job_id": job["id"],
        "run_id": run,
        "conversation_id": talk.id,
        "message_id": message,
        "task_id": talk.tasks()[0]["id"],
        "card_id": card["id"],
        "login_id": user.ok("GET", "/account/logins")[0]["id"],
        "member_id": user.ok("GET", "/studio")["account"]["id"],
        "skill": word[:3],
    }


def price_chat(studio, model):
    studio.connect_chat(model, tariff=tariff("USD", input=1, output=1))
    model.unscripted = reply("Done.")


def rows_of(owner_id):
    tables = [table for table in Row.metadata.sorted_tables if "owner_id" in table.columns]
    with database.reader.connect() as connection:
        return {
            table.name: connection.execute(select(table).where(table.c.owner_id == owner_id).order_by(table.c.id)).all()
            for table in tables
        }


def all_text(response):
    """With what an archive holds."""
    data = response.content
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(data)) as archive:
        data += b"".join(map(archive.read, archive.namelist()))
    return data.decode(errors="replace")


@dataclass
class Route:
    name: str
    method: str
    path: str
    # Of a whole request: its path, its query, and its json or form.
    schema: dict

    @property
    def is_for_admins(self):
        return self.path.startswith(("/api/team", "/api/connections"))

    def calls_out(self, document):
        """It may make the server call an address from the request, so no made-up request may be sent to it."""
        return any(ADDRESS.search(path[-1]) for path, _, _ in Samples(document, {}).places(self.schema))

    def send(self, user, request):
        """An event stream is left unread, since it has no end."""
        address = user.address + self.path.format(**{name: _escaped(each) for name, each in request["path"].items()})
        address += "?" + urlencode(request["query"], doseq=True, errors="surrogatepass")
        # After a server error the connection is dropped, which would hide the next answer.
        options = {"headers": {"Connection": "close"}}
        if "json" in request:
            options["content"], options["headers"]["Content-Type"] = json.dumps(request["json"]), "application/json"
        if form := request.get("form"):
            options["files"] = {name: ("mine", value) for name, value in form.items() if isinstance(value, bytes)}
            options["data"] = {name: _escaped(value) for name, value in form.items() if name not in options["files"]}
        with user.stream(self.method, address, **options) as response:
            is_stream = response.headers.get("content-type", "").startswith("text/event-stream")
            return response.status_code, "" if is_stream or not response.read() else all_text(response)


def _escaped(value):
    if isinstance(value, list):
        return list(map(_escaped, value))
    return quote(str(value), safe="", errors="surrogatepass")


def routes_in(document):
    def object_of(fields, required):
        return {"type": "object", "properties": fields, "required": list(required)}

    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            parts = {}
            for where in ("path", "query"):
                given = [each for each in operation.get("parameters", []) if each["in"] == where]
                required = (each["name"] for each in given if each["required"])
                parts[where] = object_of({each["name"]: each["schema"] for each in given}, required)
            for media_type, body in operation.get("requestBody", {}).get("content", {}).items():
                parts["json" if media_type.endswith("json") else "form"] = body["schema"]
            yield Route(operation["operationId"], method.upper(), path, object_of(parts, parts))


def samples_for(document, world, **more):
    return Samples(document, world | {"kind": "image", "composition": "gallery"} | more)


def samples_of(route, document, user, world):
    """Their requests name only what the user has, so that a refusal can only be for the one value that is swapped."""
    named = {key.split(".")[1]: world[kind] for key, kind in NAMES.items() if key.startswith(f"{route.name}.")}
    versions = lambda: Canvas(user, world["canvas_id"]).node(world["node_id"])["versions"]  # noqa: E731
    base = versions if route.name == "apply_batch" else None
    file = user.get(f"/canvases/{world['canvas_id']}/export").content if route.name == "import_canvas" else picture()
    leads = [world["poster_id"], world["node_id"]]
    answers = {"mood": {"choices": ["Warm"]}}
    return samples_for(document, world, **named, base=base, lead_ids=leads, answers=answers, file=file, files=file)
