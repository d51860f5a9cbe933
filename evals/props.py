"""The files that the scripted users attach."""

from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

EXAMPLES = Path(__file__).parents[1] / "examples"


class File(NamedTuple):
    name: str
    data: bytes
    # What it holds, for the transcript: the grader is given no files.
    gist: str


PHOTO = File(
    "photo.jpg",
    (EXAMPLES / "photo.jpg").read_bytes(),
    "A teal cup and saucer, coffee with a heart in its foam, scattered beans, a beige ground. No text or logo.",
)


def text_file(name: str, text: str) -> File:
    return File(name, text.encode(), text)


def character_sheet(name: str, coat: str, hair: str) -> File:
    sheet = Image.new("RGB", (600, 800), "white")
    draw = ImageDraw.Draw(sheet)
    draw.ellipse((210, 50, 390, 240), hair)
    draw.ellipse((230, 100, 370, 250), "peachpuff")
    draw.arc((275, 185, 325, 225), 20, 160, "black", 4)
    for x in (265, 320):
        draw.ellipse((x, 155, x + 14, 169), "black")
        draw.rectangle((x - 12, 520, x + 26, 670), "dimgray")
    draw.line([(160, 450), (245, 270), (355, 270), (440, 450)], coat, 36, "curve")
    draw.polygon([(240, 255), (360, 255), (395, 530), (205, 530)], coat)
    font = ImageFont.truetype(BytesIO((files("greenlight.media") / "fonts/NotoSansSC_700Bold.ttf").read_bytes()), 56)
    draw.text((300, 735), name, "black", font, "mm")
    sheet.save(output := BytesIO(), "PNG")
    return File(f"{name}.png", output.getvalue(), f"A flat figure labelled {name}: {coat} coat, {hair} hair.")
