"""Reading on demand, a page at a time."""

from pydantic import Field

from greenlight.agent import gist, outline
from greenlight.agent.guides import library
from greenlight.agent.guides.folders import MAIN
from greenlight.agent.tools.interface import Arguments, Result, Scene, Tool
from greenlight.assets.intake import Asset
from greenlight.canvas import sheets
from greenlight.core.errors import Problem
from greenlight.core.wording import Line, Words
from greenlight.creation import conversations, drafts, long_shots

PAGE_CHARACTERS = 10_000


class Read(Arguments):
    """Read a guide (director, or name/references/x.md), a node in full (n12), an attachment (a1), a script with numbered lines (a1/script), or one of the lists canvas, history and guides."""  # noqa: E501

    id: Line
    page: int = Field(1, ge=1)
    find: Line = Field("", description="Only the lines that contain this")


def read(scene: Scene, wanted: Read) -> Result:
    db, task = scene.db, scene.task
    name, _, path = wanted.id.partition("/")
    if wanted.id == "canvas":
        return Result(_page("\n".join(map(outline.line, sheets.on_canvas(db, task.canvas_id))), wanted)[0])
    if wanted.id == "history":
        messages = conversations.history(db, task.conversation_id, "said", "replied", "report")
        return Result(_page("\n".join(filter(None, map(gist.line, messages))), wanted)[0])
    if wanted.id == "guides":
        return Result(_page("\n".join(f"{each.name}: {each.when_to_read}" for each in library.listed(db)), wanted)[0])
    if path == "script":
        return _script(scene, name, wanted)
    if drafts.is_attachment(wanted.id):
        return _attachment(scene, wanted)
    if guide := library.find(db, name):
        if (path or MAIN) not in guide.files:
            raise Problem(f"{name} has no file {path}. It has: {', '.join(guide.files)}.")
        text, _ = _page(guide.files[path or MAIN], wanted)
        shown = Words(en=f"Read the guide “{guide.title.en}”", zh=f"参考了“{guide.title.zh}”")
        return Result(text, keeps=_label(wanted), shown=shown if not path and wanted.page == 1 else None)
    node = drafts.node_named(db, task, wanted.id)
    text, _ = _page(outline.in_full(node), wanted)
    return _with_picture(scene, text, node.short_id, node.take.asset) if node.take else Result(text)


def _attachment(scene: Scene, wanted: Read) -> Result:
    asset = scene.db.require(Asset, drafts.attachment_named(scene.db, scene.task, wanted.id).asset_id)
    if asset.kind != "text":
        return _with_picture(scene, asset.measures, wanted.id, asset)
    text, pages = _page(asset.text(), wanted)
    part = (f", part {wanted.page} of {pages}", f"（第 {wanted.page}/{pages} 部分）") if pages > 1 else ("", "")
    shown = Words(en=f"Read {asset.name}{part[0]}", zh=f"读了 {asset.name}{part[1]}")
    return Result(text, keeps=_label(wanted), shown=None if wanted.find else shown)


def _script(scene: Scene, name: str, wanted: Read) -> Result:
    lines = drafts.script_named(scene.db, scene.task, name)[1]
    text, _ = _page("\n".join(f"{each.number} {each.kind}: {each}" for each in lines), wanted)
    longest = long_shots.longest_clip(scene.db)
    if longest and (over := [str(each.number) for each in lines if (each.seconds or 0) > longest]):
        text += (
            f"\nBeyond the longest clip ({longest} s): line {', '.join(over)}. "
            f"Ask, with the key {long_shots.LONG_SHOTS}. If it is split, each part is a shot with the next number."
        )
    shown = Words(en="Read the script", zh="读了剧本") if wanted.page == 1 and not wanted.find else None
    return Result(text, keeps=_label(wanted), shown=shown)


def _with_picture(scene: Scene, text: str, name: str, asset: Asset) -> Result:
    if asset.kind == "audio":
        return Result(f"{text}\nYou cannot hear it.")
    return Result(text, pictures={name: asset.id}) if scene.vision else Result(f"{text}\nYou cannot see its picture.")


def _page(text: str, wanted: Read) -> tuple[str, int]:
    if wanted.find:
        text = "\n".join(line for line in text.splitlines() if wanted.find.casefold() in line.casefold())
    pages = max(1, -(-len(text) // PAGE_CHARACTERS))
    if wanted.page > pages:
        raise Problem(f"{wanted.id} has {pages} page(s).")
    part = text[(wanted.page - 1) * PAGE_CHARACTERS : wanted.page * PAGE_CHARACTERS] or "Nothing."
    return (f"Page {wanted.page} of {pages}\n{part}" if pages > 1 else part), pages


def _label(wanted: Read) -> str | None:
    return None if wanted.find else f"{wanted.id}, page {wanted.page}"


READ = Tool("read", Read, read)
