import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def run_python(folder: Path, *args: str, **environment: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [sys.executable, *args], cwd=folder, env=os.environ | environment, capture_output=True, encoding="utf-8"
    )


def fake_node(folder: Path, version: str) -> None:
    name, header = ("node.cmd", "@echo off") if os.name == "nt" else ("node", "#!/bin/sh")
    (folder / name).write_text(f"{header}\necho {version}\n", encoding="utf-8")
    (folder / name).chmod(0o755)


@pytest.mark.parametrize("version", [None, "v18.20.4", "v20.18.3", "v21.7.3", "v22.11.0"])
def test_a_missing_or_old_node_gets_one_line_before_any_work(tmp_path: Path, version: str | None) -> None:
    shutil.copy(ROOT / "run.py", tmp_path)
    if version:
        fake_node(tmp_path, version)

    result = run_python(tmp_path, "run.py", PATH=str(tmp_path))

    [line] = result.stderr.splitlines()
    assert "Node.js 20.19+" in line
    assert f"found {version or 'none'}" in line
    assert (result.returncode, result.stdout) == (1, "")
    assert not (tmp_path / ".venv").exists()


def test_help_needs_no_set_up(tmp_path: Path) -> None:
    shutil.copy(ROOT / "run.py", tmp_path)

    result = run_python(tmp_path, "run.py", "--help", PATH=str(tmp_path))

    assert result.returncode == 0
    assert "bench" in result.stdout


@pytest.mark.parametrize("ci", ["", "true"])
@pytest.mark.parametrize(
    "skipping",
    ["def test_it(): pytest.skip('get the program')", "pytest.skip('get the program', allow_module_level=True)"],
)
def test_a_skip_fails_only_under_ci(tmp_path: Path, skipping: str, ci: str) -> None:
    (tmp_path / "test_pass.py").write_text("def test_it(): pass\n", encoding="utf-8")
    (tmp_path / "test_skip.py").write_text(f"import pytest\n{skipping}\n", encoding="utf-8")

    pytest_alone = ["-m", "pytest", "-ra", "--disable-plugin-autoload"]
    result = run_python(tmp_path, *pytest_alone, "-p", "tests.programs", CI=ci, PYTHONPATH=str(ROOT))

    assert "get the program" in result.stdout
    assert (result.returncode != 0) == bool(ci)
