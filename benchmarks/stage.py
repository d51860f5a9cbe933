"""What the benchmarks share: a real server, stand-ins connected to it, and photographic pictures."""

import base64
import io
import json
import random
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageChops

from tests.support.chat import ChatModel
from tests.support.images import USAGE, ImageProvider
from tests.support.servers import studio_in_process
from tests.support.studio import Studio

PHOTO = Path(__file__).parent.parent / "examples/photo.jpg"


@contextmanager
def stage() -> Iterator[tuple[Studio, ChatModel, ImageProvider]]:
    with (
        tempfile.TemporaryDirectory() as home,
        ChatModel() as model,
        ImageProvider() as provider,
        studio_in_process(Path(home)) as studio,
    ):
        studio.connect_chat(model, vision=True)
        studio.connect_images(provider)
        yield studio, model, provider


def photo(size: tuple[int, int], format: str, seed: int = 0) -> bytes:
    """The example with grain and fine detail added, because a clean render compresses far better than a photo."""
    chance = random.Random(seed)
    image = Image.open(PHOTO).convert("RGB").resize(size)
    for across, strength in ((size[0], 18), (200, 40)):
        noise = Image.frombytes("RGB", (across, across), chance.randbytes(across * across * 3)).resize(size)
        image = ImageChops.add(
            image, noise.point([value * strength // 255 for value in range(256)] * 3), 1, -strength // 2
        )
    image.save(file := io.BytesIO(), format, quality=92)
    return file.getvalue()


def image_answer(seed: int) -> bytes:
    picture = base64.b64encode(photo((1024, 1024), "PNG", seed)).decode()
    return json.dumps({"data": [{"b64_json": picture}], "usage": USAGE}).encode()
