"""The record that goes with a hand-over: where each file came from, what it cost, and what is still missing."""

import hashlib
from collections.abc import Collection
from datetime import datetime
from typing import Any

from pydantic import BaseModel

from greenlight.assets.intake import Asset
from greenlight.canvas.nodes import Node, NodeKind
from greenlight.core.money import Money, totals
from greenlight.core.wording import Language
from greenlight.handover.contents import File
from greenlight.handover.provenance import Agreed, Making, Overheads

_SPECS = {"ratio", "size", "quality", "duration", "voice"}


class Named(BaseModel):
    number: int
    title: str
    kind: NodeKind
    shot: int | None

    @classmethod
    def of(cls, node: Node) -> "Named":
        return cls(number=node.number, title=node.name, kind=node.kind, shot=node.shot.number or None)


class Used(BaseModel):
    role: str
    # Its path if it is in this zip, and otherwise the name that it has in the studio.
    file: str
    sha256: str


class Approval(BaseModel):
    at: datetime
    quote_id: str
    proposal: Agreed | None


class Listed(BaseModel):
    path: str
    sha256: str
    size_bytes: int
    node: Named | None
    # Null for subtitles and shot tables: nothing records who wrote a shot's words.
    ai_generated: bool | None
    stale: bool
    findings: list[str] = []
    model: str | None = None
    prompt: str | None = None
    layout: dict[str, Any] | None = None
    specs: dict[str, Any] = {}
    references: list[Used] = []
    facts: list[str] = []
    approval: Approval | None = None
    quoted: Money | None = None
    charged: Money | None = None


class Costs(BaseModel):
    """Each by currency. The first four add up to the total."""

    files: list[Money]
    takes_not_chosen: list[Money]
    rest_of_canvas: list[Money]
    chat: list[Money]
    total: list[Money]


class Manifest(BaseModel):
    version: int = 1
    canvas: str
    created_at: datetime
    files: list[Listed]
    costs: Costs
    not_made: list[Named]


def listed(
    files: list[File],
    makings: dict[str, Making],
    assets: dict[str, Asset],
    stale: Collection[str],
    agents_texts: Collection[str],
    language: Language,
) -> list[Listed]:
    paths = {file.content.sha256: file.path for file in reversed(files) if isinstance(file.content, Asset)}
    found = []
    for file in files:
        content, node = file.content, file.node
        generated: bool | None
        if isinstance(content, Asset):
            sha256, size, generated = content.sha256, content.size_bytes, content.generated
        else:
            sha256, size = hashlib.sha256(content).hexdigest(), len(content)
            generated = node.id in agents_texts if node and node.kind == "text" else None
        entry = Listed(
            path=file.path,
            sha256=sha256,
            size_bytes=size,
            node=Named.of(node) if node else None,
            ai_generated=generated,
            stale=node is not None and node.id in stale,
        )
        if isinstance(content, Asset) and node and node.take and (making := makings.get(node.take.id)):
            entry.findings = [each.say(language) for each in node.take.findings]
            entry.references = [
                Used(role=each.role, file=paths.get(each.sha256) or assets[each.asset_id].name, sha256=each.sha256)
                for each in making.request.references
            ]
            _describe(entry, making)
        found.append(entry)
    return found


def _describe(entry: Listed, making: Making) -> None:
    request = making.request
    entry.model, entry.prompt, entry.facts = request.model, request.prompt or None, request.facts
    entry.layout = request.layout.model_dump(exclude_defaults=True) if request.layout else None
    entry.specs = request.model_dump(include=_SPECS, exclude_defaults=True)
    entry.approval = Approval(at=making.approved_at, quote_id=making.quote_id, proposal=making.proposal)
    entry.quoted, entry.charged = making.quoted, making.charged


def costs(nodes: list[Node], makings: dict[str, Making], overheads: Overheads) -> Costs:
    """By take and not by file, since one key frame may stand for several shots."""
    charged = {take_id: making.charged for take_id, making in makings.items()}
    chosen = totals(charged.pop(node.take.id, None) for node in nodes if node.take)
    others = totals(charged.pop(take.id, None) for node in nodes for take in node.takes)
    rest = totals([*charged.values(), *overheads.other])
    total = totals([*chosen, *others, *rest, *overheads.chat])
    return Costs(files=chosen, takes_not_chosen=others, rest_of_canvas=rest, chat=overheads.chat, total=total)
