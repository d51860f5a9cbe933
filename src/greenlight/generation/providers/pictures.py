"""References as they are sent: upright, without metadata, and within a provider's limits."""

import asyncio
import base64
import math
from dataclasses import dataclass
from io import BytesIO

from PIL import Image, ImageOps

from greenlight.canvas.recipes import FRAMES
from greenlight.generation.providers.interface import REFERENCE_PIXELS
from greenlight.generation.requests import Request
from greenlight.media import images

SHRINK = 0.8


@dataclass(frozen=True)
class Picture:
    data: bytes
    # A frame's role, or `reference_image`, as the video APIs name them.
    role: str

    @property
    def media_type(self) -> str:
        return images.media_type(self.data)

    @property
    def base64(self) -> str:
        return base64.b64encode(self.data).decode()

    @property
    def url(self) -> str:
        return f"data:{self.media_type};base64,{self.base64}"

    def file(self, name: object) -> tuple[str, bytes, str]:
        return f"{name}.{self.media_type.partition('/')[2]}", self.data, self.media_type


@dataclass(frozen=True)
class Limits:
    shortest_edge: int = 1
    # The long edge over the short one.
    ratio: float = math.inf
    # Before base64, which adds a third.
    megabytes_each: float = 10
    megabytes_in_all: float = 45
    alpha: bool = False
    # A frame must have the very size of the clip, not only its shape.
    exact_frames: bool = False

    async def fit(self, request: Request, references: list[bytes]) -> list[Picture]:
        roles = [each.role if each.role in FRAMES else "reference_image" for each in request.references]
        most_bytes = 1e6 * min(self.megabytes_each, self.megabytes_in_all / max(1, len(roles)))
        fitted = [
            Picture(
                await asyncio.to_thread(self._fit, data, request.size if role in FRAMES else None, most_bytes), role
            )
            for role, data in zip(roles, references, strict=True)
        ]
        # Some APIs tell the first frame from the last by its place alone.
        return sorted(fitted, key=lambda each: each.role)

    def _fit(self, data: bytes, frame: tuple[int, int] | None, most_bytes: float) -> bytes:
        image = images.decode(data, REFERENCE_PIXELS)
        if frame:
            # Some models take a clip's shape from its frame, and the ratio that was quoted must hold.
            scale = 1 if self.exact_frames else max(1, min(image.width / frame[0], image.height / frame[1]))
            image = ImageOps.fit(image, (round(frame[0] * scale), round(frame[1] * scale)))
        elif min(image.size) < (least := math.ceil(max(image.size) / self.ratio)):
            # Padded, because cropping a banner would drop most of it.
            image = ImageOps.pad(image, (max(image.width, least), max(image.height, least)), color="white")
        if min(image.size) < self.shortest_edge:
            image = ImageOps.cover(image, (self.shortest_edge, self.shortest_edge))
        image = image if self.alpha else images.on_white(image)
        while len(encoded := _encode(image)) > most_bytes:
            image = ImageOps.scale(image, SHRINK)
        return encoded


def _encode(image: Image.Image) -> bytes:
    image.save(output := BytesIO(), "PNG" if image.mode == "RGBA" else "JPEG", quality=92, compress_level=3)
    return output.getvalue()
