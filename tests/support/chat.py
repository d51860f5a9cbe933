"""A scripted OpenAI-compatible chat model."""

import json
import uuid

from tests.support.standin import StandIn, error


class ChatModel(StandIn):
    unscripted = staticmethod(error(500, "The script has run out."))

    def parse(self, exchange):
        return json.loads(exchange.body)

    def answer(self, exchange):
        if fault := history_fault(json.loads(exchange.body)["messages"]):
            return error(400, fault)(exchange)
        return super().answer(exchange)

    def results(self):
        """Of all the calls in the last request."""
        return [each["content"] for each in self.requests[-1]["messages"] if each["role"] == "tool"]

    def heard(self, request=-1):
        """All the text that a request holds after the model's last reply."""
        messages = self.requests[request]["messages"]
        last = max((at for at, each in enumerate(messages) if each["role"] == "assistant"), default=0)
        return json.dumps([each["content"] for each in messages[last + 1 :]], ensure_ascii=False)


def history_fault(messages):
    """As strict as real providers: each call is followed by exactly one result."""
    unanswered = []
    for message in messages:
        if message["role"] == "tool":
            if message["tool_call_id"] not in unanswered:
                return "A tool result has no call."
            unanswered.remove(message["tool_call_id"])
        elif unanswered:
            break
        else:
            unanswered = [each["id"] for each in message.get("tool_calls") or []]
    return "A tool call has no result." if unanswered else None


def call(name, raw=None, /, **arguments):
    return {"name": name, "arguments": json.dumps(arguments, ensure_ascii=False) if raw is None else raw}


def reply(*parts, finish=None, usage=None):
    """Streams each part: a string is text, a dict a `call`, and a function runs at that point of the stream.

    With `finish=False` the stream breaks off.
    """

    def respond(exchange):
        def send(choices, **more):
            chunk = {"id": "r", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": choices}
            exchange.wfile.write(f"data: {json.dumps(chunk | more)}\n\n".encode())

        exchange.send_response(200)
        exchange.send_header("Content-Type", "text/event-stream")
        exchange.end_headers()
        calls = 0
        for part in parts:
            if callable(part):
                part()
            elif isinstance(part, str):
                send([{"index": 0, "delta": {"content": part}}])
            else:
                made = {"index": calls, "id": f"call_{uuid.uuid4().hex[:12]}", "type": "function", "function": part}
                send([{"index": 0, "delta": {"tool_calls": [made]}}])
                calls += 1
        if finish is not False:
            send([{"index": 0, "delta": {}, "finish_reason": finish or ("tool_calls" if calls else "stop")}])
            if usage:
                send([], usage={"prompt_tokens": usage[0], "completion_tokens": usage[1], "total_tokens": sum(usage)})
            exchange.wfile.write(b"data: [DONE]\n\n")

    return respond
