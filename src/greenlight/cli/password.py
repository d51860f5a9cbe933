"""Resets a password in the database itself, so that it needs no server and starts no job."""

import asyncio
import sys

import typer

from greenlight.accounts import members, passwords, users
from greenlight.cli import console
from greenlight.core.database import database
from greenlight.core.errors import NotFound, Problem
from greenlight.core.settings import Settings
from greenlight.core.transaction import EVERYONE
from greenlight.keeping import schema


def reset(settings: Settings, name: str) -> None:
    _open(settings)
    with database.reading(EVERYONE) as db:
        user, names = users.named(db, name), ", ".join(each.name for each in users.listed(db) if each.name)
    if not user:
        raise NotFound(
            f"Nobody is called {name}. " + (f"The names are: {names}" if names else "The owner takes one in Settings."),
            f"没有叫 {name} 的成员。" + (f"现有：{names}" if names else "所有者可以在设置里起名字。"),
        )
    password_hash = asyncio.run(passwords.hashed(_ask()))
    with database.writing(user.id) as db:
        members.reset_password(db, password_hash)
    done = console.say(
        f"{user.name} has a new password. Their logins and API tokens have ended.",
        f"{user.name} 的密码已重设，原有的登录和 API 令牌均已失效。",
    )
    off = console.say(" The account is still switched off.", "该账号仍处于停用状态。")
    console.out.print(done if user.active else done + off, soft_wrap=True)


def _open(settings: Settings) -> None:
    """Without upgrading it, because an older server may be running on it."""
    if schema.is_absent(settings):
        raise NotFound(f"There is no studio in {settings.home}.", f"{settings.home} 里没有工作室。")
    database.open(settings)
    with database.reading(EVERYONE) as db:
        if schema.revision(db.connection()) != schema.latest():
            raise Problem(
                "This version of Greenlight has not opened the studio yet. Start `greenlight serve` once.",
                "这个版本的 Greenlight 还没有打开过工作室，请先运行一次 `greenlight serve`。",
            )


def _ask() -> str:
    """Never an argument, which the shell's history and the list of processes would show."""
    if not console.can_ask():
        return sys.stdin.readline().rstrip("\r\n")
    prompt, again = console.say("New password", "新密码"), console.say("Once more", "再输一次")
    return str(typer.prompt(prompt, hide_input=True, confirmation_prompt=again))
