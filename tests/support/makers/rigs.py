"""One model of every provider, connected to its maker's stand-in."""

import json
from dataclasses import dataclass, field

from tests.support import images
from tests.support.makers import comfyui
from tests.support.makers.ark import Ark
from tests.support.makers.dashscope import DashScope
from tests.support.makers.gemini import Gemini
from tests.support.makers.maker import KEY
from tests.support.makers.openai import OpenAI
from tests.support.studio import tariff, until

MAKERS = {
    "openai": OpenAI,
    "compatible": OpenAI,
    "ark": Ark,
    "dashscope": DashScope,
    "gemini": Gemini,
    "comfyui": comfyui.ComfyUI,
}
PROMPT = "A cup 杯子"
FRAMES = ("first_frame", "last_frame")


@dataclass
class Case:
    service: str
    # A listed model's name, a ComfyUI workflow, or nothing for one that the user adds.
    model: str | dict | None
    # In millionths, worked out from the listed rates and the stand-in's usage.
    charge: int
    needs: tuple = ()
    changes: dict = field(default_factory=dict)


CASES = {
    "openai-images": Case("openai", "gpt-image-2.6-flare", images.CHARGE_MICROS),
    "openai-videos": Case("compatible", None, 400_000, changes={"tariff": tariff("CNY", second="0.1")}),
    "new-api-videos": Case("compatible", None, 500_000, changes={"tariff": tariff("CNY", result="0.5")}),
    "openai-speech": Case("compatible", None, 8000, changes={"tariff": tariff("CNY", character=1000)}),
    "seedream": Case("ark", "doubao-seedream-5-5-261028", 130_000),
    "seedance": Case("ark", "doubao-seedance-2-5-260628", 7_000_000),
    "dashscope-images": Case("dashscope", "qwen-image-3.0", 180_000),
    "dashscope-images at once": Case("dashscope", "qwen-image-3.0-pro", 250_000, (), {"options": {"as_task": False}}),
    "wan": Case("dashscope", "wan3.0-video", 3_000_000),
    "dashscope-speech": Case("dashscope", "qwen-audio-3.1-tts-plus", 600),
    "gemini-images": Case("gemini", "gemini-nano-banana-2.1", 34_000 + 150 + 1500),
    "gemini-video": Case("gemini", "gemini-omni-1.2-flash", 360_000),
    "gemini-speech": Case("gemini", "gemini-3.8-flash-tts", 270_000),
    "comfyui": Case("comfyui", comfyui.PICTURE_WORKFLOW, 0),
    "comfyui video": Case("comfyui", comfyui.VIDEO_WORKFLOW, 0, FRAMES),
}


class Rig:
    def __init__(self, studio, name, maker):
        self.studio, self.name, self.maker, self.case = studio, name, maker, CASES[name]
        self.provider, self.connection = name.split()[0], name.replace(" ", "-")
        self.model = self._model() | self.case.changes
        self.kind, self.charge = self.model["kind"], self.case.charge
        self.connect()

    def _model(self):
        if isinstance(self.case.model, dict):
            file = f"{self.name}.json", json.dumps(self.case.model).encode()
            return self.studio.ok("POST", "/connections/workflow", files={"file": file})["model"]
        services = self.studio.ok("GET", "/connections")["services"]
        service = next(each for each in services if each["name"] == self.case.service)
        if self.case.model:
            return next(each for each in service["models"] if each["name"] == self.case.model)
        usual = next(each["usual"] for each in service["templates"] if each["provider"] == self.provider)
        return usual | {"name": self.name, "provider": self.provider}

    def connect(self, key=KEY):
        form = {"service": self.case.service, "base_url": self.maker.url, "key": key, "models": [self.model]}
        self.studio.ok("PUT", f"/connections/{self.connection}", form)

    def node(self, roles=None, photo=None, **specs):
        roles = self.case.needs if roles is None else roles
        photos = [self.studio.upload(photo or images.picture(seed=at)) for at, _ in enumerate(roles)]
        inputs = [
            {"node_id": self.canvas.create("image", each), "role": role}
            for each, role in zip(photos, roles, strict=True)
        ]
        recipe = {"prompt": PROMPT, "model": self.model["name"]} | specs
        return self.canvas.create(self.kind, recipe=recipe, inputs=inputs)

    def start(self, *fates, **more):
        self.maker.fates = list(fates)
        self.canvas.generate(node := self.node(**more))
        return node

    def make(self, *fates, **more):
        return self.canvas.ended(self.start(*fates, **more))

    def job_when(self, node, condition):
        return until(lambda: condition(job := self.canvas.node(node)["job"]) and job)

    def control(self, job, name):
        self.studio.ok("POST", f"/jobs/{job['id']}/{name}")
