"""`greenlight doctor`: each check by name, and what is wrong. It changes nothing and calls no provider."""

import platform
import re
import socket
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib.metadata import distributions, version

import httpx2

from greenlight.agent import planners
from greenlight.api.app import PAGE, check_sharing
from greenlight.cli import console
from greenlight.cli.console import say
from greenlight.core.database import database
from greenlight.core.errors import Problem, cause_of
from greenlight.core.http import proxy_for
from greenlight.core.settings import Settings
from greenlight.core.transaction import EVERYONE
from greenlight.core.wording import Words
from greenlight.generation import catalogue
from greenlight.keeping import checkup, schema

FONTS = PAGE.parent.parent / "media/fonts"
WEIGHTS = ("Sans{}_400Regular", "Sans{}_700Bold", "Sans{}_900Black", "Serif{}_700Bold")
FONT_FILES = [f"Noto{weight.format(script)}" for script in ("SC", "") for weight in WEIGHTS]


class Doctor:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.is_well = settings, True
        self._version: str | None = None

    def examine(self) -> None:
        settings = self.settings
        python = f"Python {platform.python_version()}, Greenlight {version('greenlight-studio')}"
        self._check(say(f"{python} and its page", f"{python} 及页面"), _page)
        self._check(say("Fonts and posters", "字体与海报"), _posters)
        self._check(say("Video and sound", "视频与音频"), _codecs)
        self._check(say("Plugins", "插件"), _plugins)
        self._check(say("Settings", "配置"), partial(_settings, settings))
        self._check(say("Proxy", "代理"), partial(_proxies, settings))
        self._check(say(f"Port {settings.port}", f"端口 {settings.port}"), partial(_port, settings))
        self._check(
            say(f"Data folder {settings.home}", f"数据目录 {settings.home}"), partial(checkup.data_folder, settings)
        )
        self._check(say("Database", "数据库"), self._database)
        store = say("File store", "文件存储")
        if not self._version:
            self._check(store, partial(checkup.files, settings, None))
            return
        for title, check in {store: checkup.files, say("Saved keys", "已保存的密钥"): checkup.keys}.items():
            with database.reading(EVERYONE) as db:
                self._check(title, partial(check, settings, db))
        if self._version == schema.latest():
            with database.reading(EVERYONE) as db:
                self._check(say("Ledger", "账本"), partial(checkup.ledger, db))
                self._check(say("Connected services", "已连接的服务"), partial(checkup.plugins_in_use, db))
        else:
            console.out.print(
                say(
                    f"The next start upgrades the database from {self._version} to {schema.latest()}. "
                    "The ledger can be checked after that.",
                    f"下次启动会把数据库从 {self._version} 升级到 {schema.latest()}，之后才能检查账本。",
                )
            )
        database.close()

    def _database(self) -> Iterator[Words]:
        self._version = checkup.version(self.settings)
        if self._version:
            with database.reading(EVERYONE) as db:
                yield from checkup.soundness(db)

    def _check(self, title: str, faults: Callable[[], Iterable[Words]]) -> None:
        try:
            found = [fault.say(console.language) for fault in faults()]
        except Problem as problem:
            found = [problem.words.say(console.language)]
        except Exception as error:
            found = [cause_of(error)]
        self.is_well &= not found
        verdict = say("FAULT", "故障") if found else say("ok   ", "正常")
        console.out.print(f"{verdict} {title}", style="red" if found else None, soft_wrap=True)
        for fault in found:
            console.out.print(console.plain(f"      {fault}"), soft_wrap=True)


def _page() -> Iterator[Words]:
    index = PAGE / "index.html"
    needed = re.findall(r'(?:src|href)="/([^"]+)"', index.read_text(encoding="utf-8")) if index.exists() else []
    if not needed or not all((PAGE / name).exists() for name in needed):
        yield Words(
            en="The page is not built. Run: python3 run.py install", zh="页面未构建。请运行：python3 run.py install"
        )


def _posters() -> Iterator[Words]:
    from greenlight.media.posters.layout import Layout
    from greenlight.media.posters.render import Materials, render

    if missing := ", ".join(name for name in FONT_FILES if not (FONTS / f"{name}.ttf").exists()):
        yield Words(
            en=f"{missing} is missing. Install Greenlight again.", zh=f"缺少 {missing}，请重新安装 Greenlight。"
        )
    else:
        render(Layout(composition="gallery", headline="Greenlight 绿灯"), "1:1", Materials())


def _codecs() -> Iterator[Words]:
    import av

    if missing := ", ".join(sorted({"h264", "libx264", "aac"} - av.codecs_available)):
        yield Words(en=f"PyAV was built without {missing}.", zh=f"当前的 PyAV 不含 {missing}。")


def _plugins() -> Iterator[Words]:
    entries = {each for package in distributions() for each in package.entry_points}
    for entry in sorted((each for each in entries if each.group.startswith("greenlight.")), key=lambda each: each.name):
        try:
            entry.load()
        except Exception as error:
            name, cause = f"{entry.name} ({entry.value})", cause_of(error)
            yield Words(en=f"{name} does not load: {cause}", zh=f"{name} 无法加载：{cause}")
            return
    catalogue.services()


def _settings(settings: Settings) -> list[Words]:
    check_sharing(settings)
    planners.from_environment(settings)
    return []


def _proxies(settings: Settings) -> Iterator[Words]:
    for scheme in ("http", "https"):
        try:
            httpx2.AsyncHTTPTransport(proxy=proxy_for(f"{scheme}://provider.example"))
        except (ValueError, httpx2.InvalidURL):
            # The address is not shown: it may hold a password.
            yield Words(
                en=f"The proxy for {scheme} must look like http://host:port or socks5://host:port. "
                f"Check {scheme.upper()}_PROXY and ALL_PROXY.",
                zh=f"{scheme} 的代理地址应形如 http://host:port 或 socks5://host:port。"
                f"请检查 {scheme.upper()}_PROXY 和 ALL_PROXY。",
            )
    for host in settings.allowed_hosts.replace(" ", "").split(","):
        if "/" in host or "*" in host or host.count(":") == 1:
            yield Words(
                en=f"GREENLIGHT_ALLOWED_HOSTS takes bare host names, so {host} will never match.",
                zh=f"GREENLIGHT_ALLOWED_HOSTS 只接受主机名，{host} 不会生效。",
            )


def _port(settings: Settings) -> Iterator[Words]:
    try:
        socket.create_server(("127.0.0.1", settings.port)).close()
    except OSError:
        note = settings.home / "address"
        if not (note.exists() and note.read_text(encoding="utf-8").endswith(f":{settings.port}")):
            yield Words(
                en="Another program has it, or this user may not. Choose another with GREENLIGHT_PORT.",
                zh="端口被其他程序占用，或当前用户无权使用。请用 GREENLIGHT_PORT 换一个。",
            )
