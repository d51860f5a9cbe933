import struct
import zlib
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps

from greenlight.core.errors import Problem, TooLarge
from greenlight.media.images import Picture, examine, rendition

FORMATS = ["JPEG", "PNG", "WEBP", "AVIF", "TIFF", "GIF", "BMP"]
# The decoder cannot write one. Stored 64 by 32, red on the left and blue on the right, to be turned clockwise.
HEIC = b64decode(
    "AAAAHGZ0eXBoZWljAAAAAG1pZjFoZWljbWlhZgAAAchtZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAAAAAAAAAAADRpbG9jAAAA"
    "AERAAAIAAQAAAAAB7AABAAAAAAAAAEMAAgAAAAACLwABAAAAAAAAACQAAAA4aWluZgAAAAAAAgAAABVpbmZlAgAAAAABAABodmMxAAAAABVpbmZl"
    "AgAAAQACAABFeGlmAAAAAA5waXRtAAAAAAABAAABB2lwcnAAAADmaXBjbwAAAHZodmNDAQNwAAAAkAAAAAAAHvAA/P34+AAADwNgAAEAGEABDAH/"
    "/wNwAAADAJAAAAMAAAMAHroCQGEAAQAqQgEBA3AAAAMAkAAAAwAAAwAeoCCBBZbq5Ka5uAhoMCAAAAMDIAAAAwAhYgABAAZEAcFzwIkAAAATY29s"
    "cm5jbHgAAQANAAaAAAAAFGlzcGUAAAAAAAAAQAAAAEAAAAAoY2xhcAAAAEAAAAABAAAAIAAAAAEAAAAAAAAAAv///+AAAAACAAAAEHBpeGkAAAAA"
    "AwgICAAAAAlpcm90AwAAABlpcG1hAAAAAAAAAAEAAQaBAgMFhIYAAAAaaXJlZgAAAAAAAAAOY2RzYwACAAEAAQAAAG9tZGF0AAAAPygBr1jm9Oq/"
    "/+c7v/8qPSH2JRfX/+Kr1X9RO0/8YSVJLUGhOEOoU1kV9AH/X9IQtIF+6STPHCOH8N3q7MGiFAAAAAZFeGlmAABNTQAqAAAACAABARIAAwAAAAEA"
    "BgAAAAAAAA=="
)


def saved(image: Image.Image, format: str, **options: object) -> bytes:
    output = BytesIO()
    image.save(output, format, **options)
    return output.getvalue()


def shown(data: bytes, format="PNG", longest=1024) -> Image.Image:
    return Image.open(BytesIO(rendition(data, longest, format)))


def png_claiming(width: int, height: int) -> bytes:
    data = saved(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize("format", FORMATS)
def test_a_picture_is_known_by_its_content(format):
    data = saved(Image.new("RGB", (60, 40), "red"), format)
    assert examine(data) == Picture(f"image/{format.lower()}", 60, 40)
    assert shown(data).getpixel((5, 5)) == pytest.approx((255, 0, 0), abs=4)


def test_an_iphone_photo_is_turned_once():
    assert examine(HEIC) == Picture("image/heic", 32, 64)
    assert shown(HEIC).getpixel((16, 8)) == pytest.approx((255, 0, 0), abs=12)
    with pytest.raises(Problem, match="damaged"):
        shown(HEIC[:-60])


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_exif_orientation_is_undone(orientation):
    image, exif = Image.effect_noise((6, 4), 90).convert("RGB"), Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    data = saved(image, "PNG", exif=exif)
    assert shown(data).tobytes() == ImageOps.exif_transpose(Image.open(BytesIO(data))).tobytes()


def test_a_camera_file_of_several_frames_is_a_jpeg():
    frame = Image.new("RGB", (60, 40))
    assert examine(saved(frame, "MPO", save_all=True, append_images=[frame])) == Picture("image/jpeg", 60, 40)


@pytest.mark.parametrize("data", [b"", b"BMW spring campaign brief", b"%PDF-1.7", b"<svg/>", b"\0\0\0\x18ftypmp42"])
def test_other_files_are_not_pictures(data):
    assert examine(data) is None


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "AVIF", "TIFF"])
def test_a_sideways_photo_is_turned_and_loses_its_location(format):
    image = Image.new("RGB", (60, 40), "blue")
    image.paste("red", (0, 0, 30, 40))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
    data = saved(image, format, exif=exif.tobytes())
    assert examine(data) == Picture(f"image/{format.lower()}", 40, 60)
    for output in ("JPEG", "PNG", "WEBP"):
        upright = shown(data, output)
        assert upright.size == (40, 60)
        assert upright.getpixel((20, 5)) == pytest.approx((255, 0, 0), abs=12)
        assert not upright.getexif()


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("exif", [b"Exif\0\0nonsense", b"Exif\0\0II*\0\xff\xff\0\0"])
def test_broken_metadata_does_not_spoil_a_photo(format, exif):
    data = saved(Image.new("RGB", (60, 40)), format, exif=exif, icc_profile=b"nonsense")
    assert examine(data).width == shown(data).width == 60


def test_cmyk_keeps_its_colour():
    data = saved(Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "JPEG")
    assert shown(data).getpixel((4, 4)) == pytest.approx((255, 0, 0), abs=4)


def test_a_colour_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    result = shown(saved(Image.new("RGBA", (8, 8), (255, 0, 0, 128)), "PNG", icc_profile=red_for_blue))
    assert result.getpixel((4, 4)) == pytest.approx((0, 0, 255, 128), abs=4)
    assert "icc_profile" not in result.info


@pytest.mark.parametrize("format", ["PNG", "TIFF"])
def test_sixteen_bit_grey_is_not_clipped(format):
    assert shown(saved(Image.new("I;16", (8, 8), 128 * 257), format)).getpixel((4, 4)) == (128, 128, 128)


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_transparency_is_kept_or_put_on_white(mode):
    data = saved(Image.new("RGBA", (8, 8)).convert(mode), "PNG")
    assert shown(data, "WEBP").getpixel((4, 4))[3] == 0
    assert shown(data, "JPEG").getpixel((4, 4)) == (255, 255, 255)


def test_a_picture_is_reduced_but_never_enlarged():
    data = saved(Image.new("RGB", (900, 600)), "JPEG")
    assert shown(data, longest=300).size == (300, 200)
    assert shown(data, longest=2000).size == (900, 600)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("kept", [24, 2000])
@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
def test_a_truncated_picture_is_refused(format, kept):
    data = saved(Image.effect_noise((200, 200), 60).convert("RGB"), format)[:kept]
    with pytest.raises(Problem, match="damaged"):
        examine(data)
        rendition(data, 1024, "WEBP")


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_the_pixel_limit_admits_the_largest_phone_photos():
    assert examine(png_claiming(16320, 12240)).width == 16320
    with pytest.raises(TooLarge, match="250 megapixels"):
        examine(png_claiming(16000, 16000))
