"""Whatever picture a user brings, judged by its content and made upright and sRGB."""

import re
import struct
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Literal

from pi_heif import register_heif_opener  # type: ignore[import-untyped]
from PIL import ExifTags, Image, ImageCms

from greenlight.core.errors import Problem, TooLarge

MAX_MEGAPIXELS = 250  # The largest phone cameras take 200.
PRINT_DPI = 300  # Of every PDF, so that 2480x3508 is A4

# Pillow warns past its limit and refuses past twice that. Only the refusal is wanted.
Image.MAX_IMAGE_PIXELS = MAX_MEGAPIXELS * 1_000_000 // 2
warnings.simplefilter("ignore", Image.DecompressionBombWarning)
register_heif_opener()

# Pillow reports a broken header and a foreign file alike, and takes any text that starts with "BM" for a bitmap.
_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "WEBP": rb"RIFF....WEBP",
    "AVIF": rb"....ftyp(avi[fs]|m[is]f1.{4,24}avif)",
    "HEIF": rb"....ftyp(he[iv][cxms]|m[is]f1)",
    "TIFF": rb"II[*+]\x00|MM\x00[*+]",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{13}\x00{3}",
}
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_DECODER_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)
_SAVE_OPTIONS = {"WEBP": {"method": 1}, "JPEG": {}, "PNG": {"compress_level": 3}}
_PREVIEW_QUALITY = 85
_LONGEST_JPEG = 65_500


@dataclass(frozen=True)
class Picture:
    media_type: str
    width: int
    height: int


def examine(data: bytes) -> Picture | None:
    """Reads the header only, so damage further in shows when a rendition is made."""
    if not _format(data):
        return None
    with _opened(data) as image:
        width, height = image.size
        if _orientation(image) >= 5:
            width, height = height, width
    return Picture(media_type(data), width, height)


def rendition(data: bytes, longest: int, format: Literal["WEBP", "JPEG", "PNG"], quality: int = 92) -> bytes:
    image = decode(data, longest)
    return _encode(on_white(image) if format == "JPEG" else image, format, quality)


def converted(data: bytes, format: str) -> bytes:
    """To PNG, JPEG or PDF at full size. Colour keeps its resolution, or red lettering would blur."""
    image, output = decode(data, _LONGEST_JPEG), BytesIO()
    if format == "PNG":
        return _encode(image, format, 0)
    on_white(image).save(output, format, quality=95, subsampling=0, resolution=PRINT_DPI)
    return output.getvalue()


def previews(data: bytes, sizes: Collection[int]) -> dict[int, bytes]:
    """From one decoding. JPEG encodes ten times as fast as WebP, which is kept for transparency."""
    image, made = decode(data, max(sizes)), {}
    for size in sorted(sizes, reverse=True):
        image.thumbnail((size, size), reducing_gap=1)
        made[size] = _encode(image, "JPEG" if image.mode == "RGB" else "WEBP", _PREVIEW_QUALITY)
    return made


def media_type(data: bytes) -> str:
    return f"image/{_format(data)}".lower().replace("heif", "heic")


def _encode(image: Image.Image, format: str, quality: int) -> bytes:
    output = BytesIO()
    image.save(output, format, quality=quality, **_SAVE_OPTIONS[format])
    return output.getvalue()


def decode(data: bytes, longest: int) -> Image.Image:
    """Upright sRGB pixels without metadata: RGBA if any of them is transparent, else RGB."""
    with _opened(data) as source:
        turn = _TURNS.get(_orientation(source))
        profile = source.info.get("icc_profile")
        scale = min(1, longest / max(source.size))
        source.draft(None, (max(1, round(source.width * scale)), max(1, round(source.height * scale))))
        image = _eight_bit(source)
        image.thumbnail((longest, longest), reducing_gap=2)
        image.load()
        image = _srgb(image, profile)
    image.info = {}
    return image if turn is None else image.transpose(turn)


def on_white(image: Image.Image) -> Image.Image:
    if image.mode == "RGB":
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _format(data: bytes) -> str | None:
    return next((name for name, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL)), None)


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    if not (format := _format(data)):
        raise Problem(
            "This file is not a picture. Use JPEG, PNG, WebP, HEIC, AVIF, TIFF, GIF or BMP.",
            "这个文件不是图片。请使用 JPEG、PNG、WebP、HEIC、AVIF、TIFF、GIF 或 BMP。",
        )
    try:
        yield Image.open(BytesIO(data), formats=[format])
    except Image.DecompressionBombError as error:
        raise TooLarge(
            f"This picture has more than {MAX_MEGAPIXELS} megapixels. Scale it down and try again.",
            f"这张图片超过 {MAX_MEGAPIXELS / 100:g} 亿像素。请缩小后重试。",
        ) from error
    except _DECODER_ERRORS as error:
        raise Problem(
            f"This {format} picture is damaged or cut short. Export it again, or choose another.",
            f"这张 {format} 图片已损坏或不完整。请重新导出，或换一张。",
        ) from error


def _orientation(image: Image.Image) -> int:
    if image.format == "TIFF":  # Its decoder turns the picture itself.
        return 1
    # Broken EXIF does not spoil the pixels. The base method is used because PNG's own decodes the whole file.
    with suppress(*_DECODER_ERRORS):
        if (orientation := Image.Image.getexif(image).get(ExifTags.Base.Orientation)) in _TURNS:
            return int(orientation)
    return 1


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # A plain conversion would clip 16-bit grey to white.
        return image.convert("I").point(lambda value: value / 257).convert("L")
    if image.mode == "F":
        return image.point(lambda value: value * 255).convert("L")
    if image.has_transparency_data:
        return image.convert("RGBA")
    return image if image.mode in ("RGB", "L", "CMYK") else image.convert("RGB")


def _srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    mode = "RGBA" if image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255) else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):  # Viewers too ignore a profile that is broken or does not match.
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode=mode)
                or image
            )
    return image if image.mode == mode else image.convert(mode)
