"""A run as its user saw it, for people and for the grader."""

import json
from collections.abc import Iterator, Sequence

from evals.props import File
from evals.stored import Json, Stored


def transcript(end: Stored, files: Sequence[File]) -> list[str]:
    lines = [f"[file {file.name}] {file.gist}" for file in files]
    for message in end.messages:
        lines += _message(message)
    lines += [f"[halted] {halt['message']['en']}"] if (halt := end.conversation["halt"]) else []
    lines += [f"[plan] {step['title']}: {step['state']}" for step in end.conversation["plan"]]
    lines += [f"[brief] {field['key']}: {field['value']} ({field['certainty']})" for field in end.brief]
    lines += [f"[canvas] {node['kind']} “{node['title']}”, {node['state']}: {_content(node)}" for node in end.nodes]
    return "\n".join(lines).splitlines()


def _message(message: Json) -> Iterator[str]:
    if message["looked"] is not None:
        yield f"[the agent was {'' if message['looked'] else 'not '}shown the results]"
    if message["text"]:
        yield f"{message['author'].upper()}: {message['text']}"
    attached = [each["name"] for each in message["attachments"]]
    yield from (f"  [with {name}]" for name in attached + message["selection"] + message["guides"])
    yield from (f"[{line['en']}]" for line in message["activity"])
    if card := message["card"]:
        yield f"CARD {card['kind']} ({card['state']}): {card.get('title') or card.get('summary', '')}"
        yield from (f"  {line}" for line in _card(card))


def _card(card: Json) -> Iterator[str]:
    for question in card.get("questions", []):
        options = [f"{option['label']} {option['detail']}".strip() for option in question["options"]]
        yield f"{question['text']}{' [fact]' * question['fact']} {' / '.join(options)}"
        if answer := card["answers"].get(question["key"]):
            yield f"  USER: {'You decide' if answer['delegated'] else answer['text']}"
    yield from card.get("content", "").splitlines()
    yield from (f"[{name}] {line}" for name in ("gaps", "keeps", "my_choices") for line in card.get(name, []))
    yield from (f"[check] {each['en']}" for each in card.get("checks", []))
    for effect in card.get("effects", []):
        yield f"[{effect['action']} {effect['kind']}] “{effect['title']}” {_content(effect['after'])}"
    for item in card.get("items", []):
        price, job = item["request"]["price"], item["job"]
        yield f"“{item['title']}”, {price['text'] if price else 'free'}, {job['state'] if job else 'not started'}"
        yield from (f"  [measured] {each['en']}" for each in item["findings"])


def _content(fields: Json) -> str:
    recipe = {name: value for name, value in (fields.get("recipe") or {}).items() if value}
    return json.dumps(recipe, ensure_ascii=False) if recipe else fields.get("text") or ""
