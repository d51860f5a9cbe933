import json
from contextlib import ExitStack
from functools import partial

import pytest

from greenlight.agent import planners, transcript
from greenlight.core.settings import Settings
from tests.support.chat import ChatModel, call
from tests.support.dialects import CACHED, INPUT, OUTPUT, SERVICES, Anthropic, Completions, Llama, Ollama, stream
from tests.support.images import picture
from tests.support.servers import studio_in_thread
from tests.support.studio import Canvas, Talk

READ = call("read", id="canvas")
FORMATS = ["compatible", "openai", "anthropic", "gemini"]


class World(ExitStack):
    """One studio, connected to every service."""

    def __init__(self, home):
        super().__init__()
        self.home, self.running = home, self.enter_context(ExitStack())
        self.restart()
        self.services = {name: self.enter_context(kind(name, model)) for name, (kind, model) in SERVICES.items()}
        for service in self.services.values():
            self.connect(service)

    def restart(self):
        self.running.close()
        self.studio = self.running.enter_context(studio_in_thread(self.home))

    def connect(self, service, **more):
        model = {"name": service.model, "kind": "chat", "provider": "chat"} | more
        self.studio.connect(service.service, service.url, service.key, model, name=f"at-{service.server_port}")

    def choose(self, service):
        self.studio.ok("PUT", "/chat-model", {"name": service.model})

    def talk_to(self, name, **more):
        service = self.services[name] if isinstance(name, str) else name
        if more or service not in self.services.values():
            self.connect(service, **more)
        service.script.clear()
        self.choose(service)
        return service, self.studio.new_canvas().new_talk()


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with World(tmp_path_factory.mktemp("home")) as running:
        yield running


def halt(talk):
    return (talk.state()["halt"] or {"message": {"en": None}})["message"]["en"]


def last_request(service):
    return json.dumps(service.requests[-1], ensure_ascii=False)


def replayed(service, turn):
    """Where a service signs or encrypts its reasoning, that is what it needs."""
    signs = service.service in ("ark", "openai", "anthropic", "gemini", "openrouter")
    return (turn.seal if signs else turn.thought) in last_request(service)


@pytest.mark.parametrize("name", SERVICES)
def test_a_service_is_tested_and_holds_a_conversation_that_is_counted(world, name):
    service, talk = world.talk_to(name)
    form = {"service": name, "base_url": service.url.removesuffix(service.root)}
    assert world.studio.ok("POST", "/connections/new/test", form | {"key": service.key})["base_url"] == service.url
    assert "key" in world.studio.post("/connections/new/test", json=form | {"key": "wrong"}).text

    service.will("我看看。", READ, call("plan", steps=[{"key": "a", "title": "画海报"}]))
    service.will("Done.")
    talk.say("Go")
    assert (halt(talk), talk.replies(), list(talk.plan())) == (None, ["我看看。", "Done."], ["a"])
    assert replayed(service, service.turns[-2])

    listed = next(each for each in world.studio.ok("GET", "/connections")["connections"] if each["service"] == name)
    tariff, usage = listed["models"][0]["tariff"], world.studio.ok("GET", f"/conversations/{talk.id}/dossier")["chat"]
    assert (usage["input_tokens"], usage["output_tokens"]) == (2 * INPUT, 2 * OUTPUT)
    if name != "compatible":
        rates = {unit: float(rate) for unit, rate in tariff["rates"].items()} if tariff else {"input": 0, "output": 0}
        cost = (INPUT - CACHED) * rates["input"] + CACHED * rates.get("cached", rates["input"])
        assert sum(each["micros"] for each in usage["cost"]) == pytest.approx(
            2 * (cost + OUTPUT * rates["output"]), abs=2
        )


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("dashscope", '"enable_thinking": true, "preserve_thinking": true'),
        ("ark", '"max_tokens": 32000'),
        ("glm", '"clear_thinking": false'),
        ("openai", '"store": false'),
        ("anthropic", '"cache_control"'),
        ("openrouter", '"cache_control"'),
    ],
)
def test_a_service_is_sent_the_switches_that_it_needs(world, name, wanted):
    service, talk = world.talk_to(name)
    service.will("Hello.")
    talk.say("Hi")
    assert wanted in last_request(service)


def test_reasoning_is_replayed_after_a_restart(world):
    talks = {}
    for name in SERVICES:
        service, talks[name] = world.talk_to(name)
        service.will("", READ)
        talks[name].say("Go")
    world.restart()
    for name, service in world.services.items():
        talk = Talk(Canvas(world.studio, talks[name].canvas.id), talks[name].id)
        world.choose(service)
        service.will("Back.")
        talk.go_on()
        assert (name, talk.replies(), replayed(service, service.turns[-2])) == (name, ["Back."], True)


@pytest.mark.parametrize("name", list(SERVICES)[:-1])
def test_any_two_models_take_turns_mid_round_and_never_see_each_others_reasoning(world, name):
    first, talk = world.talk_to(name)
    for other in list(SERVICES)[list(SERVICES).index(name) + 1 :]:
        second = world.services[other]
        first.will("", READ, READ, meanwhile=partial(world.choose, second))
        second.will("Looking.", READ, meanwhile=partial(world.choose, first))
        first.will(f"After {other}.")
        talk.say("Go", asset_ids=[] if talk.replies() else [world.studio.upload(picture())])
        assert (halt(talk), talk.replies()[-1]) == (None, f"After {other}.")
        assert replayed(first, first.turns[-2])
        for reader, turn in ((second, first.turns[-2]), (first, second.turns[-1])):
            assert turn.thought not in last_request(reader) and turn.seal not in last_request(reader)


def test_the_same_service_at_another_host_gets_no_reasoning_and_no_malformed_name(world):
    service, talk = world.talk_to("anthropic")
    with Anthropic("anthropic", service.model + "-relayed") as relay:
        world.connect(relay)
        service.will("", call("functions.read", id="canvas"), meanwhile=partial(world.choose, relay))
        relay.will("Fine.")
        talk.say("Go")
    assert talk.replies() == ["Fine."]
    assert service.turns[-1].thought not in last_request(relay)


def test_claude_goes_on_at_once_after_a_checkpoint_a_change_of_vision_and_an_upgrade(world, monkeypatch):
    with Anthropic("anthropic", "claude-opus-5-6") as service:
        _, talk = world.talk_to(service)
        faults, judge = [], service.faults
        service.faults = lambda *request: iter(faults.extend(judge(*request)) or [])
        for change in (
            lambda: None,
            lambda: world.connect(service, vision=False),
            lambda: monkeypatch.setattr(transcript, "instructions", lambda vision: "Newer instructions."),
            lambda: world.connect(service, window_tokens=8000),
        ):
            change()
            service.will("", READ)
            service.will("Fine. " * 300)
            talk.say("Go")
    assert (faults, len(talk.replies())) == ([], 4)
    assert "Earlier talk" in last_request(service)


def fragment(name=None, arguments=None, **more):
    return more | {"function": {"name": name, "arguments": arguments}}


A, B = '{"id":"n1"}', '{"id":"n2"}'


@pytest.mark.parametrize(
    "fragments",
    [
        [fragment("read", A, index=0), fragment("read", B, index=1)],
        [fragment("read", A, id="a"), fragment("read", B, id="b")],
        [fragment("read", A[:4]), fragment(None, A[4:]), fragment("read", ""), fragment(None, B)],
        [fragment("read", A, index=0, id="a"), fragment("read", index=0, id="b"), fragment(None, B, index=0)],
        [fragment("read", A, index=0, id="a"), fragment("read", B, index=0, id="a")],
        [fragment("read", A, index=0, id="a"), fragment("read", B, index=1, id="a")],
        [fragment("read", index=1, id="a"), fragment("read", B, index=2, id="b"), fragment("", A, index=1, id="")],
        [*(fragment("read", part, index=0, id="a") for part in (A[:4], A[4:], "")), fragment("read", B, index=1)],
        [fragment("re", index=0, id="a"), fragment("ad", A, index=0), fragment("read", json.loads(B), index=1)],
    ],
    ids=["no id", "no index", "neither", "one index", "one of both", "one id", "from 1", "name again", "name in two"],
)
def test_careless_fragments_make_the_calls_that_were_meant(world, fragments):
    service, talk = world.talk_to("compatible")
    chunks = [*(service.chunk({"tool_calls": [each]}) for each in fragments), service.chunk({}, "tool_calls")]
    service.script.append(lambda exchange: stream(exchange, chunks))
    service.will("Done.")
    talk.say("Go")
    calls = next(each["tool_calls"] for each in service.requests[-1]["messages"] if each["role"] == "assistant")
    assert [each["function"] for each in calls] == [{"name": "read", "arguments": sent} for sent in (A, B)]
    assert len({each["id"] for each in calls} - {""}) == 2


@pytest.mark.parametrize(
    ("kind", "name", "model", "settings"),
    [
        (Completions, "compatible", "fussy", ["stream_options", "tool_choice"]),
        (Anthropic, "anthropic", "claude-haiku-5-5", ["cache_control", "block_binding"]),
    ],
)
def test_a_refused_optional_setting_is_dropped_and_stays_dropped(world, kind, name, model, settings):
    refusals = []

    class Fussy(kind):
        def faults(self, request, headers):
            for setting in (each for each in settings if f'"{each}"' in json.dumps(request)):
                refusals.append(setting)
                yield f"{setting}: Extra inputs are not permitted"

    with Fussy(name, model) as service:
        _, talk = world.talk_to(service)
        service.will("", READ)
        service.will("Done.")
        talk.say("Go")
    assert (talk.replies(), refusals) == (["Done."], settings)


@pytest.mark.parametrize(
    ("name", "status", "message", "more", "cause"),
    [
        *((name, 401, "Wrong key {key}", {}, "refused the key") for name in FORMATS),
        ("deepseek", 402, "Insufficient Balance", {}, "is spent"),
        ("openai", 429, "You exceeded your current quota", {"code": "insufficient_quota"}, "is spent"),
        ("anthropic", 400, "Your credit balance is too low to access the Anthropic API.", {}, "is spent"),
        ("kimi", 429, "Your account is suspended", {"type": "exceeded_current_quota_error"}, "is spent"),
        ("glm", 429, "余额不足或无可用资源包", {"code": "1113"}, "is spent"),
        ("ark", 403, "Your account has an overdue balance", {"code": "AccountOverdueError"}, "is spent"),
        ("dashscope", 400, "Make sure your account is in good standing", {"code": "Arrearage"}, "is spent"),
        ("openai", 429, "Slow down", {"code": "rate_limit_exceeded"}, "rate limit"),
        ("anthropic", 429, "Slow down", {"type": "rate_limit_error"}, "rate limit"),
        ("gemini", 429, "Slow down", {"status": "RESOURCE_EXHAUSTED"}, "rate limit"),
        ("gemini", 404, "It is not found for API version v1beta", {"status": "NOT_FOUND"}, "has no model"),
        ("ark", 404, "Your account has not activated the model", {"code": "ModelNotOpen"}, "has no model"),
        ("deepseek", 400, "Model Not Exist", {}, "has no model"),
        ("ollama", 400, "registry.ollama.ai/library/qwen3:latest does not support tools", {}, "cannot call tools"),
        ("openrouter", 404, "No endpoints found that support tool use.", {"code": 404}, "cannot call tools"),
        ("openrouter", 404, "No endpoints found that support image input", {"code": 404}, "cannot see pictures"),
        ("llama-server", 400, "Too long", {"type": "exceed_context_size_error"}, "real context window"),
    ],
)
def test_a_refusal_names_its_cause_and_is_not_repeated(world, name, status, message, more, cause):
    service, talk = world.talk_to(name)
    sent, said = len(service.requests), message.format(key=service.key)
    service.script.append(lambda exchange: service.refuse(exchange, status, said, **more))
    talk.say("Hi")
    assert cause in halt(talk) and halt(talk).endswith(message.format(key="[key]"))
    assert len(service.requests) == sent + 1


@pytest.mark.parametrize("name", [*FORMATS, "glm", "openrouter"])
def test_a_stream_that_breaks_off_or_is_a_web_page_runs_nothing(world, name):
    service, talk = world.talk_to(name)
    service.will("So.", call("plan", steps=[{"key": "a", "title": "A"}]), breaks_off=True)
    service.script.append(lambda exchange: exchange.send(200, b"<html>Welcome</html>", "text/html"))
    talk.say("Go")
    assert "connection broke" in halt(talk)
    talk.go_on()
    assert "Check the address" in halt(talk)
    assert (talk.plan(), talk.replies()) == ({}, [])


@pytest.mark.parametrize(("finish", "cause"), [("sensitive", "content filter"), ("network_error", "(network_error)")])
def test_a_reply_that_the_service_ends_early_runs_nothing(world, finish, cause):
    service, talk = world.talk_to("glm")
    plan = fragment(**call("plan", steps=[{"key": "a", "title": "A"}]), index=0, id="a")
    service.script.append(lambda exchange: stream(exchange, [service.chunk({"tool_calls": [plan]}, finish)]))
    talk.say("Go")
    assert cause in halt(talk) and talk.plan() == {}


@pytest.mark.parametrize("name", FORMATS)
def test_nothing_ambient_is_sent_and_no_redirect_is_followed(world, name, monkeypatch):
    def redirect(exchange):
        exchange.send_response(307)
        exchange.send_header("Location", elsewhere.url)
        exchange.end_headers()

    kind, model = SERVICES[name]
    with ChatModel() as elsewhere, kind(name, f"{model}-keyless") as service:
        for maker in ("OPENAI", "ANTHROPIC", "GOOGLE", "GEMINI"):
            monkeypatch.setenv(f"{maker}_API_KEY", "ambient")
        for variable in ("OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL"):
            monkeypatch.setenv(variable, elsewhere.url)
        for variable in ("OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"):
            monkeypatch.setenv(variable, "X-Own: ambient")
        service.key, service.admits = "", lambda exchange: True
        _, talk = world.talk_to(service)
        service.script.append(redirect)
        talk.say("Hi")
    assert "Check the address" in halt(talk)
    assert (len(service.headers), elsewhere.headers) == (1, [])
    assert "ambient" not in str(service.headers[0].items())


@pytest.mark.parametrize("name", ["ollama", "compatible"])
def test_ollama_is_not_believed_when_it_has_dropped_part_of_the_input(world, name):
    with Ollama(name, f"narrow-{name}") as service:
        _, talk = world.talk_to(service)
        service.window = 4096
        service.will("Nonsense.")
        talk.say("Hi")
        assert "only 4,096 tokens" in halt(talk) and "OLLAMA_CONTEXT_LENGTH=32768" in halt(talk)
        service.window = 32_768
        service.will("Hello.")
        talk.go_on()
    assert talk.replies() == ["Hello."]


def test_llama_server_is_not_believed_when_its_template_has_dropped_the_tools(world):
    with Llama("llama-server", "plain.gguf") as service:
        _, talk = world.talk_to(service)
        service.has_tools = False
        service.will("I have made the poster.")
        talk.say("Hi")
    assert "cannot call tools" in halt(talk) and talk.replies() == []


@pytest.mark.parametrize(
    ("address", "dialect"),
    [
        ("https://api.openai.com", "openai"),
        ("https://api.moonshot.ai/v1/chat/completions", "kimi"),
        ("https://generativelanguage.googleapis.com/v1beta/openai", "compatible"),
        ("http://127.0.0.1:8080/v1", "compatible"),
    ],
)
def test_a_hosted_service_is_known_by_its_address(address, dialect):
    assert planners.from_environment(Settings(chat_base_url=address, chat_model="any")).dialect == dialect
