"""The forager: what it perceives, how it chooses, and that it keeps the engine's promises."""

import numpy as np
import pytest

import witting as w
from witting.minds.advice import STIRS
from witting.scenario import Scenario

BERRIES = {"label": "berries", "affordances": {"edible": True}, "emissions": {"food_smell": 0.7}}
STEADY = {"thirst": {"level": 0, "drift": 0}, "comfort": 0.8}


def room(body=(), *, text=None, at=(2, 4), dt=0.5, seed=0, **settings):
    grid = w.Grid.from_text(text) if text else w.Grid(np.ones((9, 15), bool), ways=4)
    world = w.World(grid, dt=dt, seed=seed)
    return world, world.add("creature", at=at, mind=w.Forager(**settings), body=STEADY | dict(body))


def events(world, *kinds):
    found = []
    for kind in kinds:
        world.on(kind, found.append)
    return found


def stirred(world):
    bits = int(world._engine.knowledge.advice.rows["stirred"][0])
    return {name for index, name in enumerate(STIRS) if bits >> index & 1}


def test_it_uses_all_nine_primitives_and_no_others():
    world, actions = w.load_scenario("terrarium"), set()
    for _ in range(600):
        before = world["creature"].position
        world.step()
        status = world["creature"].mind.status
        step = {"east": (1, 0), "west": (-1, 0), "south": (0, 1), "north": (0, -1)}.get(
            status.action[5:], (0, 0)
        )
        assert tuple(np.subtract(world["creature"].position, before)) == step
        assert status.utilities[status.action] == max(status.utilities.values())
        actions.add(status.action)
    assert actions == status.utilities.keys() and len(actions) == 9


def test_percepts_and_appraisals():
    world, creature = room({"hunger": 0.75})
    emissions = {"food_smell": 0.85, "danger_smell": 0.15, "heat": 0.7}
    words = {"visual": ["red"], "smell": ["sweet"], "touch": ["hot"]}
    hidden = {"unknown_effect_strength": 0.9}
    world.add("fruit", at=(3, 3), **BERRIES | {"emissions": emissions}, sensory_words=words, hidden=hidden)
    world.add("beyond", at=(9, 4), label="stone")
    world.disable("bodies")
    world.step()
    [percept], [appraisal] = creature.mind.status.percepts, creature.mind.status.appraisals
    assert (percept.distance, percept.direction, percept.adjacent, percept.line_of_sight) == (
        2,
        (1, -1),
        False,
        True,
    )
    assert percept.at_body == pytest.approx(
        {"food_smell": 0.52, "danger_smell": 0.07, "heat": 0.31}, abs=0.005
    )
    assert (percept.visual_words, percept.smell_words, percept.touch_words) == (("red",), ("sweet",), ())
    scores = appraisal.desire, appraisal.threat, appraisal.novelty, appraisal.uncertainty, percept.familiarity
    assert scores == pytest.approx((0.75 * 0.85, 0.31, 0.9, 0.9, 0.1), abs=0.005)
    assert appraisal.conflict == "hunger_vs_heat"


@pytest.mark.parametrize(("revealed_after", "eats"), [("inspect_or_consume", 0), ("consume", 1)])
def test_a_close_look_reveals_poison_unless_only_a_bite_can(revealed_after, eats):
    world, creature = room({"hunger": {"level": 0.6, "drift": 0}})
    effects, hidden = {"on_consume": {"health": -0.3}}, {"revealed_after": revealed_after}
    world.add("toadstool", at=(6, 4), **BERRIES, effects=effects, hidden=hidden)
    meals = events(world, "consumed")
    world.run(seconds=60)
    assert len(meals) == eats
    assert creature.mind.status.opinions["berries"].poison == 0.3


@pytest.mark.parametrize("dt", [0.05, 0.3, 0.5, 1, 2])
def test_it_keeps_its_pace_at_any_step_length(dt):
    world, _ = room({"hunger": 0.9}, dt=dt, at=(0, 4))
    world.add("bush", at=(6, 4), food_value=9)
    meals = events(world, "consumed")
    world.run(seconds=8)
    assert 2.5 <= meals[0].time <= 3.1 + 2 * dt


def advised(directive, stone, dt, text):
    world, creature = room(text=text, at=(1, 0), dt=dt, curiosity=0)
    world.add("stone", at=stone)
    creature.learn("stone", "location", stone)
    world.advise("creature", directive, "stone", seconds=60)
    return world, creature


@pytest.mark.parametrize("dt", [1 / 60, 0.3, 0.4, 0.5, 0.7, 0.9, 1.3, 2])
@pytest.mark.parametrize("goal", [(39, 0), (20, 20)])
def test_it_walks_a_cell_an_interval_straight_or_round_bends(dt, goal):
    world, creature = advised("approach", goal, dt, "\n".join(["." * 40] * 21))
    world.run(seconds=12)
    assert sum(creature.position) - 1 == pytest.approx(2 * world.time, abs=1)


@pytest.mark.parametrize(("text", "end"), [("........", 4), ("....#...", 3)])
def test_it_flees_as_fast_in_a_long_step(text, end):
    world, creature = advised("avoid", (0, 0), 1.5, text)
    world.step()
    assert creature.position == (end, 0)


def test_near_a_hazard_a_long_step_ends_at_a_bend():
    world, creature = room({"hunger": 0.9}, at=(0, 4), dt=8)
    world.add("thorns", at=(3, 4), terrain="hazard")
    world.add("bush", at=(6, 4), food_value=9)
    world.step()
    assert np.count_nonzero(np.subtract(creature.position, (0, 4))) == 1


def test_a_long_step_does_not_stall_the_short_ones_after_it():
    world, _ = room(text="." * 60, at=(0, 0))
    world.step(5)
    before = world.metrics()["distance_walked"]
    world.run(seconds=2)
    assert world.metrics()["distance_walked"] - before == 4


def test_it_finds_its_way_round_walls_hazards_blockers_and_locked_doors():
    text = ".........\n.#######+\n.+.......\n.#######.\n.........\n.........\n........."
    world, creature = room({"hunger": 0.9}, text=text, at=(0, 2))
    world.set_door((1, 2), locked=True)
    world.add("thorns", at=(3, 4), terrain="hazard")
    world.add("rock", at=(4, 0), blocks_movement=True)
    world.add("berries", at=(4, 2), **BERRIES)
    for predicate, value in (("location", (4, 2)), ("food_value", 3)):
        creature.learn("berries", predicate, value)
    happened = events(world, "consumed", "harmed")
    world.run(seconds=20)
    assert {each.kind for each in happened} == {"consumed"}


def test_it_gives_up_on_what_it_cannot_reach():
    world, _ = room({"hunger": 0.8})
    world.edit([(4, 3), (4, 5), (3, 4), (5, 4)], walkable=False)
    world.add("behind_glass", at=(4, 4), **BERRIES)
    world.add("berries", at=(2, 8), **BERRIES)
    meals = events(world, "consumed")
    world.run(seconds=6)
    assert meals[0].subject == "berries"


def test_it_learns_what_hurts_though_it_gives_no_warning():
    world, creature = room()
    world.add("nettle", at=(3, 4), label="nettle", effects={"on_nearby": {"health": -0.05}})
    harms = events(world, "harmed")
    world.run(seconds=120)
    assert 1 <= len(harms) <= 2
    assert creature.mind.status.opinions["nettle"].hurt == pytest.approx(0.1)


@pytest.mark.parametrize(
    ("follow_up", "trust"),
    [
        (lambda world: None, None),
        (lambda world: world.say("user", "Good creature"), 0.84),
        (lambda world: world.gesture("user", "pet"), 0.84),
        (
            lambda world: (
                world.set("creature", body={"hunger": 0.9}),
                world.add("treat", at=(7, 3), **BERRIES),
            ),
            0.84,
        ),
        (lambda world: world.add("trap", at=world["creature"].position, terrain="hazard"), 0.64),
        (lambda world: world.say("user", "Bad creature"), 0.64),
    ],
)
def test_trust_follows_what_comes_of_answering_a_call(follow_up, trust):
    world, creature = room(trust=0.8)
    world.add("user", at=(8, 4))
    world.say("user", "come here")
    world.run(ticks=7)
    assert creature.mind.status.doing == "greeting user"
    follow_up(world)
    world.run(ticks=10)
    assert creature.mind.status.trust.get("user") == pytest.approx(trust)


def test_a_call_never_commands_and_unasked_praise_earns_nothing():
    world, creature = room({"hunger": 1}, trust=0.9)
    world.add("user", at=(12, 4))
    world.add("berries", at=(0, 4), **BERRIES)
    world.say("user", "come here")
    world.run(ticks=2)
    status = creature.mind.status
    assert (status.motive, status.caller.tone) == ("eat", "call")
    assert status.caller.pull == pytest.approx(0.9 * status.caller.loudness)
    world, creature = room()
    world.add("user", at=(3, 4))
    world.say("user", "good")
    world.run(ticks=3)
    assert creature.mind.status.trust == {}


@pytest.mark.parametrize(
    ("body", "directive", "target", "reason"),
    [
        ({}, "consume", "stone", "impossible"),
        ({}, "seek_shelter", None, "impossible"),
        ({"health": 0.2, "hunger": 0.95}, "consume", "toadstool", "lethal"),
        ({"fear": {"level": 1, "rest": 1}}, "approach", "stone", "too afraid"),
        ({"hunger": 0.9}, "inspect", "stone", "a pressing need"),
        ({"energy": 0.05}, "explore", None, "a pressing need"),
    ],
)
def test_the_arbiter_vetoes_and_says_why(body, directive, target, reason):
    world, creature = room(body, caution=0, curiosity=0)
    world.add("stone", at=(8, 4), label="stone", emissions={"danger_smell": 0.3})
    world.add("toadstool", at=(0, 4), **BERRIES)
    creature.learn("kind:berries", "poison", 0.25)
    world.step()
    vetoes = events(world, "vetoed")
    world.advise("creature", directive, target)
    world.step()
    assert (creature.advice.fate, creature.advice.veto) == ("vetoed", reason)
    assert reason in [each.data["reason"] for each in vetoes] and reason in str(world.why("creature"))


def test_it_will_not_walk_past_what_it_knows_would_kill_it():
    for arbiter in (True, False):
        body = {"hunger": {"level": 0.95, "drift": 0}, "health": 0.2}
        world, creature = room(body, text=".........", at=(0, 0), arbiter=arbiter, caution=0)
        world.add("fire", at=(3, 0), label="fire", effects={"on_nearby": {"health": -0.1}})
        world.add("berries", at=(6, 0), **BERRIES)
        creature.learn("kind:fire", "hurt", 0.2)
        world.run(seconds=10)
        assert creature.awake == arbiter


@pytest.mark.parametrize(
    ("directive", "target", "motive"),
    [
        ("approach", "berries", "approach"),
        ("avoid", "berries", "flee"),
        ("inspect", "berries", "inspect"),
        ("consume", "berries", "eat"),
        ("rest", None, "rest"),
        ("seek_shelter", None, "shelter"),
        ("explore", None, "explore"),
        ("vocalize", None, "vocalize"),
    ],
)
def test_each_directive_adds_at_most_three_tenths_and_is_followed(directive, target, motive):
    world, creature = room(curiosity=0.1)
    world.add("berries", at=(4, 4), **BERRIES)
    world.add("nest", at=(2, 0), terrain="shelter")
    world.step()
    world.advise("creature", directive, target)
    world.step()
    best = creature.mind.status.motives[0]
    assert (best.name, best.advice, creature.advice.fate) == (motive, pytest.approx(0.3), "followed")


def test_priorities_tip_the_balance():
    for need, motive in (("hunger", "eat"), ("thirst", "drink")):
        world, creature = room({"hunger": 0.7, "thirst": 0.6}, curiosity=0)
        world.add("berries", at=(5, 4), **BERRIES)
        world.add("pond", at=(2, 1), terrain="water")
        world.advise("creature", "none", priorities={need: 1.5})
        world.step()
        assert creature.mind.status.motive == motive


@pytest.mark.parametrize(
    ("body", "thing", "stirs"),
    [
        ({}, {"label": "stone"}, set()),
        ({"hunger": 0.9}, BERRIES | {"effects": {"on_consume": {"health": -0.1}}}, {"consumed", "harmed"}),
        ({"energy": 0.3}, {"terrain": "shelter"}, {"sheltered"}),
        ({"hunger": 0.9}, BERRIES | {"emissions": {"heat": 0.7}}, {"torn", "consumed"}),
        (
            {"fear": {"level": 1, "rest": 1}},
            {"label": "wolf", "emissions": {"danger_smell": 1}},
            {"avoiding"},
        ),
    ],
)
def test_it_reports_major_events(body, thing, stirs):
    world, creature = room(body, at=(7, 4), curiosity=0)
    world.step()
    world.add("thing", at=np.add(creature.position, (1, 0)), **thing)
    world.say("thing", "hello")
    world.run(seconds=5)
    found = stirred(world) ^ {"placed", "noticed", "spoken_to"}
    assert stirs <= found <= stirs | {"torn", "sheltered"} and bool(found) == bool(stirs)


def test_opinions_outlast_a_full_memory_and_travel_as_facts_do():
    world, creature = room({"hunger": {"level": 0.6, "drift": 0}})
    world.set("creature", memory=w.Memory(capacity=8))
    world.add_many("stone", at=[(x, y) for x in (0, 14) for y in (0, 4, 8)], label="stone")
    world.add("toadstool", at=(7, 4), **BERRIES)
    world.add("elder", at=(2, 5), senses=["hearing"]).learn("kind:berries", "poison", 0.5)
    world["elder"].tell("creature", "kind:berries", "poison")
    meals = events(world, "consumed", "inspected")
    world.run(seconds=120)
    assert "toadstool" not in {each.subject for each in meals}
    assert creature.knows("kind:berries", "poison").chain == ["elder", "creature"]


def test_an_opinion_is_neither_true_nor_false():
    world, creature = room()
    world.add("user", at=(3, 4), label="visitor")
    creature.learn("user", "trust", 0.9)
    world.step()
    assert {w.is_true(world, fact) for fact in creature.facts()} == {True, None}
    assert world.metrics()["share_true"] == 1


def test_it_goes_by_its_factions_facts():
    world, _ = room({"hunger": 0.8})
    world.set("creature", faction="herd")
    world.add("bush", at=(14, 8), food_value=9)
    world.faction("herd").learn("bush", "location", (14, 8))
    world.faction("herd").learn("bush", "food_value", 9)
    meals = events(world, "consumed")
    world.run(ticks=16)
    assert meals


def test_it_lives_on_a_grid_of_pixels_and_when_the_host_moves_it():
    world = w.World(w.Grid(np.ones((5, 9), bool), cell_size=32), dt=0.1, move=False)
    world.add("creature", at=(16, 80), mind="forager", body={"hunger": 0.9})
    world.add("berries", at=(176, 80), **BERRIES)
    meals = events(world, "consumed")
    for _ in range(40):
        if (intent := world.step()["creature"]).kind == "go":
            world.place("creature", intent.next)
    assert meals[0].time == pytest.approx(2.1)


def test_it_is_refused_by_name_off_a_grid():
    places = w.Places()
    places.add("den")
    level = w.Level([(0, 0, 0), (9, 0, 0), (0, 0, 9)], [(0, 1, 2)])
    for space, at in ((places, "den"), (level, (1, 0, 1))):
        with pytest.raises(w.WittingError, match=r"Forager .* only on a grid"):
            w.World(space).add("creature", at=at, mind="forager")


@pytest.mark.parametrize("keywords", [{"senses": []}, {"memory": {"capacity": 0}}, {"vitals": None}])
def test_it_runs_without_any_one_of_its_parts(keywords):
    world = w.World(w.Grid(np.ones((5, 9), bool)), dt=0.5)
    creature = world.add("creature", at=(0, 0), mind="forager", **keywords)
    assert creature.mind.status.doing == "waiting"
    world.add("berries", at=(5, 2), **BERRIES)
    world.run(ticks=40)
    assert world.metrics()["distance_walked"] > 10 and "chose" in str(world.why("creature"))


def test_why_gives_utilities_appraisals_and_the_facts_behind_them():
    world = w.load_scenario("terrarium/memory_vs_need")
    while world["creature"].mind.status.conflict != "memory_vs_need":
        world.step()
    before, why = world.digest(), world.why("creature")
    assert len(why.options) == 9 and ("kind:toadstool", "poison") in {
        (f.subject, f.predicate) for f in why.facts
    }
    assert all(words in str(why) for words in ("memory against need", "less memory", "appraises toadstool"))
    assert world.digest() == before


def crowded(threads):
    overrides = {"space.generate": {"width": 40, "height": 30}, "cast.creature.count": 150}
    overrides |= {"cast.creature.at": "random", "cast.creature.thinker": None, "dt": 0.3}
    return Scenario("terrarium", overrides).build(threads=threads)


def test_a_crowd_repeats_across_threads_forks_saves_and_changes(tmp_path):
    def go_on(world):
        world.remove("creature3")
        world.remove("berries0")
        world.add("late", at=world["user"].position, mind="forager")
        world.add("gift", at=world["user"].position, **BERRIES)
        world.say("user", "come")
        world.run(ticks=40)
        return world.digest()

    one, two = crowded(1), crowded(2)
    for world in (one, two):
        world.run(ticks=61)
    one.save(tmp_path / "tank")
    worlds = [one, two, one.fork(), w.World.load(tmp_path / "tank")]
    assert len({repr(world["creature7"].mind.status) for world in worlds}) == 1
    assert len(set(map(go_on, worlds))) == 1


def test_it_passes_the_audit():
    report = w.audit(lambda: w.load_scenario("terrarium", seed=3), seconds=15)
    assert report.ok, report
