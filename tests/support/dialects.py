"""Stand-ins for the chat services. Each speaks its wire format, and refuses what the real one is known to refuse."""

import base64
import json
import re
from dataclasses import dataclass
from itertools import count

from tests.support.chat import history_fault
from tests.support.standin import StandIn

INPUT, CACHED, OUTPUT = 1000, 600, 50
NAME = re.compile(r"[\w-]{1,64}", re.ASCII)
_numbers = count(1)


@dataclass
class Turn:
    text: str
    # Pairs of id and `call`.
    calls: list
    # What stands for its reasoning, and for the signature or the encrypted form of that.
    thought: str
    seal: str


class ChatService(StandIn):
    root, path, key_header = "/v1", "/v1/chat/completions", "Authorization"
    call_id = "call_{}"

    def __init__(self, service, model):
        super().__init__()
        self.service, self.model, self.key = service, model, f"sk-{service}-0123456789"
        self.url = self.url.removesuffix("/v1") + self.root
        self.turns = []

    def parse(self, exchange):
        return json.loads(exchange.body)

    def unscripted(self, exchange):
        self.refuse(exchange, 500, "The script has run out.")

    def refuse(self, exchange, status, message, /, **more):
        exchange.send(status, {"error": {"message": message} | more})

    def admits(self, exchange):
        return exchange.headers[self.key_header] == f"{'Bearer ' * (self.key_header == 'Authorization')}{self.key}"

    def listing(self, exchange):
        if self.admits(exchange):
            return exchange.send(200, {"data": [{"id": self.model}]})
        return self.refuse(exchange, 401, "Wrong key.")

    def answer(self, exchange):
        if exchange.path != self.path.format(self.model):
            return self.refuse(exchange, 404, f"Nothing is at {exchange.path}.")
        if not self.admits(exchange):
            return self.refuse(exchange, 401, "Wrong key.")
        if fault := next(self.faults(self.parse(exchange), exchange.headers), None):
            return self.refuse(exchange, 400, fault)
        return super().answer(exchange)

    def will(self, text, *calls, meanwhile=None, breaks_off=False):
        """Adds a reply, with reasoning, to the script."""

        def respond(exchange):
            number = next(_numbers)
            made = [(self.call_id.format(next(_numbers)), call) for call in calls]
            self.turns.append(turn := Turn(text, made, f"thought-{number}-", sealed(number)))
            if meanwhile:
                meanwhile()
            events = list(self.events(turn, exchange.request_data))
            stream(exchange, events[:-2] if breaks_off else events)

        self.script.append(respond)

    def turn_of(self, call_id):
        return next((turn for turn in self.turns if call_id in dict(turn.calls)), None)


def sealed(number):
    return base64.b64encode(f"seal-{number:07}".encode()).decode()


def stream(exchange, events):
    named = (f"event: {each['type']}\n" if "type" in each else "" for each in events)
    text = "".join(f"{name}data: {json.dumps(each)}\n\n" for name, each in zip(named, events, strict=True))
    exchange.send(200, text.encode(), "text/event-stream")


def halves(text):
    return text[: len(text) // 2], text[len(text) // 2 :]


class Completions(ChatService):
    fingerprint = None

    def chunk(self, delta, finish=None, **more):
        choices = [] if delta is None else [{"index": 0, "delta": delta, "finish_reason": finish}]
        top = {"id": "r", "object": "chat.completion.chunk", "created": 1, "model": self.model, "choices": choices}
        return top | {"system_fingerprint": self.fingerprint} | more

    def reasoning(self, turn):
        """As it is streamed, and as it is wanted back."""
        return {"reasoning_content": turn.thought}

    def events(self, turn, request):
        yield self.chunk({"role": "assistant"} | self.reasoning(turn))
        yield from (self.chunk({"content": half}) for half in halves(turn.text))
        for index, (call_id, call) in enumerate(turn.calls):
            head = {"id": call_id, "type": "function", "function": {"name": call["name"], "arguments": ""}}
            for fragment in (head, *({"function": {"arguments": half}} for half in halves(call["arguments"]))):
                yield self.chunk({"tool_calls": [{"index": index} | fragment]})
        yield self.chunk({}, "tool_calls" if turn.calls else "stop")
        usage = {"prompt_tokens": INPUT, "completion_tokens": OUTPUT, "total_tokens": INPUT + OUTPUT}
        yield self.chunk(None, usage=usage | {"prompt_tokens_details": {"cached_tokens": CACHED}})

    def faults(self, request, headers):
        yield from filter(None, [history_fault(request["messages"])])
        for message in request["messages"]:
            for call in message.get("tool_calls", []):
                if not NAME.fullmatch(call["function"]["name"]) or len(call["id"]) > 40:
                    yield "A call's name or id is malformed."
                if self.service in ("deepseek", "kimi") and not message.get("reasoning_content"):
                    yield "thinking is enabled but reasoning_content is missing in assistant tool call message"
        if request.get("tool_choice", "auto") != "auto" or {"temperature", "top_p"} & set(request):
            yield "A thinking model takes neither a forced choice nor sampling settings."


class DeepSeek(Completions):
    def faults(self, request, headers):
        yield from super().faults(request, headers)
        if self.model.endswith("pro") and "image_url" in json.dumps(request["messages"]):
            yield "Failed to deserialize the JSON body: unknown variant `image_url`, expected `text`"


class Kimi(Completions):
    call_id = "functions.read:{}"


class Qwen(Completions):
    root, path = "/api/v1", "/compatible-mode/v1/chat/completions"


class Doubao(Completions):
    root, path = "/api/v3", "/api/v3/chat/completions"

    def reasoning(self, turn):
        return super().reasoning(turn) | {"encrypted_content": turn.seal}


class Glm(Completions):
    root, path = "/api/paas/v4", "/api/paas/v4/chat/completions"


class PubliclyListed(Completions):
    def admits(self, exchange):
        return exchange.path.endswith("/models") or super().admits(exchange)


class OpenRouter(PubliclyListed):
    root, path = "/api/v1", "/api/v1/chat/completions"

    def reasoning(self, turn):
        detail = {"type": "reasoning.text", "format": "anthropic-claude-v1", "index": 0}
        return {"reasoning_details": [detail | {"text": turn.thought, "signature": turn.seal}]}

    def chunk(self, delta, finish=None, **more):
        return super().chunk(delta, finish, provider="Anthropic", **more)


class Ollama(Completions):
    fingerprint, window = "fp_ollama", 32_768

    def listing(self, exchange):
        if exchange.path != "/api/ps":
            return super().listing(exchange)
        loaded = {"other:latest": 2048, f"{self.model}:latest": self.window}
        return exchange.send(200, {"models": [{"name": name, "context_length": n} for name, n in loaded.items()]})

    def reasoning(self, turn):
        return {"reasoning": turn.thought}


class Llama(PubliclyListed):
    fingerprint, has_tools = "b1-3c585b3", True

    def listing(self, exchange):
        if exchange.path.startswith("/props") and self.admits(exchange):
            return exchange.send(200, {"chat_template_caps": {"supports_tools": self.has_tools}})
        return super().listing(exchange)


class OpenAI(ChatService):
    path = "/v1/responses"

    def events(self, turn, request):
        response = {"id": "resp_1", "object": "response", "created_at": 1, "model": self.model, "output": []}
        yield {"type": "response.created", "response": response | {"status": "in_progress"}}
        reasoning = {"type": "reasoning", "id": f"rs_{turn.thought}", "summary": []}
        encrypted = "reasoning.encrypted_content" in request.get("include", [])
        message = {"type": "message", "id": f"msg_{next(_numbers)}", "role": "assistant", "content": []}
        text = {"content": [{"type": "output_text", "text": turn.text, "annotations": []}]}
        items = [(reasoning, None, (), {"encrypted_content": turn.seal} if encrypted else {})]
        items += [(message, "output_text", halves(turn.text), text)] if turn.text else []
        for call_id, call in turn.calls:
            made = {"type": "function_call", "id": f"fc_{call_id}", "call_id": call_id} | call | {"arguments": ""}
            items.append((made, "function_call_arguments", halves(call["arguments"]), call))
        for index, (item, kind, deltas, rest) in enumerate(items):
            where = {"output_index": index, "item_id": item["id"], "content_index": 0}
            yield {"type": "response.output_item.added", "item": item} | where
            yield from ({"type": f"response.{kind}.delta", "delta": delta} | where for delta in deltas)
            yield {"type": "response.output_item.done", "item": item | rest} | where
        usage = {"input_tokens": INPUT, "output_tokens": OUTPUT, "total_tokens": INPUT + OUTPUT}
        usage |= {"input_tokens_details": {"cached_tokens": CACHED}, "output_tokens_details": {"reasoning_tokens": 9}}
        done = {"status": "completed", "usage": usage, "output": [item | rest for item, _, _, rest in items]}
        yield {"type": "response.completed", "response": response | done}

    def faults(self, request, headers):
        def having(kind):
            return [item for item in request["input"] if item.get("type") == kind]

        seals = [item.get("encrypted_content") for item in having("reasoning")]
        if not set(seals) <= {turn.seal for turn in self.turns}:
            yield "The encrypted content could not be verified."
        for call in having("function_call"):
            if not NAME.fullmatch(call["name"]) or len(call["call_id"]) > 64:
                yield "A call's name or id is malformed."
            if call.get("id") and self.turn_of(call["call_id"]).seal not in seals:
                yield "Item of type 'function_call' was provided without its required 'reasoning' item."
        if [each["call_id"] for each in having("function_call")] != [
            each["call_id"] for each in having("function_call_output")
        ]:
            yield "No tool output found for function call."


class Anthropic(ChatService):
    path, call_id = "/v1/messages", "toolu_{}"

    def __init__(self, *names):
        super().__init__(*names)
        self.bound = {}

    def refuse(self, exchange, status, message, /, **more):
        exchange.send(status, {"type": "error", "error": {"type": "invalid_request_error", "message": message} | more})

    def admits(self, exchange):
        return super().admits(exchange) and "anthropic-version" in exchange.headers

    def events(self, turn, request):
        self.bound[turn.seal] = self.prefix(request, len(request["messages"]))
        usage = {"input_tokens": INPUT - CACHED, "cache_read_input_tokens": CACHED, "output_tokens": 1}
        message = {"id": "msg_1", "type": "message", "role": "assistant", "model": self.model, "content": []}
        yield {"type": "message_start", "message": message | {"usage": usage}}
        thinking = [
            {"type": "thinking_delta", "thinking": turn.thought},
            {"type": "signature_delta", "signature": turn.seal},
        ]
        blocks = [({"type": "thinking", "thinking": "", "signature": ""}, thinking)]
        if turn.text:
            blocks.append(({"type": "text", "text": ""}, [{"type": "text_delta", "text": turn.text}]))
        for call_id, call in turn.calls:
            deltas = [{"type": "input_json_delta", "partial_json": half} for half in halves(call["arguments"])]
            blocks.append(({"type": "tool_use", "id": call_id, "name": call["name"], "input": {}}, deltas))
        for index, (block, deltas) in enumerate(blocks):
            yield {"type": "content_block_start", "index": index, "content_block": block}
            yield from ({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas)
            yield {"type": "content_block_stop", "index": index}
        stop = {"stop_reason": "tool_use" if turn.calls else "end_turn"}
        yield {"type": "message_delta", "delta": stop, "usage": {"output_tokens": OUTPUT}}
        yield {"type": "message_stop"}

    def prefix(self, request, length):
        return json.dumps([request["system"], request["tools"], request["messages"][:length]])

    def faults(self, request, headers):
        if "max_tokens" not in request or json.dumps(request).count('"cache_control"') > 4:
            yield "A limit on the reply is required, and at most 4 blocks may be cached."
        binding = request.get("thinking", {}).get("block_binding", {})
        if binding and "binding" not in headers.get("anthropic-beta", ""):
            yield "Extra inputs are not permitted"
        ids, unanswered = [], []
        for at, message in enumerate(request["messages"]):
            blocks = message["content"]
            if [block.get("tool_use_id") for block in blocks[: len(unanswered)]] != unanswered:
                yield "tool_use ids were found without tool_result blocks immediately after"
            uses = [block for block in blocks if block["type"] == "tool_use"]
            ids += (unanswered := [block["id"] for block in uses])
            if not all(NAME.fullmatch(block[field]) for block in uses for field in ("id", "name")):
                yield "String should match pattern '^[a-zA-Z0-9_-]+$'"
            if any(block["type"] == "text" and not block["text"].strip() for block in blocks):
                yield "text content blocks must be non-empty"
            for seal in (block["signature"] for block in blocks if block["type"] == "thinking"):
                if seal not in self.bound:
                    yield "Invalid `signature` in `thinking` block"
                elif self.bound[seal] != self.prefix(request, at) and "drop_block" not in binding.values():
                    yield "Invalid `signature` in `thinking` block. The block is bound to a different conversation."
        if len(ids) != len(set(ids)) or request["messages"][-1]["role"] != "user":
            yield "tool_use ids must be unique, and the conversation must end with a user message"


class Gemini(ChatService):
    root, path, key_header = "/v1beta", "/v1beta/models/{}:streamGenerateContent?alt=sse", "x-goog-api-key"

    def refuse(self, exchange, status, message, /, **more):
        if status == 401:
            status, more = 400, {"details": [{"reason": "API_KEY_INVALID"}]}
        exchange.send(status, {"error": {"code": status, "message": message, "status": "INVALID_ARGUMENT"} | more})

    def events(self, turn, request):
        calls = [{"functionCall": {"name": c["name"], "args": json.loads(c["arguments"])}} for _, c in turn.calls]
        parts = [{"text": half} for half in halves(turn.text) if half]
        (calls or parts)[0]["thoughtSignature"] = turn.seal
        usage = {"promptTokenCount": INPUT, "cachedContentTokenCount": CACHED}
        usage |= {"candidatesTokenCount": OUTPUT - 9, "thoughtsTokenCount": 9}
        for part in [*parts, *calls, {"text": ""}]:
            candidate = {"content": {"role": "model", "parts": [part]}}
            candidate |= {"finishReason": "STOP"} if part == {"text": ""} else {}
            yield {"candidates": [candidate], "modelVersion": self.model, "usageMetadata": usage}

    def faults(self, request, headers):
        valid = {b"skip_thought_signature_validator", *(base64.b64decode(turn.seal) for turn in self.turns)}
        unanswered = []
        for content in request["contents"]:
            parts = content["parts"]
            if [part["functionResponse"]["name"] for part in parts if "functionResponse" in part] != unanswered:
                yield "The number of function response parts must equal the number of function call parts."
            calls = [part for part in parts if "functionCall" in part]
            unanswered = [part["functionCall"]["name"] for part in calls]
            if calls and "thoughtSignature" not in calls[0]:
                yield "Function call is missing a thought_signature in functionCall parts."
            if any(
                base64.urlsafe_b64decode(p["thoughtSignature"]) not in valid for p in parts if "thoughtSignature" in p
            ):
                yield "Corrupted thought signature."


SERVICES = {
    "deepseek": (DeepSeek, "deepseek-v4-pro"),
    "dashscope": (Qwen, "qwen3.8-flash"),
    "ark": (Doubao, "doubao-seed-2-1-pro-260915"),
    "kimi": (Kimi, "kimi-k3.1-pro"),
    "glm": (Glm, "glm-5.3-flash"),
    "openai": (OpenAI, "gpt-6.1-terra"),
    "anthropic": (Anthropic, "claude-sonnet-5-6"),
    "gemini": (Gemini, "gemini-4-hydrogen"),
    "openrouter": (OpenRouter, "anthropic/claude-sonnet-5.6"),
    "ollama": (Ollama, "qwen3"),
    "llama-server": (Llama, "local.gguf"),
    "compatible": (Completions, "relayed"),
}
