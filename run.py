#!/usr/bin/env python3
"""Usage: python3 run.py [COMMAND]

Sets up whatever is out of date, then runs the command.

  (none)        Serve the studio and open it
  install       Only set up
  test [ARGS]   Run all tests; with ARGS, only pytest
  check         Check style, types, imports and generated files
  types         Regenerate the page's API types and rules
  dev           Serve the studio, and beside it the page with live reload
  bench [NAME]  Run the benchmarks
  eval [ARGS]   Run the scenarios against a chat model

Anything else goes to `greenlight`, for example: python3 run.py run --help
"""

# This file keeps to the syntax of Python 3.6, so that an old Python gets as far as the message below.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Greenlight needs Python 3.11 or newer, and this is {sys.version.split()[0]}: https://www.python.org")

import hashlib
import os
import re
import shutil
import signal
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import IO, NoReturn

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
WEB = ROOT / "web"
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if WINDOWS else "bin")
PAGE = ROOT / "src/greenlight/api/page"
FONTS = ROOT / "src/greenlight/media/fonts"

Command = Sequence[str | Path]


def program(name: str) -> Path:
    return PROGRAMS / (f"{name}.exe" if WINDOWS else name)


def python(module: str, *args: str | Path) -> Command:
    return [program("python"), "-m", module, *args]


def npm(*args: str) -> Command:
    # On Windows it is npm.cmd, which only a search of PATH finds.
    return [
        shutil.which("npm") or sys.exit("Greenlight needs npm, which comes with Node.js: https://nodejs.org"),
        *args,
    ]


def require_node() -> None:
    node = shutil.which("node")
    found = subprocess.run([node, "--version"], capture_output=True, encoding="utf-8").stdout.strip() if node else ""
    version = tuple(int(number) for number in re.findall(r"\d+", found))
    if not ((20, 19) <= version < (21,) or version >= (22, 12)):
        sys.exit(f"Greenlight needs Node.js 20.19+ or 22.12+, and found {found or 'none'}: https://nodejs.org")


@contextmanager
def started(command: Command, cwd: Path, stdout: IO[str] | None = None) -> Iterator["subprocess.Popen[bytes]"]:
    """Starts a child that does not outlive the block, and leaves standard input to the user's command."""
    child = subprocess.Popen(command, cwd=cwd, stdin=subprocess.DEVNULL, stdout=stdout)
    try:
        yield child
    except KeyboardInterrupt:
        child.wait()  # It got the same Ctrl-C, and is shutting down.
        raise
    finally:
        child.terminate()
        child.wait()


def run(command: Command, cwd: Path = ROOT, stdout: IO[str] | None = None) -> None:
    with started(command, cwd, stdout) as child:
        if child.wait():
            sys.exit(f"Failed: {' '.join(map(str, command))}")


def hand_over(command: Command) -> NoReturn:
    """Ends as the command does, giving it the terminal and the signals."""
    if not WINDOWS:
        os.execv(command[0], [str(part) for part in command])
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def announce(step: str) -> None:
    sys.stderr.write(f"==> {step}\n")


def fingerprint(*sources: Path) -> str:
    digest = hashlib.sha256()
    for source in sources:
        for file in sorted(source.rglob("*")) if source.is_dir() else [source]:
            if file.is_file():
                digest.update(os.fsencode(file) + file.read_bytes())
    return digest.hexdigest()


def refresh(folder: Path, wanted: str, make: Callable[[], None]) -> None:
    """Makes the folder unless its stamp matches. The stamp comes last, so interrupted work is redone."""
    stamp = folder / ".stamp"
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != wanted:
        stamp.unlink(missing_ok=True)
        make()
        stamp.write_text(wanted, encoding="utf-8")


def create_venv() -> None:
    if not (find_spec("ensurepip") or find_spec("pip")):
        sys.exit("Greenlight needs pip. On Debian or Ubuntu: sudo apt install python3-venv")
    announce("Creating .venv")
    create = [sys.executable, "-m", "venv", "--clear", str(VENV)]
    if find_spec("ensurepip"):
        run(create, stdout=sys.stderr)
    else:  # Debian packages ensurepip apart from Python.
        run([*create, "--without-pip"], stdout=sys.stderr)
        run([sys.executable, "-m", "pip", "--python", program("python"), "install", "pip"], stdout=sys.stderr)


def install_python_packages(target: str) -> None:
    announce("Installing Python packages")
    run(python("pip", "install", "-c", "constraints.txt", "-e", target), stdout=sys.stderr)
    # Python 3.11 reads this UTF-8 file in the locale's encoding, which garbles a Chinese path on Windows.
    for link in VENV.glob("**/site-packages/*greenlight_studio.pth"):
        link.write_text(os.path.relpath(ROOT / "src", link.parent), encoding="utf-8")


def install_page_packages() -> None:
    announce("Installing the page's packages")
    run(npm("ci", "--include=dev", "--no-audit"), WEB, sys.stderr)


def build_page() -> None:
    announce("Building the page")
    run(npm("run", "build"), WEB, sys.stderr)


def set_up(dev_tools: bool) -> None:
    require_node()
    if not (program("python").exists() and program("pip").exists()):
        create_venv()
    # Once the tools are there they stay up to date, so that alternating commands reinstall nothing.
    target = ".[dev]" if dev_tools or program("pytest").exists() else "."
    requirements = fingerprint(ROOT / "pyproject.toml", ROOT / "constraints.txt")
    refresh(VENV, target + requirements, lambda: install_python_packages(target))
    refresh(WEB / "node_modules", fingerprint(WEB / "package-lock.json"), install_page_packages)
    if not FONTS.exists():
        (PAGE / ".stamp").unlink(missing_ok=True)
    sources = sorted(path for path in WEB.iterdir() if path.name != "node_modules")
    refresh(PAGE, fingerprint(*sources, ROOT / "examples"), build_page)


def generate_types(*options: str) -> None:
    (ROOT / "build").mkdir(exist_ok=True)
    with (ROOT / "build/openapi.json").open("w", encoding="utf-8") as schema:
        run(python("greenlight.api.openapi"), stdout=schema)
    run(npm("run", "types", "--", *options), WEB)
    run([program("python"), ROOT / "scripts/page_rules.py", *options])


def check() -> None:
    run(python("ruff", "check"))
    run(python("ruff", "format", "--check"))
    run(python("mypy"))
    run([program("lint-imports"), "--no-logo"])
    announce("Checking the page's API types and rules, which `python3 run.py types` regenerates")
    generate_types("--check")
    run(npm("run", "check"), WEB)


def develop() -> None:
    # Not through npm, which would leave Vite running when it is stopped.
    with started(["node", "node_modules/vite/bin/vite.js"], WEB):
        run([program("greenlight"), "serve", "--no-browser"], Path.cwd())


def main(command: str = "serve", *args: str) -> None:
    if command in ("-h", "--help"):
        sys.stdout.write(__doc__)
        return
    if args and command in ("install", "check", "types", "dev"):
        sys.exit(f"`{command}` takes no arguments. See: python3 run.py --help")
    set_up(dev_tools=command in ("test", "check", "types", "dev"))
    if command == "install":
        announce("Ready. Start the studio with: python3 run.py")
    elif command == "check":
        check()
    elif command == "types":
        generate_types()
    elif command == "dev":
        develop()
    elif command == "test":
        if not args:
            run(npm("test"), WEB)
        os.chdir(ROOT)
        hand_over(python("pytest", "-n", "2", *args))
    elif command in ("bench", "eval"):
        os.chdir(ROOT)
        hand_over(python("benchmarks" if command == "bench" else "evals", *args))
    else:
        hand_over([program("greenlight"), command, *args])


if __name__ == "__main__":
    os.environ.setdefault("PYTHONUTF8", "1")
    os.environ.setdefault("PIP_DISABLE_PIP_VERSION_CHECK", "1")
    # An exception, unlike the default, lets `started` stop its child.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
