import pytest
from sqlalchemy import select, update

from greenlight.canvas import sheets
from greenlight.canvas.nodes import Canvas, Node
from greenlight.core import events, plain
from greenlight.core.database import database
from greenlight.core.tables import Row
from greenlight.core.transaction import EVERYONE
from greenlight.creation import conversations
from greenlight.creation.conversations import Message, Task
from greenlight.creation.messages import Said
from greenlight.generation import quotes
from tests.support.images import picture
from tests.support.team import Browser, enrol


@pytest.fixture
def owner(canvas):
    with database.reading(EVERYONE) as db:
        return db.require(Canvas, canvas.id).owner_id


@pytest.mark.parametrize("keys_at_once", [1, plain.KEYS_AT_ONCE])
def test_a_plain_row_has_all_that_a_tracked_one_has(studio, canvas, owner, monkeypatch, keys_at_once):
    monkeypatch.setattr(plain, "KEYS_AT_ONCE", keys_at_once)
    inputs = [{"node_id": canvas.create("image", studio.upload(picture(seed=seed)))} for seed in "abc"]
    canvas.create("image", title='"杯" :value_0', recipe={"prompt": "A cup"}, inputs=inputs[::-1])

    def whole(value):
        if isinstance(value, list):
            return list(map(whole, value))
        if isinstance(value, Row):
            return {field.key: whole(getattr(value, field.key)) for field in value.__class__.__mapper__.attrs}
        return value

    with database.writing(owner) as db:
        tracked = whole(db.all(select(Node).order_by(Node.number)))
        assert whole(sheets.on_canvas(db, canvas.id)) == tracked
    assert [len(node["edges"]) + len(node["takes"]) for node in tracked] == [1, 1, 1, 3]


def test_a_relationship_does_not_lead_to_another_owners_row(studio, canvas, owner):
    source = canvas.create("text", text="Theirs")
    node_id = canvas.create("image", inputs=[{"node_id": source}])
    with Browser(studio.address) as browser:
        member = enrol(studio, browser, "Mei")
    with database.writing(owner) as db:
        db.execute(update(Node).where(Node.id == source).values(owner_id=member.id))
    with database.reading(owner) as db:
        assert [edge.source for edge in db.require(Node, node_id).edges] == [None]


def test_a_copy_refuses_changes_and_is_read_afresh_after_one(canvas, owner):
    node_id = canvas.create("text", text="Old")
    with database.writing(owner) as db:
        copy = db.plain.find(Node, node_id)
        with pytest.raises(AttributeError, match="reading only"):
            copy.text = "Lost"
        with db.begin_nested() as rehearsal:
            db.require(Node, node_id).text = "New"
            assert (copy.text, db.plain.find(Node, node_id).text) == ("Old", "New")
            rehearsal.rollback()
        assert db.plain.find(Node, node_id).text == "Old"
    with pytest.raises(RuntimeError, match="while its transaction lasts"):
        assert copy.takes


def test_a_record_is_one_object_whose_changes_are_saved_and_announced(canvas, talk, owner):
    before = canvas.board()["event_number"]
    with database.writing(owner) as db:
        task = conversations.current_task(db, talk.id)
        task.title = "Cups"
        assert db.all(select(Task).where(Task.title == "Cups")) == [task] == [db.find(Task, task.id)]
        task.status = "paused"
    with database.reading(owner) as db:
        saved = db.require(Task, task.id)
        assert (saved.title, saved.status) == ("Cups", "paused")
        assert events.since(db, canvas.id, before) == {before + 1: {task.id, talk.id}}
        with pytest.raises(AttributeError, match="reading only"):
            saved.title = "Lost"


def test_a_savepoint_that_is_rolled_back_takes_its_records_with_it(talk, owner):
    with database.writing(owner) as db:
        task = conversations.current_task(db, talk.id)
        task.title = "Kept"
        with db.begin_nested() as outer:
            with db.begin_nested():
                task.title = "Rehearsed"
                message = conversations.append(db, task, Said(text="Rehearsed"))
            task.status = "done"
            outer.rollback()
        assert (task.title, task.status, db.find(Message, message.id)) == ("Kept", "active", None)
    assert [(task["title"], task["status"]) for task in talk.tasks()] == [("Kept", "active")]


@pytest.mark.usefixtures("provider")
def test_a_records_relationships_follow_what_its_transaction_writes(canvas, owner):
    node_id = canvas.create("image", title="Cup", recipe={"prompt": "A cup"})
    other_id = canvas.create("image", title="Bowl")
    with database.writing(owner) as db:
        quote = quotes.offer(db, canvas.id, [quotes.item_for(db, db.require(Node, node_id))])
        [item] = quote.items
        with db.begin_nested() as rehearsal:
            quotes.approve(db, quote)
            db.require(Node, node_id).title = "Mug"
            db.flush()
            assert (len(quote.jobs), item.node.title) == (1, "Mug")
            rehearsal.rollback()
        assert (quote.jobs, item.node.title, db.after_commit) == ([], "Cup", [])
        item.node_id = other_id
        assert item.node.title == "Bowl"
