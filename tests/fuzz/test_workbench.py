"""Spoilt messages to the workbench. Each is carried out, or refused in Witting's own words."""

import base64
import json
import logging
import random
from urllib.parse import urlsplit

import pytest

from tests.fuzz.mutations import check_words, spoilt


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
        {"do": "export", "kind": "yaml", "changes": {"dt": "0.2"}},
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
    assert trials.refused
