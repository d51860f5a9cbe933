import re
import zipfile

import pytest

from greenlight.agent.guides import library
from greenlight.core.database import database
from greenlight.core.transaction import EVERYONE
from tests.support import zips
from tests.support.chat import call, reply

SKILL = {
    "slogans/SKILL.md": "\ufeff---\r\nname: slogans\r\ndescription: >\r\n  Write slogans.\r\n"
    "metadata:\r\n  version: 1.0\r\n---\r\nBe short.",
    "slogans/references/rhymes.md": "押韵表",
    "slogans/scripts/run.py": "raise SystemExit",
    "__MACOSX/slogans/._SKILL.md": "junk",
}
NESTED = ["a/" * depth + "SKILL.md" for depth in range(30)]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    return [("files", ("skills.zip", zips.zipped(files, method)))]


def as_folder(files):
    return [("files", (name, text.encode())) for name, text in files.items()]


def test_the_first_request_names_every_guide_and_holds_none(studio, talk, model):
    guides = studio.ok("GET", "/guides")
    assert [each["kind"] for each in guides].count("role") == 4
    model.script = [reply("Hi.")]
    talk.say("Hi")
    with database.reading(EVERYONE) as db:
        for each in guides:
            files = library.find(db, each["name"]).files
            assert each["name"] in model.heard()
            assert files["SKILL.md"][-60:] not in model.heard()
            assert set(re.findall(r"]\((references/[^)]+)\)", files["SKILL.md"])) == set(files) - {"SKILL.md"}


@pytest.mark.parametrize("packed", [zipped, as_folder])
def test_a_users_skill_is_read_on_demand_with_its_references(studio, talk, model, packed):
    assert [each["name"] for each in studio.ok("POST", "/guides", files=packed(SKILL))] == ["slogans"]
    model.script = [reply(call("read", id="slogans"), call("read", id="slogans/references/rhymes.md")), reply("Done.")]
    talk.say("A slogan", guides=["slogans"])
    assert "slogans: Write slogans." in model.heard(0)
    assert "chose these guides; read them: slogans" in model.heard(0)
    assert model.results() == ["Be short.", "押韵表"]
    assert talk.thread()["messages"][1]["activity"][0]["en"] == "Read the guide “slogans”"
    studio.ok("DELETE", "/guides/slogans")
    assert not any(each["own"] for each in studio.ok("GET", "/guides"))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"README.md": "Hi"}, "no SKILL.md"),
        ({"SKILL.md": "No front matter"}, "does not begin"),
        ({"SKILL.md": "---\nname: a\ndescription: Use: always\n---\n"}, "needs quotes"),
        ({"SKILL.md": "---\nname: a\n---\n"}, "no valid description"),
        (SKILL | {"slogans/big.md": "a" * 21 * 2**20}, "20 MB"),
        (dict.fromkeys(NESTED, SKILL["slogans/SKILL.md"]) | {"a/" * 30 + "shared.md": "a" * 2**20}, "20 MB"),
    ],
)
def test_a_bad_skill_is_refused_with_its_cause(studio, files, cause):
    assert cause in studio.post("/guides", files=zipped(files)).json()["message"]["en"]


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_that_would_unpack_without_a_bound_is_refused(studio, method):
    document = zips.zipped({"word/document.xml": "<document/>"}, method)
    for answer in (
        studio.post("/guides", files=zipped(SKILL, method)),
        studio.post("/assets", files={"file": ("script.docx", document)}),
    ):
        assert "compressed in an unusual way" in answer.json()["message"]["en"]
