import socket
import sqlite3
import subprocess
from contextlib import closing

from tests.support.images import ImageProvider, picture
from tests.support.servers import GREENLIGHT, environment, studio_in_thread


def doctor(home, variables, **settings):
    variables = environment(home, **{"port": 0} | settings) | variables
    done = subprocess.run([*GREENLIGHT, "doctor"], env=variables, capture_output=True, encoding="utf-8")
    assert not done.stderr
    return done.returncode, done.stdout


def test_a_sound_studio_passes_untouched_and_each_fault_is_named(tmp_path):
    home = tmp_path / "home"
    with ImageProvider() as provider, studio_in_thread(home) as studio:
        studio.connect_images(provider)
        studio.upload(picture(), "主图.jpg")
        canvas = studio.new_canvas()
        canvas.generate(node := canvas.create("image", recipe={"prompt": "A cup"}))
        job_id = canvas.ended(node)["job"]["id"]
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    status, said = doctor(home, {"LC_ALL": "C.UTF-8"})
    assert (status, "ok    Ledger" in said) == (0, True), said
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before

    next(path for path, content in before.items() if content == picture()).unlink()
    (home / "vault.key").unlink()
    home.chmod(0o755)
    with closing(sqlite3.connect(home / "greenlight.db")) as connection, connection:
        connection.execute("DELETE FROM ledger_entries WHERE kind = 'settle'")
    (plugin := tmp_path / "broken-1.dist-info").mkdir()
    (plugin / "METADATA").write_text("Name: broken\nVersion: 1\n", encoding="utf-8")
    (plugin / "entry_points.txt").write_text("[greenlight.tools]\nbroken = nowhere:TOOL\n", encoding="utf-8")
    variables = {"LC_ALL": "zh_CN.UTF-8", "PYTHONPATH": str(tmp_path), "https_proxy": "ftp://me:hunter2@proxy.invalid"}
    with socket.create_server(("127.0.0.1", 0)) as other:
        status, said = doctor(home, variables, port=other.getsockname()[1], allowed_hosts="https://studio.example")
    named = ["主图.jpg", "无法读取 openai", "chmod 700", job_id, "nowhere", "HTTPS_PROXY", "studio.example", "端口被"]
    assert (status, [each for each in named if each not in said], "hunter2" in said) == (1, [], False), said
