"""Spoilt messages to the bridge. Each is carried out, or refused in Witting's own words."""

import json
import random

import pytest

import witting as w
from tests.fuzz.mutations import check_words, spoilt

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
    {"predicate": {"name": "temper", "decay_time": 5}},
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
