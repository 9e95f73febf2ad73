import json
import math
import socket
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.client import ClientProtocol
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect
from websockets.uri import parse_uri

import witting as w
from witting.bridges.serving import line, protocol
from witting.bridges.serving.frames import CHANGES
from witting.bridges.serving.opening import Stock
from witting.bridges.serving.server import check_exposure, objection
from witting.bridges.serving.sessions import Client, Sessions
from witting.cli import main
from witting.scenario import bundled_names

HALL = "############\n#......#...#\n#......+...#\n#......#...#\n############\n"
SCENARIO = """\
space: {file: hall.txt}
types:
  guard: {tags: [guard], mind: {guard: {preset: ordinary}}}
cast:
  g1: {type: guard, at: [1, 2]}
  thief: {at: [5, 2], tags: [intruder]}
"""
FLOOR = {"vertices": [0, 0, 0, 12, 0, 0, 12, 0, 8, 0, 0, 8], "triangles": [0, 1, 2, 0, 2, 3]}
TOKEN = "a-token-for-this-test-alone"


@pytest.fixture(scope="module", autouse=True)
def unrehearsed():
    """Rehearsing takes seconds, and only spares a frame the compiler."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(w.World, "prepare", lambda self: None)
        yield


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "hall.txt").write_text(HALL)
    (folder / "hall.yaml").write_text(SCENARIO)
    return folder / "hall.yaml"


class Game:
    def __init__(self, connection):
        self.line = connection

    def send(self, kind, /, **keys):
        self.line.send(json.dumps({"type": kind, **keys}))
        return self.receive()

    def receive(self):
        return json.loads(self.line.recv(120))

    def open(self, **keys):
        return self.send("open", protocol=1, **keys)

    def ask(self, what, **keys):
        return self.send("ask", what=what, **keys)["data"]


@pytest.fixture
def bridge(hall):
    with w.serve(hall, port=0) as bridge:
        yield bridge


@pytest.fixture
def join(bridge):
    with ExitStack() as stack:
        yield lambda to=bridge, **options: Game(stack.enter_context(connect(to.url, proxy=None, **options)))


def test_a_report_does_not_end_an_order_of_the_same_frame(join):
    (game := join()).open()
    order = {"order": {"name": "thief", "intent": {"kind": "go", "to": [9, 2]}}}
    report = {"report": {"name": "thief", "outcome": "done"}}
    assert "thief" in game.send("frame", frame=1, changes=[order, report])["intents"]["names"]
    assert "thief" not in game.send("frame", frame=2, changes=[report])["intents"]["names"]


def test_the_same_inputs_give_the_same_intents_events_and_digest_as_in_python(hall, join):
    game, world = join(), w.load_scenario(hall, 4, overrides={"move": False})
    opened, events, kinds = game.open(seed=4), [], set()
    assert opened["poses"] == {"names": ["g1", "thief"], "at": [[1, 2], [5, 2]], "facing": [0, 0]}
    for kind in ("engaged", "searching", "gave_up", "caught", "door"):
        world.on(kind, lambda event: events.append(str(event)))
    at, facing = np.array([[1.0, 2], [5, 2]]), [0, 0]
    for frame in range(1, 120):
        changes, sounds, events[:] = [], [], []
        if frame == 12:
            at[1], sounds = (10, 1), [{"at": [9, 2], "kind": "clink"}]
            changes = [{"add": {"name": "cat", "at": [2, 1], "senses": {"sight": {"range": "Infinity"}}}}]
            world.add("cat", at=(2, 1), senses=[w.Sight(range=math.inf)])
            world.sound((9, 2), kind="clink")
        if frame == 20:
            changes = [{"report": {"name": "g1", "outcome": "blocked"}}]
            world.report(world["g1"].intent, "blocked")
        poses = {"names": ["g1", "thief"], "at": (at.ravel() if frame % 2 else at).tolist(), "facing": facing}
        reply = game.send("frame", frame=frame, dt=1 / 13, poses=poses, changes=changes, sounds=sounds)
        world.crowd(["g1", "thief"]).place(at, facing)
        intent = world.step(1 / 13)["g1"]
        assert [each["text"] for each in reply["events"]] == events and "errors" not in reply
        kinds |= {each["kind"] for each in reply["events"]}
        if intent:
            row = {key: column[0] for key, column in reply["intents"].items() if key != "details"}
            nowhere = (None, None)
            assert row == {
                "names": "g1",
                "to": [*(intent.to or nowhere)],
                "next": [*(intent.next or nowhere)],
            } | {key: getattr(intent, key) for key in ("kind", "facing", "speed", "target")}
            facing[0] = facing[0] if intent.facing is None else intent.facing
            at[0] += np.clip(np.subtract(intent.next or at[0], at[0]), -0.1, 0.1)
    assert game.ask("digest") == world.digest() and kinds >= {"engaged", "searching"}
    assert game.send("ask", id=7, what="why", name="g1")["text"] == str(world.why("g1"))
    assert game.ask("why_not", name="g1", senses="thief") == world.why_not("g1", "thief").data()
    assert game.ask("knows", name="g1", subject="thief")["value"] == list(world["g1"].knows("thief").value)
    assert game.ask("status", name="g1")["mind"]["phase"] == world["g1"].mind.status.phase
    assert game.ask("settings", name="g1")["sight"]["range"] == world["g1"].sight.range
    assert game.ask("facts", name="cat") and game.ask("metrics") == world.metrics()


@pytest.mark.parametrize(
    ("level", "space", "guard", "thief"),
    [
        (
            FLOOR,
            lambda: w.Level(*(np.reshape(each, (-1, 3)) for each in FLOOR.values())),
            [1, 0, 4],
            [6, 0, 4],
        ),
        ({"walkable": [[1] * 8], "cell_size": 2}, lambda: w.Grid([[1] * 8], cell_size=2), [1, 1], [9, 1]),
        ({"text": "........"}, lambda: w.Grid.from_text("........"), [0, 0], [5, 0]),
    ],
)
def test_a_game_s_own_level_has_the_served_types_and_not_the_served_cast(join, level, space, guard, thief):
    game, world = join(), w.World(space(), move=False)
    cast = {"g": {"type": "guard", "at": guard}, "t": {"at": thief, "tags": ["intruder"]}}
    assert game.open(level=level, scenario={"cast": cast})["poses"]["at"] == [guard, thief]
    world.add("g", at=guard, tags=["guard"], mind=w.Guard("ordinary"))
    world.add("t", at=thief, tags=["intruder"])
    for _ in range(15):
        reply, intent = game.send("frame"), world.step()["g"]
    assert reply["intents"]["next"] == [list(intent.next)] and game.ask("digest") == world.digest()


@pytest.mark.parametrize("name", bundled_names())
def test_exported_settings_give_the_same_world_where_witting_moves_everyone(name, capsys, join):
    assert main(["export", name, "--set", "move=true", "--set", "history=3"]) == 0
    exported, world = json.loads(capsys.readouterr().out), w.load_scenario(name, overrides={"history": 3})
    with w.serve(None if "space" in exported else name, port=0) as other:
        game = join(other)
        game.open(scenario=exported)
        replies = [game.send("frame") for _ in range(3)]
        world.run(ticks=3)
        assert game.ask("digest") == world.digest() and replies[-1]["poses"]["names"] == world.characters
        for what in ("status", "settings", "facts", "why"):
            assert " object at 0x" not in json.dumps(game.ask(what, name=world.characters[0]))


@pytest.mark.parametrize("name", ["village", "ark"])
def test_whole_numbers_may_be_written_with_a_point_as_godot_does(name, capsys, join):
    main(["export", name])
    text, digests = capsys.readouterr().out, []
    with w.serve(name, port=0) as bridge:
        for number in (int, float):
            game = join(bridge)
            game.open(scenario=json.loads(text, parse_int=number), seed=number(3))
            guest = {
                "name": number(77),
                "at": game.ask("status", name=w.load_scenario(name).characters[0])["position"],
            }
            reply = game.send("frame", changes=[{"add": guest | {"memory": {"capacity": number(5)}}}])
            assert "errors" not in reply and game.ask("facts", name=number(77)) == []
            digests.append(game.ask("time") and game.ask("metrics"))
    assert digests[0] == digests[1]


def test_a_game_is_saved_in_a_slot_and_goes_on_from_it_in_another_bridge(hall, join, tmp_path):
    with w.serve(hall, port=0, saves=tmp_path / "saves") as first:
        game = join(first)
        game.open()
        for _ in range(9):
            game.send("frame")
        assert game.send("save", slot=2) == {"type": "saved", "id": None, "slot": 2}
        for slot in ("../x", -1, 100, None):
            assert game.send("save", slot=slot)["code"] == "bad_message"
        recruit = [{"add": {"name": "g2", "type": "guard", "at": [2, 2]}}]
        expected = game.send("frame", changes=recruit)["intents"], game.ask("digest")
    with w.serve(hall, port=0, saves=tmp_path / "saves") as second:
        game = join(second)
        assert game.open(slot=1)["code"] == "empty_slot" and game.open(slot=2)["time"] == 0.9
        assert (game.send("frame", changes=recruit)["intents"], game.ask("digest")) == expected
    assert [path.name for path in tmp_path.rglob("*.*")] == ["slot2.witting"]
    assert "--saves" in join().open(slot=2)["message"]


def test_orders_and_their_details(join):
    game = join()
    game.open(events=["heard"])
    order = {"order": {"name": "thief", "intent": {"kind": "sound", "what": "cough"}}}
    [detail] = game.send("frame", changes=[order])["intents"]["details"]
    assert (detail["character"], detail["what"]) == ("thief", "cough")
    assert [each["data"] for each in game.send("frame")["events"]] == [{"kind": "cough"}]


def test_a_client_that_drops_comes_back_and_no_frame_is_played_twice(join):
    first = join()
    world = first.open()["world"]
    reply = first.send("frame", frame=1)
    first.line.close_socket()
    second, third = join(), join()
    assert second.send("resume", protocol=1, world=world)["frame"] == 1
    assert second.send("frame", frame=1) == reply and second.send("frame", frame=2.0)["time"] == 0.2
    assert second.send("frame", frame=9)["code"] == "out_of_order"
    assert third.send("resume", protocol=1, world=world)["time"] == 0.2
    assert second.send("frame")["code"] == "replaced" and third.send("close") == {"type": "closed"}
    assert third.send("resume", protocol=1, world=world)["code"] == "unknown_world"


def test_idle_openings_oust_no_game_and_a_full_server_says_so(join, monkeypatch):
    monkeypatch.setattr(protocol, "MOST_WORLDS", 2)
    sessions = Sessions(Stock(None, None, (), None), None)

    def opening():
        client = Client(sessions)
        return client, json.loads(client.reply(b'{"type": "open", "protocol": 1, "level": {"text": ".."}}'))

    player, opened = opening()
    player.reply(b'{"type": "frame"}'), player.leave()
    for _ in range(3):
        opening()[0].leave()
    assert sessions.take(opened["world"], player).frame == 1
    assert [opening()[1].get("code") for _ in range(2)] == [None, "full"]


def test_what_the_world_refuses_is_listed_and_the_rest_of_the_frame_stands(join):
    game = join()
    game.open()
    poses = {"names": ["g1", "thief", "nobody"], "at": [99, 0, 3, 3, 1, 1]}
    changes = [
        {"remove": {"name": "theif"}},
        {"save": {"path": "x"}},
        {"set_door": {"at": [7, 2], "open": True}},
    ]
    reply = game.send("frame", poses=poses, changes=changes, sounds=[{"at": [1, 1], "volume": 2}])
    causes = "did you mean 'thief'", "unknown change 'save'", "the pose of 'g1'", "'nobody'", "'volume'"
    assert all(cause in error for cause, error in zip(causes, reply["errors"], strict=True))
    assert game.ask("status", name="thief")["position"] == [3, 3] and reply["events"][0]["kind"] == "door"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not JSON"),
        ("[]", "JSON object"),
        ("[" * 5000, "not JSON"),
        (b"\xff", "not JSON"),
        ('{"type": "fram"}', "did you mean 'frame'"),
        ('{"type": "frame", "dt": -1}', "dt must be"),
        ('{"type": "frame", "dt": 1e12}', "dt must be"),
        ('{"type": "frame", "pose": {}}', "did you mean 'poses'"),
        ('{"type": "frame", "poses": {"names": ["g1"], "at": []}}', "one length"),
        ('{"type": "frame", "poses": {"names": 3, "at": 3}}', "one length"),
        (json.dumps({"type": "frame", "sounds": [{}] * 2001}), "at most 2,000"),
        ('{"type": "ask", "what": "why"}', "needs name"),
        ('{"type": "ask", "what": "save"}', "unknown question"),
        ('{"type": "open", "protocol": 1}', "close this world first"),
        (" " * 1_000_001, "the limit is 1,000,000"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_a_bad_message_gets_an_error_and_changes_nothing(join, text, cause):
    game = join()
    game.open()
    before = game.ask("digest")
    game.line.send(text)
    assert cause in game.receive()["message"] and game.ask("digest") == before


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"level": {"file": "SECRET.txt"}}, "cannot name a file"),
        ({"scenario": {"space": {"file": "SECRET.txt"}}}, "cannot name a file"),
        ({"scenario": {"extends": "SECRET.yaml"}}, "extends must be written in the file"),
        ({"scenario": {"cast": {"g1": {"mind": {"brain": "SECRET.yaml"}}}}}, "cannot name a file"),
        ({"scenario": {"cast": {"g1": {"mind": "os.system"}}}}, "unknown mind"),
        ({"scenario": {"cast": {"g1": {"thinker": {"model": {"url": "http://127.0.0.1:1"}}}}}}, "model"),
        ({"scenario": {"culture": {"rules": "SECRET.json"}}}, "cannot name a file"),
        ({"scenario": {"plugins": ["SECRET.py"]}}, "unknown key"),
        ({"scenario": {"cast": {"g1": {"count": 20_001}}}}, "at most 20,000"),
        ({"scenario": {"cast": {"g1": {"sped": 1}}}}, "cast.g1.sped: "),
        ({"level": {"vertices": [0, 1], "triangles": []}}, "three numbers"),
        ({"events": ["alarm"]}, "unknown event"),
    ],
)
def test_an_opening_that_is_bad_or_names_a_file_is_refused(join, tmp_path, monkeypatch, keys, cause):
    monkeypatch.chdir(tmp_path)
    Path("SECRET.txt").write_text(HALL)
    game = join()
    assert cause in game.open(**keys)["message"] and game.open()["type"] == "opened"
    change = {"add": {"name": "pet", "at": [1, 1], "mind": {"brain": {"genome": "SECRET.yaml"}}}}
    assert "cannot name a file" in game.send("frame", changes=[change])["errors"][0]


WORDS = st.sampled_from(["name", "at", "g1", "thief", "mind", "guard", "senses", "kind", "intent", "subject"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.sampled_from([0.5, 1e308]) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)


@given(st.lists(st.dictionaries(st.sampled_from(CHANGES), st.dictionaries(WORDS, VALUES), max_size=1)))
def test_no_change_spoils_a_world_or_gets_a_python_error(changes):
    client = Client(Sessions(Stock(None, None, (), None), None))
    cast = {"g1": {"at": [0, 0], "senses": ["sight"]}, "thief": {"at": [1, 0]}}
    client.reply(
        protocol.encode({"type": "open", "protocol": 1, "level": {"text": ".."}, "scenario": {"cast": cast}})
    )
    reply = json.loads(client.reply(protocol.encode({"type": "frame", "changes": changes})))
    assert reply["time"] == 0.1 and not [each for each in reply.get("errors", []) if "Error:" in each]


def test_oversized_flooding_and_outdated_clients_are_cut_off_and_another_plays_on(join, monkeypatch):
    player, flooder, babbler, giant, outdated = (join(max_queue=None) for _ in range(5))
    player.open(), flooder.open()

    def flood():
        with suppress(ConnectionClosed):
            for _ in range(20_000):
                flooder.line.send('{"type": "frame", "dt": 1}')

    # The world stands still until the flood has built up, however quick the machine.
    thread, step = threading.Thread(target=flood), w.World.step
    monkeypatch.setattr(w.World, "step", lambda self, dt: (dt == 1 and thread.join(0.05), step(self, dt))[1])
    thread.start()
    assert [player.send("frame")["frame"] for _ in range(5)] == [1, 2, 3, 4, 5]
    thread.join()
    with suppress(ConnectionClosed):
        while True:
            last = flooder.receive()
    assert last["code"] == "flood" and flooder.line.close_code == 1008
    assert [babbler.send("what")["code"] for _ in range(100)][-2:] == ["bad_message", "flood"]
    assert outdated.send("open", protocol=2)["code"] == "protocol"
    with pytest.raises(ConnectionClosed):
        giant.send("open", level="." * protocol.MOST_OPENING_BYTES)
    assert player.send("frame")["time"] == 0.6 and giant.line.close_code == 1009


def test_fragments_and_pings_are_taken_and_a_dead_line_is_let_go(bridge, join, monkeypatch):
    game = join()
    game.line.send(['{"type": "open",', ' "protocol"', ": 1}"])
    assert game.receive()["type"] == "opened" and game.line.ping().wait(60)
    monkeypatch.setattr(line, "_QUIET", 0.02)
    with socket.create_connection(("127.0.0.1", urlsplit(bridge.url).port), 60) as dead:
        wire = ClientProtocol(parse_uri(bridge.url))
        wire.send_request(wire.connect())
        dead.sendall(*wire.data_to_send())
        while data := dead.recv(4096):
            wire.receive_data(data)
    assert wire.close_rcvd.reason == "silent"


def test_a_web_page_and_a_client_without_the_token_are_refused(hall, join):
    with pytest.raises(InvalidStatus, match="403"):
        join(origin="https://game.example")
    with w.serve(hall, port=0, token=TOKEN) as guarded:
        for offered in ({}, {"Authorization": f"Bearer {TOKEN}x"}):
            with pytest.raises(InvalidStatus, match="401"):
                join(guarded, additional_headers=offered)
        assert join(guarded, additional_headers={"Authorization": f"Bearer {TOKEN}"}).open()["frame"] == 0


def test_listening_beyond_loopback_takes_a_token():
    """Only the checks are tried: nothing here listens."""
    assert check_exposure("localhost", None) == "127.0.0.1" and check_exposure("0.0.0.0", TOKEN) == "0.0.0.0"
    for host, token in [("0.0.0.0", None), ("::", None), ("", TOKEN), ("192.0.2.1", "short"), ("0", None)]:
        with pytest.raises(w.WittingError, match=r"token|host"):
            check_exposure(host, token)
    far = {"Host": "studio.example:7878"}
    assert objection(Headers(far), None, exposed=False)[0] == 403
    assert objection(Headers(far), TOKEN, exposed=True)[0] == 401
    assert objection(Headers(far, Authorization=f"Bearer {TOKEN}"), TOKEN, exposed=True) is None


def test_the_command_checks_the_host_before_it_listens(monkeypatch, capsys):
    monkeypatch.delenv("WITTING_TOKEN", raising=False)
    monkeypatch.setattr("witting.bridges.serving.server.listen", lambda *_: pytest.fail("it would listen"))
    assert main(["serve", "--host", "192.0.2.1"]) == 2 and "WITTING_TOKEN" in capsys.readouterr().err


def test_a_games_moves_are_made_in_frames(join):
    moves = {"toss": {"label": "Toss", "reach": 2, "do": [{"place": {"name": "g1", "at": "aim"}}]}}
    rules = {"done": {"when": {"after": "toss"}, "result": "won"}}
    game = join()
    game.open(scenario={"game": {"player": "thief", "goal": "Toss.", "moves": moves, "rules": rules}})
    [error] = game.send("frame", changes=[{"make_move": {"move": "toss", "at": [1, 1]}}])["errors"]
    assert "out of reach" in error and game.ask("game")["moves"][0]["open"]
    changes = [{"make_move": {"move": "toss", "at": [4, 2]}}, {"disable": "minds"}]
    assert "errors" not in game.send("frame", changes=changes)
    assert game.ask("game")["result"] == "won" and game.ask("status", name="g1")["position"] == [4, 2]


def test_an_exported_map_keeps_its_points_and_lights_for_a_games_own_level(capsys, join):
    assert main(["export", "manor", "--set", "move=true"]) == 0
    exported, world = json.loads(capsys.readouterr().out), w.load_scenario("manor")
    grid = world.space
    level = {
        "walkable": grid.walkable.tolist(),
        "transparent": grid.transparent.tolist(),
        "doors": grid.doors,
    }
    with w.serve(port=0) as empty:
        game = join(empty)
        poses = game.open(level=level, scenario=exported)["poses"]
        assert poses["names"] == world.names and "map_light0" in poses["names"]
        assert poses["at"] == [list(world[name].position) for name in world]
        assert "errors" not in game.send("frame", changes=[{"make_move": {"move": "throw", "at": "hedge"}}])


def test_a_name_that_is_a_number_is_exported_only_as_text(tmp_path, capsys, join):
    text = "space: {text: ....}\ncast: {N: {at: [1, 0]}}\nscript: [{time: 0, place: {name: N, at: [3, 0]}}]"
    (path := tmp_path / "numbered.yaml").write_text(text.replace("N", "8"))
    assert main(["export", str(path)]) == 2
    assert "line 2: cast.8: JSON's keys are text" in " ".join(capsys.readouterr().err.split())
    path.write_text(text.replace("N", '"8"'))
    assert main(["export", str(path)]) == 0
    exported = json.loads(capsys.readouterr().out)
    assert join().open(level=exported.pop("space"), scenario=exported)["poses"]["names"] == ["8"]


def test_a_served_type_may_name_a_path_in_a_game_s_own_grid(hall, join):
    beat = [[1, 1], [5, 1]]
    features = {"paths": {"beat": beat}, "points": {"well": [2, 0]}, "lights": [[[9, 3], 2, 1]]}
    with w.serve(
        hall, port=0, overrides={"features": features, "types.guard.mind.guard.route": "beat"}
    ) as other:
        game = join(other)
        assert game.open(level={"text": "......\n" * 2})["poses"]["names"] == []
        assert "errors" not in game.send(
            "frame", changes=[{"add": {"name": "g", "type": "guard", "at": "well"}}]
        )
        assert game.ask("settings", name="g")["guard"]["route"] == beat


def test_infinite_settings_are_told_as_they_can_be_set(join):
    game = join()
    game.open(scenario={"cast": {"thief": {"senses": {"sight": {"range": "Infinity"}}}}})
    told = game.ask("settings", name="thief")
    change = {"name": "thief", "senses": {"sight": told["sight"]}, "memory": told["memory"]}
    assert told["sight"]["range"] == "Infinity"
    assert "errors" not in game.send("frame", changes=[{"set": change}])
    assert game.ask("settings", name="thief") == told
