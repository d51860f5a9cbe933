import pytest
from alembic import command
from sqlalchemy import select

from greenlight.canvas.nodes import Canvas, Node
from greenlight.core.database import database, migration_config
from greenlight.core.money import Money
from greenlight.core.tables import Row
from greenlight.core.transaction import EVERYONE
from tests.support.servers import studio_in_thread


@pytest.mark.usefixtures("studio")
def test_the_migrations_build_the_tables_that_the_code_declares():
    with database.writer.begin() as connection:
        command.check(migration_config(connection))


def test_every_table_but_the_studios_own_has_an_owner():
    shared = {name for name, table in Row.metadata.tables.items() if "owner_id" not in table.columns}
    assert shared == {"attempts", "connections", "invitations", "users", "vault_marks"}


def test_a_query_that_is_built_once_still_takes_each_callers_values_and_owner(studio):
    first, second = studio.new_canvas().id, studio.new_canvas().id
    with database.reading(EVERYONE) as db:
        owner = db.require(Canvas, first).owner_id

    def seen(owner_id, *canvas_ids):
        with database.reading(owner_id) as db:
            return db.column(lambda ids: select(Canvas.id).where(Canvas.id.in_(ids)), list(canvas_ids))

    assert [seen(owner, first), seen("stranger", first), seen(owner, second), seen(owner)] == [
        [first],
        [],
        [second],
        [],
    ]


@pytest.mark.parametrize("transaction", [database.reading, database.writing])
def test_a_whole_row_is_found_by_its_owner_alone(canvas, transaction):
    node_id = canvas.create("text", text="Mine")
    with database.reading(EVERYONE) as db:
        owner = db.require(Canvas, canvas.id).owner_id
    with transaction(owner) as db:
        assert (db.find(Canvas, canvas.id).trashed, db.find(Node, node_id).text) == (False, "Mine")
    with transaction("stranger") as db:
        assert (db.find(Canvas, canvas.id), db.find(Node, node_id)) == (None, None)


@pytest.mark.parametrize(
    ("micros", "currency", "text"),
    [(0, "USD", "$0.00"), (30_050, "USD", "$0.03005"), (1_250_500_000, "JPY", "JPY 1,250.50")],
)
def test_money_is_shown_exactly(micros, currency, text):
    assert Money(micros=micros, currency=currency).text == text


@pytest.mark.parametrize(
    ("micros", "short"), [(0, "$0.00"), (1234, "$0.0012"), (62_792, "$0.063"), (2_135_112, "$2.14")]
)
def test_a_total_is_rounded_but_never_to_nothing(micros, short):
    assert Money(micros=micros, currency="USD").short == short


def test_postgresql_refuses_a_nul_character_by_name(tmp_path, postgres_url):
    with studio_in_thread(tmp_path, database_url=postgres_url) as studio:
        answer = studio.get("/canvases/a%00b")
    assert (answer.status_code, "NUL" in answer.text) == (422, True)
