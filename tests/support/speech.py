"""A stand-in for a speech service."""

import json

from tests.support import files
from tests.support.standin import StandIn
from tests.support.studio import tariff

READER = {
    "name": "reader",
    "kind": "audio",
    "provider": "openai-speech",
    "voices": ["ash", "sage"],
    "tariff": tariff("USD", result=0.01),
}


class Speaker(StandIn):
    def parse(self, exchange):
        return json.loads(exchange.body)

    def unscripted(self, exchange):
        exchange.send(200, files.sound(20, "mp3"), "audio/mpeg")
