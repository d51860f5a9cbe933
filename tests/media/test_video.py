from io import BytesIO

import pytest
from PIL import Image

from greenlight.core.errors import Problem
from greenlight.media.video import Clip, contact_sheet, examine, frames, last_frame
from tests.support.files import clip

FRAGMENTED = {"movflags": "frag_keyframe+empty_moov"}


def picture(jpeg):
    return Image.open(BytesIO(jpeg), formats=["JPEG"])


@pytest.mark.parametrize("sound", [False, True])
@pytest.mark.parametrize(
    ("format", "options", "media_type"),
    [
        ("mp4", None, "video/mp4"),
        ("mp4", FRAGMENTED, "video/mp4"),
        ("mov", None, "video/quicktime"),
        ("webm", None, "video/webm"),
        ("webm", {"live": "1"}, "video/webm"),  # As browsers record: no length and no index.
    ],
)
def test_a_clip_is_measured_and_sampled_evenly(format, options, media_type, sound):
    data = clip(6, sound=sound, format=format, options=options)
    assert examine(data) == Clip(media_type, 64, 48, pytest.approx(6, abs=0.25), sound)
    stills = [picture(frame) for frame in frames(data, 4, 32)]
    assert [still.size for still in stills] == [(32, 24)] * 4
    assert [still.getpixel((24, 18))[0] for still in stills] == pytest.approx([0, 64, 128, 191], abs=12)


@pytest.mark.parametrize(
    ("rotation", "size", "corner"), [(90, (48, 64), (3, 60)), (-90, (48, 64), (44, 3)), (180, (64, 48), (60, 44))]
)
def test_a_phone_clip_is_upright(rotation, size, corner):
    data = clip(1, rotation=rotation)
    found = examine(data)
    assert (found.width, found.height) == size
    for still in map(picture, [*frames(data, 2, 500), last_frame(data)]):
        assert still.size == size
        assert min(still.getpixel(corner)) > 220


@pytest.mark.parametrize(("format", "options"), [("mp4", None), ("mp4", FRAGMENTED), ("webm", {"live": "1"})])
def test_the_last_frame_is_the_very_last_and_full_size(format, options):
    still = picture(last_frame(clip(1.5, (640, 360), sound=True, format=format, options=options)))
    assert still.size == (640, 360)
    assert still.getpixel((500, 300))[0] == pytest.approx(255 * 14 // 15, abs=6)


def test_tags_need_not_be_utf8():
    assert examine(clip(1).replace(b"Lavf", "剪映".encode("gbk"))).width == 64


def test_a_single_frame_is_repeated():
    assert len(frames(clip(0.1), 3, 64)) == 3


@pytest.mark.parametrize(("format", "options"), [("mp4", None), ("mp4", FRAGMENTED), ("webm", None)])
@pytest.mark.parametrize("share", [0.02, 0.7])
def test_a_clip_cut_short_is_refused(format, options, share):
    data = clip(6, format=format, options=options)
    with pytest.raises(Problem, match="cut short"):
        examine(data[: int(len(data) * share)])


@pytest.mark.parametrize("data", [b"", b"The wide shot", b"#EXTM3U\n#EXTINF:1,\na.ts\n", b"ffconcat version 1.0\n"])
def test_other_files_are_not_opened(data):
    assert examine(data) is None
    with pytest.raises(Problem, match="not a video"):
        frames(data, 1, 64)


def test_a_contact_sheet_is_in_reading_order():
    sheet = picture(contact_sheet(frames(clip(5), 5, 64)))
    centres = [(sheet.width * x // 6, sheet.height * y // 4) for y in (1, 3) for x in (1, 3, 5)]
    assert [sheet.getpixel(centre)[0] for centre in centres] == pytest.approx([0, 51, 102, 153, 204, 255], abs=12)
