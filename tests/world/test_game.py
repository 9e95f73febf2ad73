"""Moves, rules and demonstrations."""

import pytest

import witting as w
from witting.world.awaiting import check_awaited, data_keys

GAME = {
    "player": "ann",
    "goal": "Ring the bell, and reach the far end.",
    "moves": {
        "ring": {"label": "Ring", "hint": "It is in the middle.", "when": {"near": "bell"}, "text": "Ding."},
        "toss": {
            "label": "Toss",
            "reach": 3,
            "times": 2,
            "cooldown": 2,
            "do": [{"place": {"name": "ball", "at": "aim"}}, {"sound": {"at": "here", "kind": "grunt"}}],
        },
    },
    "rules": {
        "heard": {"when": {"who": "bob", "event": "heard", "where": {"kind": "grunt"}}, "watch": "bob"},
        "home": {"when": {"after": "ring", "at": [9, 0], "within": 0}, "result": "won", "text": "Home."},
        "late": {"when": {"delay": 30}, "result": "lost"},
        "tidy": {"when": {"after": "end", "delay": 2}, "do": [{"remove": "bell"}]},
    },
}
DEMO = [{"to": [5, 0], "move": "ring"}, {"wait": 1, "move": "toss", "at": [7, 0]}, {"to": [9, 0]}]


def court(dt=0.5, **changes):
    world = w.World(w.Grid.from_text("." * 10), dt=dt)
    world.add("ann", at=(0, 0), senses=[w.Sight()])
    world.add("bob", at=(3, 0), senses=[w.Hearing()])
    world.add("bell", at=(5, 0))
    world.add("ball", at=(0, 0))
    world.begin_game(GAME | changes)
    return world


def test_a_game_is_won_once_and_its_later_rules_go_on():
    world, ends = court(), []
    world.on("ended", lambda event: ends.append(str(event)))
    world.place("ann", (5, 0))
    world.make_move("ring")
    world.place("ann", (9, 0))
    world.run(40)
    assert (world.game.result, ends, world.metrics()["games_won"]) == ("won", ["ann won the game"], 1)
    assert world.game.story == [(0, "Ding."), (0.5, "Home.")]
    assert world.game.happened["tidy"] == 2.5 and "bell" not in world
    with pytest.raises(w.WittingError, match="the game is over"):
        world.make_move("toss", (8, 0))


def test_the_tip_is_the_last_that_applies_until_the_game_ends():
    world = court(tips=[{"text": "Ring.", "at": [5, 0]}, {"text": "Run.", "when": {"after": "ring"}}])
    assert (world.game.tip.text, world.game.tip.at) == ("Ring.", (5, 0))
    world.place("ann", (5, 0))
    world.make_move("ring")
    assert world.fork().game.tip.text == "Run."
    world.run(30)
    assert world.game.tip is None
    with pytest.raises(w.WittingError, match="off the map"):
        court(tips=[{"text": "Swim.", "at": [50, 0]}])


def test_a_game_is_lost_without_the_move_that_it_needs():
    world = court()
    world.place("ann", (9, 0))
    world.run(30)
    assert world.game.result == "lost"


def test_an_aimed_move_keeps_to_its_cooldown_and_its_count():
    world = court()
    world.make_move("toss", (3, 0))
    assert world["ball"].position == (3, 0)
    assert [(move.open, move.left) for move in world.game.moves] == [(False, 1), (False, 1)]
    world.run(2)
    assert world.game.watched == "bob" and world.game.moves[1].open
    world.make_move("toss", (1, 0))
    world.run(2)
    assert not world.game.moves[1].open


@pytest.mark.parametrize(
    ("move", "at", "cause"),
    [
        ("rign", None, "did you mean 'ring'"),
        ("ring", None, "not now. It is in the middle"),
        ("toss", None, "needs at="),
        ("toss", (4, 0), "out of reach"),
        ("toss", (40, 0), "40"),
    ],
)
def test_a_refused_move_changes_nothing(move, at, cause):
    world = court(demo=DEMO)
    before = world.digest()
    with pytest.raises(w.WittingError, match=cause):
        world.make_move(move, at)
    assert world.digest() == before


@pytest.mark.parametrize("dt", [0.05, 1])
def test_the_demonstration_plays_itself(dt):
    world = court(dt, demo=DEMO)
    world.run(15)
    assert world.game.result == "won" and world["ball"].position == (7, 0)


@pytest.mark.parametrize(
    "take_over",
    [
        lambda world: world.order("ann", w.Intent("go", to=(1, 0))),
        lambda world: world.make_move("toss", (1, 0)),
    ],
)
def test_an_order_or_a_move_ends_the_demonstration(take_over):
    world = court(demo=DEMO)
    world.run(1)
    take_over(world)
    world.run(15)
    assert not world.game.demonstrating and world["ann"].position[0] < 2


def test_a_save_a_fork_and_a_recording_go_on_as_the_game_does(tmp_path):
    world = court(demo=DEMO)
    recording = world.record()
    world.run(4.5)
    world.save(tmp_path / "court.witting")
    worlds = [world, world.fork(), w.World.load(tmp_path / "court.witting")]
    for each in worlds:
        each.run(3)
        each.make_move("toss", (8, 0))
        each.run(3)
    assert "heard" in world.game.happened
    assert {each.digest() for each in worlds} == {recording.at(world.ticks).digest()}


def test_what_has_left_the_world_is_passed_over():
    world = court(demo=DEMO)
    world.run(1)
    for name in ("ann", "bob", "bell"):
        world.remove(name)
    world.run(35)
    assert world.game.result == "lost" and "tidy" in world.game.happened


def test_a_game_is_played_among_places():
    places = w.Places()
    for name in ("inn", "mill"):
        places.add(name)
    places.connect("inn", "mill")
    world = w.World(places, dt=1)
    world.add("ann", at="inn")
    rules = {"there": {"when": {"at": "mill"}, "result": "won"}}
    world.begin_game({"player": "ann", "goal": "Go.", "rules": rules, "demo": [{"to": "mill"}]})
    assert world.game.result is None
    world.run(60)
    assert world.game.result == "won"


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("rules: {r: {when: {after: rr}}}", "game.rules.r.when.after: unknown deed 'rr'"),
        ("rules: {r: {when: {event: cought}}}", "did you mean 'caught'"),
        ("rules: {r: {when: {near: bel}}}", "unknown name 'bel'"),
        ("rules: {r: {when: {at: [9, 9]}}}", "game.rules.r.when"),
        ("rules: {r: {do: [{save: {path: x}}]}}", "unknown action 'save'"),
        ("rules: {r: {do: [{remove: {name: bel}}]}}", "'bel'"),
        ("rules: {r: {do: [{sound: {at: aim}}]}}", "game.rules.r.do.0"),
        ("rules: {end: {}}", "'end' is taken"),
        ("rules: {r: {when: {role: subject}}}", "when.role: role tests nothing by itself"),
        ("rules: {r: {when: {delay: 1, where: {verb: bark}}}}", "it goes with event"),
        ("rules: {r: {when: {who: ann, within: 2}}}", "it goes with at or near"),
        ("rules: {r: {when: {who: ann, delay: 2}}}", "who tests nothing"),
        ("rules: {r: {unless: {}}}", "always holds"),
        ("rules: {r: {when: {event: door, where: {open: true}}}}", "where.open: .*choose from state"),
        ("rules: {r: {when: {event: noticed, where: {sense: sight}}}}", "It has no data"),
        ("rules: {r: {when: {event: ignited}}}", "role must be subject"),
        ("rules: {r: {when: {near: ann}}}", "always near itself"),
        ("rules: {r: {when: {perceives: ann}}}", "has no senses"),
        ("rules: {r: {when: {mood: alarmed}}}", "has no psyche"),
        (
            "rules: {r: {when: {mood: alarmd}}, s: {do: [{set: {name: ann, psyche: {state: alarmed}}}]}}",
            "did you mean 'alarmed'",
        ),
        ("moves: {m: {label: M, when: {event: noticed}}}", "only a rule can wait"),
        ("rules: {r: {when: {event: ended}}}", "wait with after: end"),
        ("rules: {r: {when: {event: narrated}}}", "the game's own event"),
        ("demo: [{move: hop}]", "unknown move 'hop'"),
    ],
)
def test_a_fault_in_a_file_is_refused_by_its_line(tmp_path, entry, cause):
    path = tmp_path / "court.yaml"
    start = "space: {text: '...'}\ncast: {ann: {at: [0, 0]}}\ngame:\n  player: ann\n  goal: Win.\n  "
    path.write_text(start + entry)
    with pytest.raises(w.WittingError, match=f"line 6.*{cause}"):
        w.load_scenario(path)


def test_taking_food_fails_in_a_world_that_has_none():
    world = court()
    world.set("ball", responses={"eat": {"takes": 1}})
    world.order("ann", w.Intent("use", target="ball", what="eat"))
    world.step()
    assert world["ann"].outcome == "failed"


def test_a_condition_may_wait_for_the_senses_and_the_psyche_that_an_action_gives():
    waking = {"name": "bell", "senses": ["sight"], "psyche": {"state": "alert"}}
    rules = {
        "seen": {"when": {"who": "bell", "mood": "alert", "perceives": "bob"}, "result": "lost"},
        "wake": {"when": {"delay": 1}, "do": [{"set": waking | {"facing": 180}}]},
    }
    world = court(rules=rules)
    world.run(2)
    assert world.game.result == "lost"


@pytest.mark.parametrize("name", ["manor", "village", "terrarium", "shrine"])
def test_every_event_that_happens_is_one_that_can_be_waited_for(name):
    world, events = w.load_scenario(name), []
    for kind in world.EVENTS:
        world.on(kind, events.append)
    world.run(ticks=900 if name == "manor" else 200)
    assert events
    for event in events:
        assert sorted(event.data) == sorted(data_keys(event.kind)), event.kind
        for role in ("character", "subject"):
            if getattr(event, role) is not None:
                check_awaited(event.kind, role, event.data)


def test_a_rule_sees_no_event_that_another_makes_at_once():
    world = w.World(w.Grid.from_text(".+."))
    world.add("ann", at=(0, 0))
    rules = {
        "open": {"do": [{"set_door": {"at": [1, 0], "open": True}}]},
        "creak": {"when": {"who": "door:1,0", "event": "door", "role": "subject"}},
    }
    world.begin_game({"player": "ann", "goal": "Wait.", "rules": rules})
    world.schedule(1, "set_door", at=(1, 0), open=False)
    world.run(2)
    assert world.game.happened == {"open": 0.1, "creak": 1}
