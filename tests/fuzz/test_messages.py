"""Spoilt messages to the bridge and the workbench. Each is carried out, or refused in Witting's own words."""

import base64
import json
import logging
import random
import re
from urllib.parse import urlsplit

import pytest

import witting as w
from tests.fuzz.mutations import spoilt

#: How both servers word an exception that is no ``WittingError``.
PYTHON_ERROR = re.compile(r"\b[A-Z]\w*(Error|Exception): ")

CAST = {
    "g": {"at": [0, 0], "mind": {"guard": {"preset": "weak"}}, "squad": "a"},
    "thief": {"at": [2, 0], "tags": ["intruder"], "senses": ["hearing"]},
}
FLOOR = {"vertices": [0, 0, 0, 0, 0, 4, 4, 0, 0], "triangles": [0, 1, 2], "agent_radius": 0.3}
OPENINGS = [
    {"level": {"text": "...+."}, "scenario": {"dt": 0.1, "cast": CAST}, "seed": 1, "events": ["door"]},
    {"level": {"walkable": [[1, 1, 1, 1]], "doors": [[3, 0]]}, "scenario": {"cast": CAST, "move": True}},
    {"level": FLOOR},
]
OPENINGS = [{"type": "open", "protocol": 1} | each for each in OPENINGS]
CHANGES = [
    {"set_door": {"at": [3, 0], "open": True}},
    {"add": {"name": "coin", "at": [1, 0], "food_value": 2}},
    {"order": {"name": "thief", "intent": {"kind": "go", "to": [1, 0]}}},
    {"report": {"name": "g", "outcome": "blocked"}},
    {"predicate": {"name": "mood", "decay_time": 5}},
    {"remove": {"name": "coin"}},
]
POSES = {"names": ["g", "thief"], "at": [[0.2, 0], [2, 0]], "facing": [0, 180]}
TO_THE_BRIDGE = [
    {"type": "frame", "dt": 0.1, "poses": POSES, "sounds": [{"at": [2, 0], "loudness": 1, "kind": "step"}]},
    {"type": "frame", "changes": CHANGES},
    {"type": "ask", "id": 1, "what": "knows", "name": "g", "subject": "thief", "predicate": "location"},
    {"type": "ask", "id": 2, "what": "why_not", "name": "g", "senses": "thief"},
    {"type": "ask", "what": "status", "name": "g"},
]


def check_words(errors):
    for words in errors:
        assert not PYTHON_ERROR.match(words), words
        raise w.WittingError(words)


@pytest.fixture
def connect(monkeypatch):
    """A new conversation, with no socket. Rehearsing every kernel would take longer than the test."""
    pytest.importorskip("orjson")
    from witting.bridges.serving.opening import Stock
    from witting.bridges.serving.sessions import Client, Sessions

    monkeypatch.setattr(w.World, "prepare", lambda _: None)

    def connect():
        client = Client(Sessions(Stock(None, None, (), None), None))

        def send(data):
            reply = json.loads(client.reply(data if isinstance(data, bytes) else json.dumps(data).encode()))
            check_words([reply["message"]] if reply["type"] == "error" else reply.get("errors", []))

        return send

    return connect


def test_openings_of_the_bridge(connect, trials, effort):
    for opening in OPENINGS:
        connect()(opening)
    for case in range(20 * effort):
        send, data = connect(), spoilt(json.dumps(OPENINGS[case % 3]).encode(), random.Random(case))
        with trials(repr(data)):
            send(data)
            send({"type": "frame"})
    assert 0 < trials.refused < trials.tried


def test_frames_and_questions(connect, trials, effort):
    for first in range(0, 50 * effort, 50):
        send = connect()
        for message in [OPENINGS[first // 50 % 2], *TO_THE_BRIDGE]:
            send(message)
        for case in range(first, first + 50):
            data = spoilt(json.dumps(TO_THE_BRIDGE[case % 5]).encode(), random.Random(case))
            with trials(f"{data!r}, after the cases from {first}"):
                send(data)
    assert 0 < trials.refused < trials.tried


def _commands(name, at):
    """For any world that has this character and position. None of them names a model's address."""
    view = {"character": name, "subject": name, "panel": "why", "hidden": ["heard"], "against": 1, "own": {}}
    upload = {"name": "a.txt", "contents": base64.b64encode(b"....").decode()}
    return [
        {"do": "step", "ticks": 1},
        {"do": "seek", "tick": 0},
        {"do": "speed", "speed": 2},
        {"do": "switch", "run": 1},
        {"do": "look", "view": view},
        {"do": "place", "name": name, "at": at},
        {"do": "sound", "at": at},
        {"do": "door", "at": at, "open": True},
        {"do": "system", "name": "memory", "on": True},
        {"do": "steer", "name": name, "way": [1, 0]},
        {"do": "walk", "name": name, "at": at},
        {"do": "shout", "name": name},
        {"do": "crouch", "name": name},
        {"do": "say", "name": name, "text": "come here"},
        {"do": "gesture", "name": name, "kind": "wave"},
        {"do": "tickle", "name": name},
        {"do": "put", "truth": {"label": "pie", "affordances": {"edible": True}}, "at": at},
        {"do": "make_move", "move": "throw", "at": at},
        {"do": "reach_to", "room": "hall", "x": 3},
        {"do": "put_down", "name": name, "room": "hall", "x": 3},
        {"do": "reset", "seed": "3"},
        {"do": "replay", "changes": {"dt": "0.2"}},
        {"do": "export", "kind": "scenario", "changes": {"dt": "0.2"}},
        {"do": "upload", "files": [upload], "walls": None},
    ]


@pytest.mark.parametrize("name", ["terrarium", "ark", "manor"])
def test_commands_of_the_workbench(name, trials, effort, caplog):
    client = pytest.importorskip("websockets.sync.client")
    from witting.workbench import start
    from witting.workbench.source import Source

    source = Source.open(name)
    commands = _commands(who := source.world.characters[0], source.world[who].position)
    with (
        start(source, 0, False) as workbench,
        client.connect(f"ws://{urlsplit(workbench.url).netloc}/socket", proxy=None, max_size=None) as line,
    ):

        def send(text):
            line.send(text)
            while "id" not in (reply := json.loads(line.recv(120))):
                pass
            check_words([reply["error"]] if "error" in reply else [])

        for command in ("attach", "pause"):
            send(json.dumps({"id": 0, "do": command}))
        for case in range(10 * effort):
            rng = random.Random(f"{name} {case}")
            sound = dict(rng.choice(commands))
            head = json.dumps({"id": 0, "do": sound.pop("do")})[:-1]
            text = f"{head}, {spoilt(json.dumps(sound).encode(), rng).decode(errors='replace')[1:]}"
            with trials(text):
                send(text)
            send(json.dumps({"id": 0, "do": "pause"}))
            send(json.dumps({"id": 0, "do": "drawn"}))
            assert not [each for each in caplog.records if each.levelno >= logging.ERROR], text
    assert 0 < trials.refused < trials.tried
