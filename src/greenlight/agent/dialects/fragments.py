"""Sorts the fragments of streamed tool calls, since servers leave out, repeat and reuse both ids and indexes."""

import json
from dataclasses import dataclass

from openai.types.chat.chat_completion_chunk import ChoiceDeltaToolCall, ChoiceDeltaToolCallFunction


@dataclass
class Begun:
    position: int
    # As the server gave them.
    index: int | None
    id: str | None
    name: str = ""
    arguments: str = ""

    def ends_before(self, call_id: str | None, name: str, arguments: str) -> bool:
        """A name opens the next call, unless it is this one's again, or the rest of it."""
        if not name or not self.name:
            return False
        if (call_id and call_id != self.id) or (self.arguments and name != self.name):
            return True
        return bool(arguments or not call_id) and _is_whole(self.arguments)


class Fragments:
    def __init__(self) -> None:
        self._calls: list[Begun] = []

    def place(self, fragment: ChoiceDeltaToolCall) -> ChoiceDeltaToolCall:
        """The same fragment as a faultless server would have sent it."""
        function = fragment.function or ChoiceDeltaToolCallFunction()
        name, given = function.name or "", function.arguments or ""
        arguments = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
        call, new_id = self._continued(fragment, name), None
        if not call or call.ends_before(fragment.id, name, arguments):
            # Pydantic AI makes up an id that is missing.
            new_id = None if any(each.id == fragment.id for each in self._calls) else fragment.id
            self._calls.append(call := Begun(len(self._calls), fragment.index, fragment.id))
        name = "" if name == call.name else name
        call.name, call.arguments = call.name + name, call.arguments + arguments
        function = ChoiceDeltaToolCallFunction(name=name or None, arguments=arguments)
        return fragment.model_copy(update={"index": call.position, "id": new_id or None, "function": function})

    def _continued(self, fragment: ChoiceDeltaToolCall, name: str) -> Begun | None:
        at_index = [call for call in self._calls if call.index == fragment.index]
        candidates = at_index if at_index or name else self._calls
        candidates = [call for call in candidates if fragment.id and call.id == fragment.id] or candidates
        return candidates[-1] if candidates else None


def _is_whole(arguments: str) -> bool:
    try:
        json.loads(arguments)
    except (ValueError, RecursionError):
        return False
    return True
