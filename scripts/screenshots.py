"""Takes the README's pictures of the example, done in guided mode. Build the page first."""

import io
import shutil
import tempfile
from pathlib import Path
from typing import Literal

from PIL import Image
from playwright.sync_api import Browser, sync_playwright
from pydantic import SecretStr

from greenlight.api.server import serving_in_thread
from greenlight.core.settings import Settings

IMAGES = Path(__file__).parent.parent / "docs" / "images"
TOKEN = "token-for-screenshots"


def shoot(
    browser: Browser, link: str, locale: str, theme: Literal["light", "dark"], buttons: list[str], ending: str
) -> Image.Image:
    with browser.new_page(locale=locale, color_scheme=theme, viewport={"width": 1440, "height": 950}) as page:
        page.goto(link)
        for name in buttons:
            page.get_by_role("button", name=name, exact=True).click()
        page.get_by_text(ending).wait_for()
        page.reload()
        page.get_by_text(ending).wait_for()
        page.wait_for_function("() => [...document.images].every((image) => image.complete)")
        return Image.open(io.BytesIO(page.screenshot()))


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    IMAGES.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(
            home=Path(home),
            token=SecretStr(TOKEN),
            database_url=None,
            storage_url=None,
            chat_base_url=None,
            chat_model=None,
        )
        with (
            serving_in_thread(settings) as address,
            sync_playwright() as playwright,
            playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"]) as browser,
        ):
            link = f"{address}/login?token={TOKEN}"
            english = shoot(browser, link, "en-US", "light", ["Try the example", "Approve"], "2 of 2 made")
            chinese = shoot(browser, link, "zh-CN", "dark", ["试试示例", "批准"], "请过目")
    english.save(IMAGES / "studio.png", optimize=True)
    chinese.save(IMAGES / "studio.zh.png", optimize=True)


if __name__ == "__main__":
    main()
