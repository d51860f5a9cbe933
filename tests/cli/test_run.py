import io
import os
import subprocess

import pytest
from PIL import Image

from tests.support import scripts
from tests.support.chat import ChatModel, call, reply
from tests.support.images import ImageProvider, picture
from tests.support.servers import GREENLIGHT, environment, studio_in_process
from tests.support.standin import error


@pytest.fixture
def greenlight(tmp_path, home):
    """Runs the command in a folder that holds photo.jpg. With `typed`, it has a terminal and reads that from it."""
    (tmp_path / "photo.jpg").write_bytes(picture())

    def run(*arguments, typed=None, ambient=None, **settings):
        keyboard, stdin = os.openpty() if typed else (None, subprocess.DEVNULL)
        if typed:
            os.write(keyboard, typed.encode())
        variables = environment(home, **settings) | (ambient or {})
        command = [*GREENLIGHT, *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=variables, stdin=stdin, capture_output=True, timeout=90)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr
        return done

    return run


needs_a_terminal = pytest.mark.skipif(not hasattr(os, "openpty"), reason="Needs a pseudo-terminal.")


def files(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*.*")}


def test_with_no_key_it_writes_two_different_posters_and_overwrites_nothing(greenlight, tmp_path):
    (out := tmp_path / "out").mkdir()
    (out / "海报 A.png").write_bytes(b"mine")
    done = greenlight("run", "做两张促销海报\n标题：早安\n价格：9元", "--attach", "photo.jpg", "--yes", "--out", "out")
    assert done.returncode == 0, done.stderr
    written = files(out)
    assert written.pop("海报 A.png") == b"mine"
    assert [Image.open(io.BytesIO(each)).size for each in set(written.values())] == [(1080, 1440)] * 2
    assert "2 张海报已做好" in done.stdout


def test_yes_invents_no_price_and_the_card_can_be_answered_later(greenlight, tmp_path):
    asked = greenlight("run", "Two posters\nHeadline: Hi", "--attach", "photo.jpg", "--yes", "--out", "out")
    assert (asked.returncode, files(tmp_path / "out")) == (3, {})
    assert "What price" in asked.stdout
    assert "--continue" in asked.stderr
    assert greenlight("run", "no price", "--continue", "--yes", "--out", "out").returncode == 0
    assert len(files(tmp_path / "out")) == 2


@pytest.mark.skipif(os.name == "nt", reason="Windows passes arguments as text.")
def test_a_brief_saved_as_gbk_and_with_bullets_is_read_and_yes_does_not_talk_over_the_user(greenlight):
    shown = greenlight("run", "- 标题：秋日第一杯，醇香意式浓缩\r\n- 价格：九元".encode("gbk"), "--attach", "photo.jpg")
    assert "秋日第一杯，醇香意式浓缩" in shown.stdout
    assert greenlight("run", "价格不对", "--continue", "--yes").returncode == 3


@needs_a_terminal
def test_in_a_terminal_it_asks(greenlight, tmp_path):
    done = greenlight(
        "run",
        "One poster\nHeadline: Hi",
        "--attach",
        "photo.jpg",
        "--out",
        "out",
        "--format",
        "pdf",
        typed="no price\ny\n",
    )
    assert (done.returncode, {name: data[:4] for name, data in files(tmp_path / "out").items()}) == (
        0,
        {"Poster A.pdf": b"%PDF"},
    )


@needs_a_terminal
def test_through_a_running_server_yes_delegates_taste_but_never_spends(greenlight, home, tmp_path):
    with studio_in_process(home) as studio, ChatModel() as model, ImageProvider() as provider:
        studio.connect_chat(model)
        studio.connect_images(provider)
        model.script = scripts.question_to_review()
        stopped = greenlight("run", "Two pictures", "--yes")
        assert (stopped.returncode, provider.requests) == (3, [])
        assert "(you decide)" in model.heard()
        assert "$0.088" in stopped.stdout

        done = greenlight("run", "--continue", "--yes", "--out", "out", typed="y\n")
        assert (done.returncode, len(provider.requests)) == (0, 2)
        assert sorted(files(tmp_path / "out")) == ["Dawn.png", "Dusk.png"]
        assert done.stdout.count(scripts.REVIEW) == 1
        talk = studio.ok("GET", "/conversations", params={"origin": "terminal"})
        assert f"{studio.address}/canvas/{talk['canvas_id']}/chat/{talk['id']}" in done.stderr

        model.script = [reply(scripts.propose({"id": "dawn", "delete": True}))]
        assert greenlight("run", "Tidy up", "--continue", "--yes").returncode == 3
        assert "using" in greenlight("serve", "--no-browser", "--port", "0", database_url="").stderr


def test_a_model_from_the_environment_gets_no_ambient_key_and_can_be_retried(greenlight, tmp_path):
    ambient = {"OPENAI_API_KEY": "ambient", "OPENAI_ORG_ID": "ambient", "OPENAI_CUSTOM_HEADERS": "X-Own: ambient"}
    text = "[bold]Hi[/bold] \x1b[2J<b>"
    with ChatModel() as model:
        copy = call(
            "propose", title="Copy", content="", nodes=[{"id": "c", "kind": "text", "title": "../c", "text": "Hi"}]
        )
        model.script = [error(401), reply(copy), reply(text)]
        settings = {"chat_base_url": model.url, "chat_model": "scripted", "ambient": ambient}
        failed = greenlight("run", "Write copy", **settings)
        assert (failed.returncode, "refused the key" in failed.stderr) == (1, True)
        done = greenlight("run", "--continue", "--yes", "--out", "out", **settings)
    assert "[bold]Hi[/bold] [2J<b>\n" in done.stdout
    assert files(tmp_path / "out") == {"c.md": b"Hi"}
    assert "ambient" not in str([each.items() for each in model.headers])


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (["run"], {}, "Say what you want"),
        (["run", "--continue"], {}, "no terminal conversation"),
        (["run", "Hi", "--attach", "broken.jpg"], {}, "broken.jpg: "),
        (["serve"], {"port": 0, "database_url": "nonsense"}, "GREENLIGHT_DATABASE_URL"),
        (["serve"], {"port": 0, "storage_url": "nonsense"}, "GREENLIGHT_STORAGE_URL"),
        (["serve"], {"port": "eighty"}, "GREENLIGHT_PORT"),
        (["serve"], {"port": 0, "chat_model": "m"}, "GREENLIGHT_CHAT_BASE_URL"),
    ],
)
def test_a_mistake_gets_one_clear_line(greenlight, tmp_path, arguments, settings, cause):
    (tmp_path / "broken.jpg").write_bytes(picture()[:900])
    done = greenlight(*arguments, **settings)
    [line] = done.stderr.splitlines()
    assert (done.returncode, cause in line) == (1, True)


@pytest.mark.sqlite
def test_a_second_server_on_the_same_data_is_refused(greenlight, studio):
    done = greenlight("serve", "--no-browser", "--port", "0")
    assert (done.returncode, "Another Greenlight is using" in done.stderr, studio.is_up()) == (1, True, True)


def test_a_gbk_console_and_a_chinese_path_stop_nothing(tmp_path):
    with ChatModel() as model:
        model.script = [reply("早安 ☕")]
        variables = environment(tmp_path / "我的 作品", chat_base_url=model.url, chat_model="m")
        variables |= {"PYTHONUTF8": "0", "PYTHONIOENCODING": "gbk"}
        done = subprocess.run(
            [*GREENLIGHT, "run", "你好"], cwd=tmp_path, env=variables, capture_output=True, timeout=90
        )
    assert (done.returncode, done.stdout.decode("gbk").strip()) == (0, "早安 ?")
