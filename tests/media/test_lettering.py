import socket
from importlib.resources import files
from io import BytesIO

import pytest
from PIL import Image, ImageDraw, ImageFont

from greenlight.media import lettering
from greenlight.media.lettering import Box, joined


def test_chinese_and_a_price_are_read_with_no_network(monkeypatch):
    monkeypatch.delattr(socket, "getaddrinfo")
    font = ImageFont.truetype(min(map(str, (files("greenlight.media") / "fonts").glob("*Sans*.ttf"))), 64)
    image, output = Image.new("RGBA", (480, 320)), BytesIO()
    ImageDraw.Draw(image).text((40, 30), "秋日第一杯\n$19.90", "black", font, spacing=60)
    image.save(output, "PNG")
    assert lettering.available()
    assert lettering.read(output.getvalue()) == "秋日第一杯\n$19.90"


def box(text, left, right, middle=100, height=60):
    return Box(text, (left, middle), (right, middle), height)


@pytest.mark.parametrize(
    ("boxes", "text"),
    [
        ([box("9", 195, 230, 88, 36), box("$19.", 50, 200)], "$19.9"),
        ([box("¥", 10, 50), box("19", 50, 130), box(".9", 135, 180)], "¥19.9"),
        ([box("19", 50, 130), box("29", 150, 230)], "19 29"),
        ([box("$19.", 50, 200), box("9", 600, 640)], "$19.\n9"),
        ([box("9", 200, 240, 180), box("$19.", 50, 200)], "$19.\n9"),
    ],
)
def test_only_the_pieces_of_a_price_close_up(boxes, text):
    assert joined(boxes) == text
