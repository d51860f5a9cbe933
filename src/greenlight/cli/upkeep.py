"""The commands for whoever looks after a studio. What is slow to import is imported where `--help` does not wait."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from greenlight.cli import console
from greenlight.core.errors import Problem, cause_of, is_disk_full
from greenlight.core.settings import Settings


def backup(
    file: Annotated[Path, typer.Argument(help="A new file, or a folder to put one in.")] = Path(),
) -> None:
    """Save the database, the files and the keys in one private file. The studio may be running."""
    from greenlight.keeping.backups import back_up

    if file.is_dir():
        file /= f"greenlight-{datetime.now().astimezone():%Y%m%d-%H%M%S}.zip"
    elif not file.parent.is_dir():
        raise Problem(f"There is no folder {file.parent}.", f"目录 {file.parent} 不存在。")
    with _failing_as("No backup was made", "备份失败"):
        faults = back_up(Settings(), file)
    typer.echo(file)
    console.note(console.say("It holds your provider keys: keep it private.", "备份里含有服务商的密钥，请妥善保管。"))
    for fault in faults:
        console.note(console.say("It is incomplete. ", "备份不完整。") + fault.say(console.language), "red")
    raise typer.Exit(bool(faults))


def restore(file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A backup.")]) -> None:
    """Put a backup into an empty studio, on whichever database and file store the settings name."""
    from greenlight.api.app import check_sharing
    from greenlight.keeping import restoring

    check_sharing(settings := Settings())
    with _failing_as("Nothing was restored", "未能恢复"):
        notes = restoring.restore(settings, file)
    typer.echo(console.say("Restored. Start it with: greenlight serve", "已恢复。启动命令：greenlight serve"))
    for note in notes:
        console.note(note.say(console.language), "yellow")


def password(name: Annotated[str, typer.Argument(help="The name that they sign in with.")]) -> None:
    """Give someone a new password, typed or piped in. Their logins and API tokens end. The studio may be running."""
    from greenlight.cli.password import reset

    console.follow_language_of(name)
    with _failing_as("The password is unchanged", "密码未修改"):
        reset(Settings(), name)


def doctor() -> None:
    """Check the installation, the settings and the data. It changes nothing, and calls no provider."""
    from greenlight.cli.doctor import Doctor

    visit = Doctor(Settings())
    visit.examine()
    raise typer.Exit(not visit.is_well)


@contextmanager
def _failing_as(en: str, zh: str) -> Iterator[None]:
    from sqlalchemy.exc import SQLAlchemyError

    try:
        yield
    except (OSError, SQLAlchemyError) as error:
        if is_disk_full(error):
            raise Problem(f"{en}: the disk is full.", f"{zh}：磁盘已满。") from None
        raise Problem(f"{en}: {cause_of(error)}", f"{zh}：{cause_of(error)}") from None


COMMANDS = (backup, restore, password, doctor)
