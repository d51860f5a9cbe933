import os
import re
import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.studio import TOKEN, Canvas

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(not all(map(shutil.which, ["bash", "curl", "jq"])), reason="Needs bash, curl and jq")
def test_the_manuals_commands_make_posters(studio, tmp_path):
    commands = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/api.md").read_text(encoding="utf-8"), re.S)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    given = {"PATH": os.environ["PATH"], "API": f"{studio.address}/api", "TOKEN": TOKEN}
    subprocess.run(
        ["bash", "-eo", "pipefail", "-c", "".join(commands)], cwd=tmp_path, env=given, check=True, timeout=60
    )

    with ZipFile(tmp_path / "handover.zip") as handed:
        assert [name for name in handed.namelist() if name.endswith(".png")] == ["#2.png"]
    assert sum(bool(node["recipe"]["layout"]) for node in Canvas(studio, "my-canvas").nodes()) == 3
