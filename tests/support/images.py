"""A stand-in for OpenAI Images, and pictures to feed the studio."""

import base64
import email
import email.policy
import io
import json
import random

from PIL import Image, ImageDraw

from tests.support.standin import StandIn

USAGE = {"input_tokens_details": {"text_tokens": 10, "image_tokens": 0}, "output_tokens": 1000}
# What the catalogue's rates make of that usage.
CHARGE_MICROS = 10 * 5 + 1000 * 30


def picture(size=(640, 480), format="JPEG", seed=0):
    chance = random.Random(seed)
    colours = [tuple(chance.randrange(256) for _ in "rgb") for _ in range(2)]
    image = Image.new("RGB", size, colours[0])
    ImageDraw.Draw(image).ellipse([size[0] // 4, size[1] // 4, size[0] * 3 // 4, size[1] * 3 // 4], colours[1])
    image.save(file := io.BytesIO(), format)
    return file.getvalue()


def draw(exchange, usage=USAGE):
    request = exchange.request_data
    data = picture(tuple(map(int, request["size"].split("x"))), "PNG", seed=request["prompt"])
    exchange.send(200, {"created": 1, "data": [{"b64_json": base64.b64encode(data).decode()}], "usage": usage})


class ImageProvider(StandIn):
    """`requests` is its bill: one dict of fields for each request, with `path` and the `images` sent."""

    unscripted = staticmethod(draw)

    def parse(self, exchange):
        request = {"path": exchange.path, "images": []}
        if exchange.path.endswith("/generations"):
            return request | json.loads(exchange.body)
        head = f"Content-Type: {exchange.headers['Content-Type']}\r\n\r\n".encode()
        for part in email.message_from_bytes(head + exchange.body, policy=email.policy.HTTP).iter_parts():
            name, data = part.get_param("name", header="content-disposition"), part.get_payload(decode=True)
            if name == "image[]":
                request["images"].append(data)
            else:
                request[name] = data.decode()
        return request
