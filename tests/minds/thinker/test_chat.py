import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import witting as w
from tests.minds.thinker.scenes import WHOLE, yard
from witting.cli import main
from witting.minds.thinker.asking import ModelError, Prompt
from witting.minds.thinker.text import json_object

KEY = "sk-0123456789abcdef"
PROMPT = Prompt.of("Answer.", [], "Well?")
PROMPT.schema = {"properties": {"thought": {"type": "string", "maxLength": 9}}}


def completion(ending="stop", **message):
    choice = {"message": message, "finish_reason": ending}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 412, "completion_tokens": 77}}


def error(status, message, headers=None, **fields):
    return status, {"error": {"message": message, **fields}}, headers or {}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], request))
        answers = self.server.answers
        status, body, *headers = answers.pop(0) if len(answers) > 1 else answers[0]
        self.send_response(status)
        for header in headers[0].items() if headers else ():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    """It gives its ``answers`` in turn, and then the last for good."""
    monkeypatch.delenv("WITTING_API_KEY", raising=False)
    with HTTPServer(("127.0.0.1", 0), Handler) as made:
        made.url, made.requests = f"http://127.0.0.1:{made.server_port}/v1", []
        made.answers = [completion(content=json.dumps(WHOLE | {"directive": "rest"}))]
        threading.Thread(target=made.serve_forever, args=(0.01,), daemon=True).start()
        yield made
        made.shutdown()


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_a_request_is_a_chat_completion_with_a_strict_schema(server, ending, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    world = yard(w.ChatModel(url=server.url.removesuffix("/v1") + ending, name="tiny", options={"seed": 1}))
    world.step()
    [(path, key, request)] = server.requests
    assert (path, key) == ("/v1/chat/completions", None)
    assert (request["model"], request["max_tokens"], request["seed"]) == ("tiny", 300, 1)
    assert request["response_format"]["type"] == "json_schema"
    assert request["response_format"]["json_schema"]["strict"]
    found = world["ann"].thinker.diagnostics
    assert (found.model, found.valid, found.prompt_tokens, found.reply_tokens) == ("tiny", 1, 412, 77)
    assert found.mean_latency > 0


@pytest.mark.parametrize(
    "message",
    [
        {"content": None, "reasoning": '{"a": 1}'},
        {"content": "\n\n", "reasoning_content": '{"a": 1}'},
        {"content": '{"a": 1}', "reasoning": '{"a": 2}'},
        {"content": [{"type": "thinking", "thinking": []}, {"type": "text", "text": '{"a": 1}'}]},
        {"content": '<think>Or {"a": 2}?</think>\n```json\n{"a": 1}\n```'},
        {"content": 'Or {"a": 2}?\n</think>\n{"a": 1}'},
        {"content": '[THINK]Or {"a": 2}?[/THINK]{"a": 1}'},
        {"content": '{"a": 1, "b": "</think>"}'},
    ],
)
def test_the_reply_is_told_from_the_reasoning(server, message):
    server.answers = [completion(**message)]
    assert json_object(w.ChatModel(url=server.url)(PROMPT).reply)["a"] == 1


@pytest.mark.parametrize(
    "message", [{"content": ""}, {"reasoning": 'Perhaps {"a": 2}'}, {"content": '<think>Perhaps {"a": 2}'}]
)
def test_a_model_that_reasons_its_tokens_away_is_asked_not_to(server, message):
    server.answers, model = [completion("length", **message)], w.ChatModel(url=server.url)
    for mended in (True, False):
        with pytest.raises(ModelError, match="larger max_tokens") as caught:
            model(PROMPT)
        assert caught.value.mended == mended
    assert [request.get("reasoning_effort") for _, _, request in server.requests] == [None, "none"]


@pytest.mark.parametrize(
    ("answer", "words", "pause"),
    [
        (error(429, "Slow down", {"Retry-After": "7"}), "429: Slow down", 7),
        (error(429, "Slow down", {"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}), "429", 0),
        (error(429, "No credit", code="insufficient_quota"), "No credit", float("inf")),
        (error(503, "Loading model"), "Loading model", 1),
        (error(401, "Wrong key sk-01"), "check the key in WITTING_API_KEY$", float("inf")),
        (error(404, "model 'x' not found"), "check the address", float("inf")),
        (error(307, "Moved", {"Location": "/elsewhere"}), "307", float("inf")),
        ((500, b"<html>\xff"), "500: <html>", 0),
        ((200, b"<html>"), "no chat completion", 0),
        ((200, {"error": "Unexpected endpoint"}), "completion: Unexpected endpoint$", 0),
        ((400, {"object": "error", "message": "Too long"}), "400: Too long$", 0),
        ((400, [{"error": {"message": "Bad"}}]), "400: Bad$", 0),
        ((405, {"detail": "Not Allowed"}), "405: Not Allowed; check the address", float("inf")),
        (completion("content_filter", content=""), "content filter", 0),
        ((200, {"choices": []}), "no chat completion", 0),
        (completion(content=None, refusal="I cannot."), "refused: I cannot", 0),
    ],
)
def test_a_failure_is_named_with_how_long_to_keep_away(server, answer, words, pause):
    server.answers = [answer]
    with pytest.raises(ModelError, match=words) as caught:
        w.ChatModel(url=server.url)(PROMPT)
    assert (caught.value.pause, len(server.requests)) == (pause, 1)


REFUSALS = [
    error(400, "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."),
    error(400, "'temperature' does not support 0.2 with this model"),
    error(400, "Invalid schema for response_format 'reply': 'maxItems' is not permitted"),
    error(400, "System role not supported"),
]


def test_what_a_server_refuses_by_name_is_left_out_of_the_next_call(server, caplog):
    server.answers[:0] = REFUSALS
    world = yard(w.ChatModel(url=server.url, options={"max_tokens": 900}))
    world.run(seconds=21)
    found, first, last = world["ann"].thinker.diagnostics, server.requests[0][2], server.requests[-1][2]
    assert (found.failed, found.valid, found.calls) == (4, 1, 5) and "failed" not in caplog.text
    assert sorted(last) == ["max_completion_tokens", "messages", "model", "response_format"]
    assert last["max_completion_tokens"] == 900
    assert not any(word in json.dumps(last) for word in ("maxLength", "maxItems", '"system"'))
    assert last["messages"][0]["content"].startswith(first["messages"][0]["content"])


def test_an_object_is_described_by_a_server_that_refuses_much(server):
    server.answers = [*REFUSALS, error(400, "No json_schema here"), completion(content='{"hot": true}')]
    truth = w.describe_object("a thing", w.ChatModel(url=server.url, name="tiny"))
    assert (truth.reader, truth["emissions"]["heat"]) == ("the model tiny", 0.7)
    assert "response_format" not in server.requests[-1][2]


def test_options_replace_fields_or_leave_them_out(server):
    w.ChatModel(url=server.url, options={"max_completion_tokens": 900, "temperature": None})(PROMPT)
    assert sorted(server.requests[0][2]) == ["max_completion_tokens", "messages", "model", "response_format"]


def test_a_server_that_is_down_or_silent_is_counted(server):
    with HTTPServer(("127.0.0.1", 0), Handler) as silent:
        model = w.ChatModel(url=f"http://127.0.0.1:{silent.server_port}", timeout=0.05)
        with pytest.raises(ModelError, match=r"more than 0\.05 s"):
            model(PROMPT)
    world = yard(model)
    world.run(seconds=6)
    assert "is it running?" in world["ann"].thinker.diagnostics.last_error
    assert world["ann"].thinker.diagnostics.failed == 2


def test_the_key_reaches_the_server_and_nothing_else(server, monkeypatch, tmp_path, caplog):
    monkeypatch.setenv("WITTING_API_KEY", KEY + "\n")
    echo = json.dumps(WHOLE | {"directive": "rest", "thought": KEY, "memory": KEY})
    server.answers = [error(500, f"Bad header: Bearer {KEY}"), completion(content=echo)]
    world = yard(model := w.ChatModel(url=server.url))
    recording = world.record()
    world.run(seconds=6)
    thinker = world["ann"].thinker
    assert [key for _, key, _ in server.requests] == [f"Bearer {KEY}"] * 2
    world.save(tmp_path / "save"), recording.save(tmp_path / "run")
    seen = repr([model, thinker.notebook, thinker.diagnostics, thinker.prompt, caplog.text])
    for name in ("save", "run"):
        with zipfile.ZipFile(tmp_path / name) as archive:
            seen += repr([archive.read(each) for each in archive.namelist()])
    assert "Bad header" in seen
    assert KEY not in seen


@pytest.mark.parametrize(
    "url",
    [
        "localhost:1",
        "ftp://localhost",
        "http://",
        "http://localhost:SECRET",
        "http://a:SECRET@localhost",
        "http://localhost?key=SECRET",
    ],
)
def test_a_bad_address_is_refused_without_being_repeated(url):
    with pytest.raises(w.SettingError, match="ChatModel url") as caught:
        w.ChatModel(url=url)
    assert "SECRET" not in str(caught.value)


SCENARIO = """
space: {text: "......#."}
dt: 0.5s
cast:
  apple: {at: [5, 0], food_value: 9}
  gem: {at: [7, 0]}
  ann: {at: [0, 0], senses: [sight], mind: wander, thinker: {every: 5s}}
"""


def test_the_command_asks_only_a_server_that_is_named(server, tmp_path, monkeypatch, capsys):
    def run(*arguments):
        assert main(["run", *arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    monkeypatch.chdir(tmp_path)
    (tmp_path / "yard.yaml").write_text(SCENARIO)
    named = ["--model-url", server.url, "--model", "tiny", "--wait-for-model"]
    ruled = run("yard.yaml", "--ticks", "40")
    assert (ruled["metrics"]["thoughts_valid"] > 0, server.requests) == (True, [])
    asked = run("yard.yaml", "--ticks", "40", *named, "--model-calls", "2", "--record", "run.recording")
    assert asked["metrics"]["thoughts_valid"] == asked["metrics"]["model_calls"] == 2
    assert run("run.recording", "--ticks", "0")["digest"] == asked["digest"] != ruled["digest"]
    assert len(server.requests) == 2
    assert main(["audit", "yard.yaml", "--ticks", "12", "--trials", "2", *named]) == 0
    assert 2 < len(server.requests) <= 4


@pytest.mark.parametrize(
    ("options", "words"),
    [(["--model", "tiny"], "needs --model-url"), (["--model-url", "x"], "--model-url must be")],
)
def test_the_command_refuses_half_a_model(options, words, capsys):
    assert main(["run", "village", *options]) == 2
    assert words in capsys.readouterr().err


def test_a_function_may_add_to_the_prompt_before_it_asks_a_server(server):
    chat = w.ChatModel(url=server.url)
    world = yard(lambda prompt: chat(prompt + " Be brief."))
    world.step()
    [(_, _, request)] = server.requests
    assert request["messages"][0]["content"].endswith(" Be brief.")
    assert "response_format" not in request
    assert world["ann"].thinker.diagnostics.valid == 1
