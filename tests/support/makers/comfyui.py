"""ComfyUI behind a proxy that asks for a key, and two workflows as it exports them."""

import re
import uuid
from typing import ClassVar, Literal

from tests.support.makers.maker import Fields, Maker, route


def _graph(*nodes):
    return {str(at): {"class_type": kind, "inputs": inputs} for at, (kind, inputs) in enumerate(nodes, 1)}


_START = (
    ("CheckpointLoaderSimple", {"ckpt_name": "model.safetensors"}),
    ("CLIPTextEncode", {"text": "blurry, and a great many other faults", "clip": ["1", 1]}),
    ("CLIPTextEncode", {"text": "a bottle", "clip": ["1", 1]}),
)
PICTURE_WORKFLOW = _graph(
    *_START,
    ("EmptyLatentImage", {"width": 1024, "height": 1024, "batch_size": 1}),
    ("KSampler", {"seed": 7, "cfg": 6.5, "negative": ["2", 0], "positive": ["3", 0], "latent_image": ["4", 0]}),
    ("VAEDecode", {"samples": ["5", 0], "vae": ["1", 2]}),
    ("SaveImage", {"filename_prefix": "ComfyUI", "images": ["6", 0]}),
)
VIDEO_WORKFLOW = _graph(
    *_START,
    ("LoadImage", {"image": "end.png"}),
    ("LoadImage", {"image": "start.png"}),
    ("PrimitiveInt", {"value": 81}),
    (
        "WanFirstLastFrameToVideo",
        {"width": 832, "height": 480, "length": ["6", 0], "negative": ["2", 0], "positive": ["3", 0]}
        | {"end_image": ["4", 0], "start_image": ["5", 0]},
    ),
    ("KSamplerAdvanced", {"noise_seed": 7, "positive": ["7", 0], "negative": ["7", 1], "latent_image": ["7", 2]}),
    ("VAEDecode", {"samples": ["8", 0], "vae": ["1", 2]}),
    ("CreateVideo", {"fps": 16, "images": ["9", 0]}),
    ("SaveVideo", {"filename_prefix": "video/ComfyUI", "video": ["10", 0]}),
)


class Prompt(Fields):
    prompt: dict[str, dict[Literal["class_type", "inputs", "_meta"], str | dict]]
    prompt_id: str


class Upload(Fields):
    image: list[bytes]


class Deletion(Fields):
    delete: list[str]


class Interruption(Fields):
    prompt_id: str


class View(Fields):
    filename: str
    subfolder: str
    type: Literal["output"]


class ComfyUI(Maker):
    root = ""
    errors: ClassVar = {
        "wrong_key": (401, {}),
        "busy": (429, {}),
        "invalid": (
            400,
            {
                "error": {"type": "prompt_outputs_failed_validation", "message": "Prompt outputs failed validation"},
                "node_errors": {"1": {"errors": [{"details": "ckpt_name: 'model.safetensors' not in []"}]}},
            },
        ),
    }

    def reset(self):
        super().reset()
        self.uploads = {}

    @route("GET", "/system_stats")
    def stats(self, *_):
        return 200, {"system": {}, "devices": []}

    @route("POST", "/upload/image", Upload)
    def upload(self, exchange, fields):
        name = re.search(rb'filename="(.+?)"', exchange.body)[1].decode()
        self.uploads[name] = fields["image"][0]
        return 200, {"name": name, "subfolder": "", "type": "input"}

    @route("POST", "/prompt", Prompt, paid=True)
    def start(self, exchange, fields):
        assert fields["prompt_id"] == str(uuid.UUID(fields["prompt_id"]))
        for node in fields["prompt"].values():
            assert node["class_type"] != "LoadImage" or node["inputs"]["image"] in self.uploads
        self.tasks[fields["prompt_id"]] = {"request": fields, "fate": exchange.fate}
        return 200, {"prompt_id": fields["prompt_id"], "number": 1, "node_errors": {}}

    @route("GET", "/queue")
    def queue(self, *_):
        def entries(fate):
            return [[1, name, {}, {}, []] for name, task in list(self.tasks.items()) if task["fate"] == fate]

        return 200, {"queue_running": entries("running"), "queue_pending": entries("waiting")}

    @route("POST", "/queue", Deletion)
    def delete(self, _exchange, fields):
        if self.tasks[fields["delete"][0]]["fate"] == "waiting":
            del self.tasks[fields["delete"][0]]
        return 200, b""

    @route("POST", "/interrupt", Interruption)
    def interrupt(self, _exchange, fields):
        self.tasks[fields["prompt_id"]]["fate"] = "cancelled"
        return 200, b""

    @route("GET", r"/history/([\w-]+)")
    def history(self, _exchange, _fields, task_id):
        request, fate = self.tasks.get(task_id, {"request": None, "fate": "waiting"}).values()
        if fate in ("waiting", "running"):
            return 200, {}
        ending = {
            "failed": ["execution_error", {"node_type": "KSampler", "exception_message": "The upstream gave up."}],
            "cancelled": ["execution_interrupted", {"node_type": "KSampler"}],
        }.get(fate)
        status = {"status_str": "error" if ending else "success", "messages": [ending or ["execution_success", {}]]}
        name = "a b&c.mp4" if "SaveVideo" in str(request) else "a b&c.png"
        saved = {"images": [{"filename": name, "subfolder": "", "type": "output"}], "animated": [True]}
        preview = {"images": [{"filename": "preview.png", "subfolder": "", "type": "temp"}]}
        outputs = {} if ending or fate == "hollow" else {"7": saved, "8": preview}
        return 200, {task_id: {"outputs": outputs, "status": status}}

    @route("GET", "/view", View)
    def view(self, exchange, fields):
        return self.file(exchange, {"a b&c.mp4": "video", "a b&c.png": "image"}[fields["filename"]])
