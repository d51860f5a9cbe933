"""The `greenlight` command."""

import asyncio
import atexit
import codecs
import gc
import os
import re
import signal
import sys
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Thread
from typing import Annotated, Literal
from urllib.parse import quote

import typer
from pydantic import ValidationError

from greenlight.cli import console, upkeep
from greenlight.core import home, logs
from greenlight.core.errors import Problem
from greenlight.core.settings import Settings

UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Importing the libraries makes some hundred thousand objects, and hardly any garbage.
STARTING_GC_THRESHOLD = 50_000

# Tracebacks with locals would print keys.
app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def main() -> None:
    """A canvas studio whose creative agent proposes first, and spends only on a quote that you approved."""
    gc.set_threshold(STARTING_GC_THRESHOLD)
    # Python would spend up to a second collecting what the system is about to free anyway.
    atexit.register(gc.freeze)
    console.set_up()
    logs.set_up()


@app.command()
def serve(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="Default: GREENLIGHT_PORT, or 8642.")] = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    browser: Annotated[bool, typer.Option(help="Open the studio in a browser.")] = True,
) -> None:
    """Serve the studio and print its link."""

    def on_ready(address: str) -> None:
        if first:
            home.publish_address(settings.home, address)
        # Whatever collects JSON lines collects this too, and the link holds the token.
        if settings.log_format == "text":
            typer.echo(f"Greenlight is running. Open {_link(settings, address)}")
        if browser:
            # Not on the server's own thread: a text-mode browser would block it.
            Thread(target=webbrowser.open, args=(_link(settings, address),), daemon=True).start()

    with _reporting_problems(), ExitStack() as stack:
        settings, first = Settings(), True
        logs.set_up(settings)
        try:
            stack.enter_context(home.claim(settings.home))
        except home.HomeInUse as other:
            first = False
            if not settings.database_url:
                where = _link(settings, other.address) if other.address and settings.log_format == "text" else ""
                raise Problem(
                    other.words.en + (where and f" Its link is {where}"),
                    other.words.zh + (where and f"它的链接是 {where}"),
                ) from None
        from greenlight.api.server import Server  # Slow to import, and `--help` does without.

        Server(settings, host, settings.port if port is None else port, on_ready).run()


@app.command()
def link(address: Annotated[str, typer.Argument(help="Where browsers reach the studio.")] = "") -> None:
    """Print the owner's sign-in link."""
    with _reporting_problems():
        settings = Settings()
        home.make(settings.home)
        typer.echo(_link(settings, address.rstrip("/") or f"http://127.0.0.1:{settings.port}"))


def _link(settings: Settings, address: str) -> str:
    return f"{address}/login?token={quote(home.owner_token(settings), safe='')}"


@app.command()
def worker() -> None:
    """Run jobs beside the servers of a studio on PostgreSQL."""
    with _reporting_problems():
        settings = Settings(run_jobs=True)
        logs.set_up(settings)
        if not settings.database_url:
            raise Problem(
                "A worker needs PostgreSQL: set GREENLIGHT_DATABASE_URL. On SQLite, `greenlight serve` runs the jobs.",
                "worker 需要 PostgreSQL，请设置 GREENLIGHT_DATABASE_URL。使用 SQLite 时，任务由 serve 执行。",
            )
        from greenlight.api.server import work  # Slow to import, and `--help` does without.

        def on_ready() -> None:
            if settings.log_format == "text":
                typer.echo("Greenlight is running jobs.")

        asyncio.run(work(settings, on_ready))


# So that a brief may begin with a bullet.
@app.command(context_settings={"ignore_unknown_options": True})
def run(
    brief: Annotated[str, typer.Argument(help="What you want. With --continue it may be left out.")] = "",
    attach: Annotated[
        list[Path] | None, typer.Option(exists=True, dir_okay=False, help="A photo or a text; repeat for more.")
    ] = None,
    resume: Annotated[bool, typer.Option("--continue", help="Resume the latest terminal conversation.")] = False,
    yes: Annotated[
        bool,
        typer.Option(
            "--yes",
            help="Approve proposals that only add, and leave taste to the agent. "
            "Never approves a cost, a deletion or an overwrite, and never makes up a fact.",
        ),
    ] = False,
    out: Annotated[Path | None, typer.Option(file_okay=False, help="Folder for the results.")] = None,
    format: Annotated[
        Literal["original", "png", "jpeg", "pdf"], typer.Option(help="Of the pictures in that folder.")
    ] = "original",
) -> None:
    """Work with the agent in this terminal."""
    with _reporting_problems():
        brief = _readable(brief)
        console.follow_language_of(brief)
        if not (brief.strip() or attach or resume):
            raise Problem('Say what you want, as in: greenlight run "Make two posters" --attach photo.jpg')
        if format != "original" and not out:
            raise Problem("--format needs --out DIR.", "--format 需要和 --out DIR 一起使用。")
        from greenlight.cli import following  # Slow to import, and `--help` does without.

        # An exception, unlike the default, lets this command's own server finish what it has sent.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        raise typer.Exit(following.run(Settings(), brief, attach or [], resume=resume, yes=yes, out=out, format=format))


def _readable(brief: str) -> str:
    """`"$(cat brief.txt)"` passes a file's bytes, in whatever encoding it was saved."""
    if re.fullmatch(r"--?[a-z-]+", brief):
        raise typer.BadParameter(f"No such option: {brief}")
    from greenlight.media.documents import read_text

    data = os.fsencode(brief)
    if data.decode(errors="replace") == brief:
        return brief
    # A shell drops the zero bytes of UTF-16, so that cannot be read back.
    text = None if data[:2] in UTF_16_MARKS else read_text(data)
    if text is None:
        raise Problem("The brief is not readable text. Save it as UTF-8, or pass the file with --attach.")
    return text


@contextmanager
def _reporting_problems() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise _fail(problem.words.say(console.language)) from None
    except ValidationError as error:
        if error.title != Settings.__name__:
            raise
        raise _fail("; ".join(f"GREENLIGHT_{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())) from None
    except OSError as error:
        raise _fail(str(error)) from None


def _fail(message: str) -> typer.Exit:
    console.note(message, "red")
    return typer.Exit(1)


for command in upkeep.COMMANDS:
    app.command()(_reporting_problems()(command))
