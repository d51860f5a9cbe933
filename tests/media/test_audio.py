from io import BytesIO

import pytest
from PIL import Image

from greenlight.assets.intake import suffix_for
from greenlight.core.errors import Problem, TooLarge
from greenlight.media import audio
from tests.support.files import clip, sound


@pytest.mark.parametrize("format", ["wav", "mp3", "m4a", "aac", "flac", "ogg", "webm"])
def test_each_format_is_known_by_its_content(format):
    found = audio.examine(sound(2, format))
    assert suffix_for(found.media_type) == format
    assert found.seconds == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize("format", ["mp3", "m4a", "flac"])
def test_cover_art_does_not_make_a_video(format):
    assert suffix_for(audio.examine(sound(1, format, cover=True)).media_type) == format


@pytest.mark.parametrize("length", [b"\xff\xff\xff\xff", b"\xff\xff\xff\x7f", bytes(4)])
def test_a_streamed_wav_is_as_long_as_what_it_holds(length):
    data = bytearray(sound(1.5))
    data[4:8] = data[data.index(b"data") + 4 : data.index(b"data") + 8] = length
    assert audio.examine(bytes(data)).seconds == 1.5


def test_joined_mp3s_are_heard_to_the_end():
    assert audio.examine(sound(1, "mp3") + sound(2, "mp3")).seconds == pytest.approx(3, abs=0.2)


@pytest.mark.parametrize("data", [clip(1, sound=True), "ID3 tags 旁白".encode("utf-16"), b"ID3 tags", b"OggS"])
def test_video_and_text_are_not_sound(data):
    assert audio.examine(data) is None


@pytest.mark.parametrize("data", [sound(3, "m4a")[:2000], sound(3, "flac")[:-9000], sound(1)[:60]], ids=len)
def test_a_sound_that_is_cut_short_is_refused(data):
    with pytest.raises(Problem, match="cut short"):
        audio.examine(data)


@pytest.mark.parametrize("format", ["wav", "m4a"])
def test_a_sound_past_the_limit_is_refused(monkeypatch, format):
    monkeypatch.setattr(audio, "MAX_HOURS", 1 / 3600)
    with pytest.raises(TooLarge, match="longer than"):
        audio.examine(sound(2, format))


def test_the_waveform_is_tall_where_the_sound_is_loud():
    data = sound(2)
    waveform = Image.open(BytesIO(audio.examine(data[:-48000] + bytes(48000)).waveform))
    assert [len(waveform.crop((left, 80, left + 400, 120)).getcolors()) for left in (50, 570)] == [2, 1]
