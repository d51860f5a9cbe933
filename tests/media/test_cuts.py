import gc
import math
from array import array
from fractions import Fraction
from io import BytesIO
from itertools import accumulate, pairwise

import av
import pytest
from PIL import Image, ImageChops

from greenlight.core.errors import Problem, TooLarge
from greenlight.media.cuts.captions import cues, seconds_to_say, srt
from greenlight.media.cuts.lettering import caption
from greenlight.media.cuts.render import check, render
from greenlight.media.cuts.timeline import Part, Timeline
from tests.support.files import clip, sound

ORANGE = (230, 120, 30)
WIDE = (160, 90)


def cut(parts, sources=(), size=WIDE, **rest):
    return render(Timeline(parts=parts, **rest), size, sources, lambda share: None)


def still(colour, size=(32, 18), format="PNG"):
    output = BytesIO()
    Image.new("RGBA" if len(colour) == 4 else "RGB", size, colour).save(output, format)
    return output.getvalue()


def tone(seconds, pitch, level=0.3, rate=16000, sounding=(0, math.inf)):
    times = (index / rate for index in range(round(seconds * rate)))
    wave = array("f", (level * math.sin(math.tau * pitch * t) * (sounding[0] <= t < sounding[1]) for t in times))
    frame = av.AudioFrame("flt", "mono", len(wave), align=1)
    frame.planes[0].update(wave.tobytes())
    frame.sample_rate, frame.pts, frame.time_base = rate, 0, Fraction(1, rate)
    return frame


def recording(frame, format="wav", codec="pcm_s16le"):
    output = BytesIO()
    with av.open(output, "w", format) as container:
        stream = container.add_stream(codec, frame.sample_rate, layout="mono")
        container.mux(stream.encode(frame) + stream.encode())
    return output.getvalue()


def film(shots, heard=None, *, rate=25, codec="libx264", layout="mono", colour=("yuv420p", 6, 1), **settings):
    """`shots` gives the colour that appears at each time. `colour` is pixel format, matrix and range."""
    output, format = BytesIO(), "webm" if "vpx" in codec else "mp4"
    with av.open(output, "w", format) as container:
        quiet = {"x265-params": "log-level=none:bframes=0"} if codec == "libx265" else {}
        video = container.add_stream(codec, rate, quiet, width=64, height=48, time_base=Fraction(1, 3000))
        context = video.codec_context
        context.pix_fmt, context.colorspace, context.color_range = colour
        for name, value in settings.items():
            setattr(context, name, value)
        if heard:
            audio = container.add_stream("libopus" if format == "webm" else "aac", heard.sample_rate, layout=layout)
            container.mux(audio.encode(heard) + audio.encode())
        for time, shade in shots.items():
            frame = av.VideoFrame.from_image(Image.new("RGB", (64, 48), shade))
            frame = frame.reformat(
                format=colour[0], dst_colorspace={6: 5}.get(colour[1], colour[1]), dst_color_range=colour[2]
            )
            frame.pts, frame.time_base = round(time * 3000), Fraction(1, 3000)
            container.mux(video.encode(frame))
        container.mux(video.encode())
    return output.getvalue()


def seen(data):
    with av.open(BytesIO(data)) as container:
        return {frame.time: frame.to_image() for frame in container.decode(video=0)}


def middle(image):
    return image.getpixel((image.width // 2, image.height // 2))


def box(image, above=40):
    return image.convert("L").point(lambda value: 255 * (value > above)).getbbox()


def heard(data):
    """The left channel, at 48 kHz."""
    samples = array("f")
    with av.open(BytesIO(data)) as container:
        for frame in container.decode(audio=0):
            assert round(frame.time * 48000) == len(samples)
            samples.frombytes(bytes(frame.planes[0])[: frame.samples * 4])
    return samples


def level(samples, pitch, at):
    window = samples[round(at * 48000) :][:2400]
    turn = math.tau * pitch / 48000
    return abs(sum(s * complex(math.cos(turn * i), math.sin(turn * i)) for i, s in enumerate(window))) / 1200


def test_flashes_and_beeps_stay_together_over_many_uneven_parts():
    def flash(rate, sample_rate, *, start=0.0, late=0.0, **rest):
        beep = tone(1, 1000, rate=sample_rate, sounding=(0.2 - late, 0.3 - late))
        beep.pts = round((start + late) * sample_rate)
        shots = {start + n / rate: "white" if 0.2 <= n / rate < 0.3 else "black" for n in range(rate)}
        return film(shots, beep, rate=rate, **rest)

    sources = [
        flash(25, 44100),
        flash(30, 8000, layout="stereo", start=1.5),
        flash(60, 48000, layout="5.1", late=0.1),
        flash(25, 48000, codec="libvpx-vp9", start=0.4, late=-0.2),
    ]
    parts = [Part(seconds=0.457 + index % 3 * 0.04, picture=index % 4) for index in range(40)]
    made = cut(parts, sources)
    lit = {time: middle(image)[0] > 128 for time, image in seen(made).items()}
    flashes = [time for before, time in pairwise(lit) if lit[time] and not lit[before]]
    loud = [index / 48000 for index, sample in enumerate(heard(made)) if abs(sample) > 0.1]
    beeps = [time for before, time in pairwise([-1, *loud]) if time - before > 0.1]
    assert beeps == pytest.approx(flashes, abs=0.005)
    starts = accumulate((part.seconds for part in parts[:-1]), initial=0)
    assert flashes == pytest.approx([start + 0.2 for start in starts], abs=0.021)


def test_the_file_is_one_that_browsers_stream():
    made = cut([Part(seconds=1.5, slate="开场")], size=(161, 91))
    assert made.index(b"moov") < made.index(b"mdat")
    with av.open(BytesIO(made)) as container:
        video, audio = (stream.codec_context for stream in container.streams)
        assert (video.name, video.pix_fmt, video.width, video.height, audio.name) == ("h264", "yuv420p", 160, 90, "aac")
        assert (video.colorspace, video.color_primaries, video.color_trc, video.color_range) == (1, 1, 1, 1)
        assert [float(each.duration * each.time_base) for each in container.streams] == [1.5, 1.5]
    assert list(seen(made)) == pytest.approx([index / 24 for index in range(36)])


def test_chromium_plays_and_seeks(browser, tmp_path):
    parts = [Part(seconds=2.5, picture=0, speech=[2]), Part(seconds=2.5, picture=1, captions=["你好"])]
    (tmp_path / "cut.mp4").write_bytes(cut(parts, [clip(2, sound=True), still(ORANGE), sound(1)]))
    with browser.new_page() as page:
        page.set_content("<input type=file>")
        page.set_input_files("input", tmp_path / "cut.mp4")
        seconds, colour = page.evaluate("""async () => {
            const video = Object.assign(document.createElement("video"), { muted: true });
            video.src = URL.createObjectURL(document.querySelector("input").files[0]);
            await video.play();
            video.currentTime = 4;
            await new Promise((seeked) => { video.onseeked = seeked; });
            const pen = new OffscreenCanvas(160, 90).getContext("2d");
            pen.drawImage(video, 0, 0);
            return [video.duration, [...pen.getImageData(80, 20, 1, 1).data].slice(0, 3)];
        }""")
    assert seconds == pytest.approx(5, abs=0.01)
    assert colour == pytest.approx(ORANGE, abs=5)


@pytest.mark.parametrize(
    "make",
    [
        lambda: film({0: ORANGE}),
        lambda: film({0: ORANGE}, colour=("yuv444p", 1, 2)),
        lambda: film({0: ORANGE}, codec="libx265", colour=("yuv420p10le", 1, 1)),
        lambda: film({0: ORANGE}, codec="libvpx-vp9", colour=("yuv420p", 6, 2)),
        lambda: still(ORANGE, format="JPEG"),
        lambda: still(ORANGE, (33, 77), "WEBP"),
    ],
)
def test_colours_are_kept(make):
    for image in seen(cut([Part(seconds=0.1, picture=0, captions=["."])], [make()])).values():
        assert middle(image) == pytest.approx(ORANGE, abs=5)


def test_hdr_is_not_washed_out():
    hdr = film({0: (170, 120, 90)}, codec="libx265", colour=("yuv420p10le", 1, 1), color_primaries=9, color_trc=18)
    made = cut([Part(seconds=0.1, picture=0)], [hdr])
    red, _, blue = middle(seen(made)[0])
    assert red - blue > 88  # As stored, they are 80 apart.


def test_a_transparent_still_lies_on_white():
    assert middle(seen(cut([Part(seconds=0.1, picture=0)], [still((0, 0, 0, 0))]))[0]) == pytest.approx(
        [255] * 3, abs=3
    )


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda: film({0: "white"}), (20, 0, 140, 90)),
        (lambda: film({0: "white"}, sample_aspect_ratio=Fraction(2)), (0, 14, 160, 74)),
        (lambda: still((255, 255, 255), (10, 30)), (65, 0, 95, 90)),
    ],
)
def test_a_picture_is_fitted_inside_and_never_stretched(make, expected):
    assert box(seen(cut([Part(seconds=0.1, picture=0)], [make()]))[0]) == expected


@pytest.mark.parametrize(
    ("rotation", "square"), [(90, (46, 68, 63, 90)), (-90, (97, 0, 114, 22)), (180, (110, 68, 140, 90))]
)
def test_a_phone_clip_is_upright(rotation, square):
    made = cut([Part(seconds=0.1, picture=0)], [clip(1, rotation=rotation)])
    assert box(seen(made)[0], above=200) == pytest.approx(square, abs=1)
    with av.open(BytesIO(made)) as container:
        assert next(container.decode(video=0)).rotation == 0


def test_a_clip_keeps_its_uneven_pace_and_is_trimmed_or_held():
    uneven = film({0: "red", 0.1: "lime", 0.7: "blue"})
    frames = seen(cut([Part(seconds=0.5, picture=0), Part(seconds=1.5, picture=0)], [uneven]))
    shown = {time: max(range(3), key=middle(image).__getitem__) for time, image in frames.items()}
    changes = [time for before, time in pairwise(shown) if shown[time] != shown[before]]
    assert changes == pytest.approx([0.1, 0.5, 0.6, 1.2], abs=0.045)
    assert (shown[max(shown)], max(shown)) == (2, pytest.approx(2, abs=0.05))


@pytest.mark.parametrize(("own", "rate"), [(24, 24), (50, 25), (60, 30)])
def test_the_frame_rate_follows_most_of_the_footage(own, rate):
    sources = [film({n / each: "red" for n in range(each)}, rate=each) for each in (25, own)]
    assert len(seen(cut([Part(seconds=1, picture=0), Part(seconds=2, picture=1)], sources))) == 3 * rate


def test_speech_plays_in_turn_and_lowers_the_rest():
    sources = [
        film({0: "red"}, tone(3, 400, 0.2)),
        recording(tone(9, 700, 0.2), "mp3", "libmp3lame"),
        recording(tone(0.5, 1000, rate=22050)),
        recording(tone(0.5, 1400)),
    ]
    samples = heard(cut([Part(seconds=1, picture=0), Part(seconds=3, picture=0, speech=[2, 3])], sources, beds=[1]))
    levels = {at: [level(samples, pitch, at) for pitch in (400, 700, 1000, 1400)] for at in (0.5, 1.3, 1.8, 2.7, 3.9)}
    assert levels[0.5] == pytest.approx([0.2, 0.2, 0, 0], abs=0.02)
    assert levels[1.3] == pytest.approx([0.05, 0.05, 0.3, 0], abs=0.02)
    assert levels[1.8] == pytest.approx([0.05, 0.05, 0, 0.3], abs=0.02)
    assert levels[2.7] == pytest.approx([0.2, 0.2, 0, 0], abs=0.02)
    assert levels[3.9] == pytest.approx([0.2, 0.015, 0, 0], abs=0.02)


def test_long_speech_runs_on_until_the_next():
    parts = [Part(seconds=0.5, speech=[0]), Part(seconds=0.5), Part(seconds=0.5, speech=[1])]
    samples = heard(cut(parts, [recording(tone(2, 400)), recording(tone(2, 1000))]))
    found = [level(samples, pitch, at) for at in (0.8, 1.1) for pitch in (400, 1000)]
    assert found == pytest.approx([0.3, 0, 0, 0.3], abs=0.02)


def test_a_recording_may_change_its_sample_rate_midway():
    joined = b"".join(
        recording(tone(1, pitch, rate=rate), "adts", "aac") for pitch, rate in [(400, 16000), (400, 32000)]
    )
    assert level(heard(cut([Part(seconds=2, speech=[0])], [joined])), 400, 1.6) == pytest.approx(0.3, abs=0.03)


def test_loud_sounds_together_do_not_clip():
    loud = [recording(tone(2, pitch, 0.99)) for pitch in (300, 500, 800)]
    samples = heard(cut([Part(seconds=1), Part(seconds=1, speech=[0])], loud, beds=[1, 2]))
    assert 0.7 < max(map(abs, samples)) < 1


@pytest.mark.parametrize("size", [(640, 360), (360, 640)])
@pytest.mark.parametrize("shade", [0, 255])
@pytest.mark.parametrize("line", ["我在这里等了你整整三年，你却连一封信都没有写给我。", "W" * 60])
def test_a_caption_shows_on_any_picture_inside_the_margins(size, shade, line):
    parts = [Part(seconds=0.05, picture=0, captions=captions) for captions in ([], [line])]
    plain, captioned = seen(cut(parts, [still((shade,) * 3, size)], size)).values()
    left, top, right, bottom = box(ImageChops.difference(plain, captioned), above=150)
    assert left > size[0] * 0.05 and right < size[0] * 0.95 and right - left > size[0] * 0.3
    assert top > size[1] * 0.7 and bottom < size[1] * 0.95


@pytest.mark.parametrize("burn", [True, False])
def test_captions_are_burnt_in_at_their_times_if_asked(burn):
    parts = [Part(seconds=0.5, picture=0, captions=captions) for captions in ([], ["你好"], [])]
    frames = seen(cut(parts, [still((0, 0, 0))], (320, 180), burn_captions=burn))
    assert [round(time * 24) for time, image in frames.items() if box(image)] == (list(range(12, 24)) if burn else [])


def test_a_long_slate_stays_on_its_card():
    left, top, right, bottom = box(seen(cut([Part(seconds=0.05, slate="雨夜的天台。" * 500)], size=(640, 360)))[0], 120)
    assert left > 32 and right < 608 and top > 36 and bottom < 290


def test_cancelling_stops_at_once_and_leaves_nothing_open():
    shares = []

    def progress(share):
        shares.append(share)
        if share > 0.001:
            raise ValueError("Cancelled")

    def alive():
        return sum(isinstance(each, av.filter.Graph | av.codec.CodecContext) for each in gc.get_objects())

    timeline = Timeline(parts=[Part(seconds=600, picture=0, speech=[1], captions=["Hi"])], beds=[1])
    sources = [clip(2, sound=True), sound(2)]
    gc.collect()
    gc.disable()
    try:
        before = alive()
        with pytest.raises(ValueError, match="Cancelled"):
            render(timeline, WIDE, sources, progress)
        assert alive() <= before + 1  # The sound encoder's own small graph
    finally:
        gc.enable()
    assert shares == sorted(shares) and shares[0] == 0 and shares[-1] < 0.002


@pytest.mark.parametrize(
    ("part", "beds", "message"),
    [
        (Part(seconds=1, picture=0), [], "Part 2: This file is not a video"),
        (Part(seconds=1, picture=1), [], "Part 2: This video is damaged"),
        (Part(seconds=1, picture=2), [], "Part 2: This PNG picture is damaged"),
        (Part(seconds=1, speech=[0]), [], "speech of part 2: This file is not a recording"),
        (Part(seconds=1), [3], "music or voice-over: This file has no sound"),
    ],
)
def test_a_bad_source_is_named(part, beds, message):
    with pytest.raises(Problem, match=message):
        cut([Part(seconds=0.1), part], [b"#EXTM3U\n", clip(1)[:200], still(ORANGE)[:50], clip(1)], beds=beds)


def test_only_what_is_drawn_needs_the_fonts():
    for part in (Part(seconds=1, captions=["好的😀"]), Part(seconds=1, slate="好的😀")):
        with pytest.raises(Problem, match="cannot draw 😀 in part 2"):
            check(Timeline(parts=[Part(seconds=1, slate="a\u200b\nb"), part]))
    check(Timeline(parts=[Part(seconds=1, picture=0, slate="😀", captions=["😀"])], burn_captions=False))


def test_letters_that_the_chinese_font_lacks_are_drawn_beside_chinese():
    check(Timeline(parts=[Part(seconds=1, captions=["Zażółć gęślą jaźń, İstanbul, Dvořák 你好"])]))
    # A letter that is lacking comes out as a box, the same for each.
    texts = ["Ż你", "ł你", "ć你", "Ż好"]
    assert len({caption(text, (640, 360)).tobytes() for text in texts}) == len(texts)
    with pytest.raises(Problem, match="cannot draw न"):
        check(Timeline(parts=[Part(seconds=1, captions=["नमस्ते"])]))


def test_limits_are_stated():
    check(Timeline(parts=[Part(seconds=1200)]))
    with pytest.raises(TooLarge, match="20 minutes"):
        check(Timeline(parts=[Part(seconds=600), Part(seconds=601)]))
    with pytest.raises(TooLarge, match="8 tracks"):
        check(Timeline(parts=[Part(seconds=1)], beds=[0] * 9))
    with pytest.raises(TooLarge, match="50,000 characters"):
        check(Timeline(parts=[Part(seconds=1, captions=["a" * 50_001])]))
    with pytest.raises(Problem, match="empty"):
        check(Timeline(parts=[]))


@pytest.mark.parametrize(
    ("line", "texts"),
    [
        (
            "我在这里等了你整整三年，你却连一封信都没有写给我。现在你回来了，又想说些什么呢？",
            ["我在这里等了你整整三年，你却连一封信都没有写给我。", "现在你回来了，又想说些什么呢？"],
        ),
        (
            "I paid Mr. Lee $1,250.50 for it, and he never even said thank you.",
            ["I paid Mr. Lee $1,250.50 for it,", "and he never even said thank you."],
        ),
        ("啊" * 40, ["啊" * 20] * 2),
    ],
)
def test_a_long_line_is_split_where_the_speaker_pauses(line, texts):
    assert [cue.text for cue in cues(Timeline(parts=[Part(seconds=9, captions=[line])]))] == texts


def test_cues_share_their_part_by_length_and_keep_pace_with_speech():
    lines = ["一二三", " ", "一二三四五六七八"]
    parts = [Part(seconds=1), Part(seconds=9, captions=lines), Part(seconds=9, captions=lines, speech=[0])]
    assert [(cue.start, cue.end) for cue in cues(Timeline(parts=parts))] == [(1, 4), (4, 10), (10, 11.2), (11.2, 15.1)]


@pytest.mark.parametrize(
    "quantity", ["15 March", "March 15, 2027", "Sept. 3", "15th of May", "250 ml", "ten days", "3月15日", "45 分钟"]
)
def test_a_number_stays_with_its_unit_or_month_wherever_it_falls(quantity):
    word = "go " if quantity.isascii() else "走"
    for before in range(30):
        line = f"{word * before}{quantity} {word * (30 - before)}"
        assert any(quantity in cue.text for cue in cues(Timeline(parts=[Part(seconds=9, captions=[line])]))), line


@pytest.mark.parametrize(
    ("lengths", "times"), [([1.5], [(0, 0.5), (0.5, 3)]), ([6], [(0, 2), (2, 7.5)]), ([4, 1], [(0, 4), (4, 6.5)])]
)
def test_cues_are_timed_over_the_real_length_of_the_speech(lengths, times):
    part = Part(seconds=9, captions=["一二三", "一二三四五六七八"], speech=[0] * len(lengths), speech_seconds=lengths)
    assert [(cue.start, cue.end) for cue in cues(Timeline(parts=[part]))] == times


def test_srt_holds_any_text_as_text():
    nasty = "a\n\n2\r\n0:1 --> 0:2 <b>{\\an8}\x00"
    written = srt(
        Timeline(parts=[Part(seconds=61.5), Part(seconds=2, captions=[nasty]), Part(seconds=1, captions=["好"])])
    )
    assert written == (
        "1\n00:01:01,500 --> 00:01:03,500\na 2 0:1 --＞ 0:2 ＜b＞｛＼an8｝\n\n2\n00:01:03,500 --> 00:01:04,500\n好\n\n"
    )


@pytest.mark.parametrize(
    ("text", "syllables"),
    [
        ("你终于来了。", 5),
        ("你好，小雨。走吧！", 6 + 1 + 2),
        ("She walked home and made a little table", 10),
        ("这台 phone 卖 25 元", 8),
        ("……", 0),
    ],
)
def test_speaking_time_follows_syllables_and_pauses(text, syllables):
    assert seconds_to_say(text) == pytest.approx(syllables * 0.24)
