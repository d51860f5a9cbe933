from playwright.sync_api import expect

from tests.page.screen import deliver
from tests.support import files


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
