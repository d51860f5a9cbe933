from playwright.sync_api import expect

from tests.page.screen import deliver
from tests.support import files
from tests.support.speech import READER, Speaker


def is_heard(screen, name):
    player = screen.node(name).locator("video")
    heard = "(player) => !player.paused && !player.muted && player.webkitAudioDecodedByteCount > 0"
    screen.page.wait_for_function(heard, arg=player.element_handle())
    return player


def test_sounds_and_clips_play_one_at_a_time_and_are_scrubbed(screen, canvas):
    screen.open(canvas)
    dropped = {"tune.wav": files.sound(30), "rain.mp4": files.clip(8, sound=True)}
    deliver("drop", screen.find("region", "Canvas"), dropped)
    screen.button("Play tune.wav").click()
    tune = is_heard(screen, "tune.wav")
    screen.page.keyboard.press("Space")
    expect(tune).to_have_js_property("paused", True)
    screen.page.keyboard.press("Space")
    expect(tune).to_have_js_property("paused", False)

    screen.button("Play rain.mp4").click()
    rain = is_heard(screen, "rain.mp4")
    expect(screen.button("Play tune.wav")).to_be_visible()
    expect(tune).to_have_js_property("paused", True)
    screen.page.keyboard.press("Space")
    before = rain.evaluate("(player) => player.currentTime")
    screen.page.keyboard.press("ArrowRight")
    assert rain.evaluate("(player) => player.currentTime") > before


def test_speech_is_written_quoted_without_a_size_and_played(screen, studio, canvas):
    with Speaker() as speaker:
        studio.connect("compatible", speaker.url, "", READER)
        screen.open(canvas)
        screen.button("Sound").click()
        screen.find("textbox", "Words to speak").fill("Fresh every morning")
        screen.find("combobox", "Voice").select_option("sage")
        expect(screen.text("reader · sage")).to_be_visible()
        expect(screen.page.get_by_role("combobox")).to_have_count(2)
        screen.button("Generate · $0.01").click()
        screen.button("Play #1").click()
        is_heard(screen, "#1")
        assert [(each["input"], each["voice"]) for each in speaker.requests] == [("Fresh every morning", "sage")]
