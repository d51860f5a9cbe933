"""The manifest in short, for whoever opens the zip."""

from greenlight.core.money import Money
from greenlight.core.wording import Language, Words
from greenlight.handover.manifest import Listed, Manifest

TITLE = Words(en="Summary", zh="交付说明")
COSTS = {
    "files": Words(en="These files: {}", zh="本次交付的文件：{}"),
    "takes_not_chosen": Words(en="Their takes that were not chosen: {}", zh="未选用的版本：{}"),
    "rest_of_canvas": Words(en="The rest of the canvas: {}", zh="画布上的其他内容：{}"),
    "chat": Words(en="Chat: {}", zh="对话：{}"),
    "total": Words(en="Total: {}", zh="合计：{}"),
}
HEADINGS = [Words(en="Files", zh="文件"), Words(en="Not made yet", zh="尚未生成"), Words(en="Cost", zh="费用")]
GENERATED = Words(en="AI-generated", zh="AI 生成")
STALE = Words(en="out of date: its settings or an input have changed", zh="已过时：生成设置或输入已有改动")
MORE = Words(
    en="manifest.json has each file's hash, prompt, model, references and approval.",
    zh="每个文件的哈希值、提示词、模型、参考图和批准记录见 manifest.json。",
)


def text(manifest: Manifest, language: Language) -> bytes:
    costs = [(words, getattr(manifest.costs, name)) for name, words in COSTS.items()]
    sections = [
        [_file(each, language) for each in manifest.files],
        [f"{each.shot:02} {each.title}" if each.shot else each.title for each in manifest.not_made],
        [words.say(language).format(_sum(amounts)) for words, amounts in costs if amounts or words is COSTS["total"]],
    ]
    lines = [manifest.canvas, f"{manifest.created_at:%Y-%m-%d %H:%M} UTC"]
    for heading, section in zip(HEADINGS, sections, strict=True):
        lines += ["", heading.say(language), *(f"  {' '.join(line.split())}" for line in section)] if section else []
    # Both the mark and the line ends are for Windows.
    return "\r\n".join([*lines, "", MORE.say(language), ""]).lstrip().encode("utf-8-sig")


def _file(file: Listed, language: Language) -> str:
    marks = [words.say(language) for words, holds in ((GENERATED, file.ai_generated), (STALE, file.stale)) if holds]
    return " | ".join([file.path, *marks, *([file.charged.text] if file.charged else []), *file.findings])


def _sum(amounts: list[Money]) -> str:
    return " + ".join(each.text for each in amounts) or "0"
