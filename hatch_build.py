"""Builds the page and copies the fonts, so that every wheel and source archive carries them."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PageHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # run.py builds the page of an editable install, and a source archive already holds it.
        if version == "editable" or (root / "PKG-INFO").exists():
            return
        npm = shutil.which("npm")
        if npm is None:
            raise SystemExit("Building Greenlight needs Node.js 20.19+ or 22.12+ with npm: https://nodejs.org")
        subprocess.run([npm, "ci", "--include=dev", "--no-audit"], cwd=root / "web", check=True)
        subprocess.run([npm, "run", "build"], cwd=root / "web", check=True)
