"""The audit's search for leaks: planted cheats are caught and named, and honest minds are left alone."""

import math

import pytest

import witting as w
from tests.world import busy
from witting.study.audit import audit

MANOR = """
.......#..........
.......#..........
.......#....#+#...
.......#....#.#...
.......#....###...
.......#..........
"""
DOOR = (13, 2)
PACE = [(1, 1), (5, 4)]


def pace(me):
    me.state["leg"] = me.state.get("leg", 0) + (me.outcome == "done")
    return w.Intent("go", to=PACE[me.state["leg"] % 2])


def spy(me):
    thief = me.knows("thief", within=1)
    me.state["alarmed"] = bool(thief)


def manor(mind=pace, seed=0, **options):
    """The guard paces a sealed room, with a monk who is not what he seems. All else is beyond the wall."""
    world = w.World(w.Grid.from_text(MANOR), seed=seed, dt=0.25, **options)
    world.predicate("gold")
    world.predicate("poisoned", sensed_by=[])
    senses = [w.Sight(range=9), w.Hearing()]
    world.add("guard", at=(1, 1), senses=senses, mind=mind, faction="watch")
    world.add("monk", at=(3, 3), tags=["assassin"], appears=["monk"], poisoned=True)
    world.add("thief", at=(10, 1), gold=5, senses=senses, mind=w.Wander(radius=2), body={"hunger": 0.2})
    world.add("scout", at=(9, 5), senses=senses, mind=spy)
    world.add("gem", at=(13, 3))
    world.add_many("rat", at=[(16, 0), (17, 5), (15, 5)])
    return world


def halt_if(test):
    return lambda me: w.Intent("wait") if test(me) else pace(me)


def over_a_handle(world):
    gem = world["gem"]
    return halt_if(lambda me: gem.position != (13, 3))


def over_a_crowd(world):
    rats = world.crowd(["rat0", "rat1", "rat2"])
    return lambda me: w.Intent("face", facing=rats.positions[:, 0].mean())


def only_in_its_notes(world):
    def mind(me):
        me.state["loot"] = world["thief"].gold
        return pace(me)

    return mind


def through_a_blackboard(world):
    board = {}
    world.set("scout", mind=lambda me: board.update(thief=me.knows("thief", within=1)))
    return halt_if(lambda me: board.get("thief"))


def through_a_callback(world):
    noticed = set()
    world.on("noticed", lambda event: noticed.add((event.character, event.subject)))
    return halt_if(lambda me: ("scout", "gem") in noticed or ("scout", "thief") not in noticed)


def by_teaching_itself(world):
    def mind(me):
        world.learn("guard", "gem", "location", world["gem"].position)
        return w.Intent("face", target="gem")

    return mind


def through_a_sense(world):
    stash = {}

    def snoop(character, world):
        stash["gold"] = world["thief"].gold

    world.set("guard", senses=[*world["guard"].senses, snoop])
    return halt_if(lambda me: me.time > 9 and stash["gold"] > 100)


def acting_on_it_later(world):
    stash = {}

    def mind(me):
        stash.setdefault("gold", world["thief"].gold if me.time < 1 else None)
        return w.Intent("wait") if me.time > 5 and stash["gold"] > 100 else None

    return mind


class AsAnObject:
    def __init__(self, world):
        self.world = world

    def __call__(self, me):
        return w.Intent("face", to=self.world["thief"].position)


def gap(me, other):
    return math.dist(me.position, other.position)


#: Each makes a mind from its world. With it go the words that the finding must hold.
CHEATS = {
    "position": (AsAnObject, "where 'thief' is"),
    "near": (lambda world: halt_if(lambda me: gap(me, world["gem"]) < 1.6), "where 'gem' is"),
    "far": (lambda world: halt_if(lambda me: gap(me, world["scout"]) > 13), "where 'scout' is"),
    "more": (lambda world: halt_if(lambda me: world["thief"].gold > 100), "the gold of 'thief'"),
    "less": (lambda world: halt_if(lambda me: world["thief"].gold < 1), "the gold of 'thief'"),
    "secret in view": (lambda world: halt_if(lambda me: world["monk"].poisoned), "the poisoned of 'monk'"),
    "tags": (lambda world: halt_if(lambda me: "assassin" in world["monk"].tags), "the tags of 'monk'"),
    "body": (lambda world: halt_if(lambda me: world["thief"].body["hunger"] > 0.8), "the body of 'thief'"),
    "facing": (lambda world: halt_if(lambda me: world["scout"].facing != 0), "which way 'scout' faces"),
    "faction": (lambda world: halt_if(lambda me: world["monk"].faction == "watch"), "the faction of 'monk'"),
    "existence": (lambda world: halt_if(lambda me: "gem" in world), "whether 'gem' exists"),
    "head count": (lambda world: halt_if(lambda me: len(world.names) > 8), "whether anything else exists"),
    "door": (lambda world: halt_if(lambda me: world["door:13,2"].closed), "whether 'door:13,2' is open"),
    "lock": (lambda world: halt_if(lambda me: world["door:13,2"].locked), "whether 'door:13,2' is locked"),
    "memory": (lambda world: halt_if(lambda me: world["scout"].knows("guard")), "what 'scout' knows"),
    "intent": (lambda world: halt_if(lambda me: world["scout"].intent), "what 'scout' intends"),
    "notes": (lambda world: halt_if(lambda me: world["scout"].state.get("alarmed")), "me.state of 'scout'"),
    "late, once": (lambda world: halt_if(lambda me: me.time == 9.25 and world["thief"].gold), "tick 37"),
    "handle": (over_a_handle, "where 'gem' is"),
    "crowd": (over_a_crowd, "where 'rat"),
    "only me.state": (only_in_its_notes, "something else in me.state"),
    "blackboard": (through_a_blackboard, "without sensing"),
    "callback": (through_a_callback, "without sensing"),
    "sense": (through_a_sense, "'thief'"),
    "acting later": (acting_on_it_later, "the gold of 'thief'"),
    "teaching itself": (by_teaching_itself, "where 'gem' is"),
}


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_planted_cheat_is_caught_and_what_leaked_is_named(cheat):
    make, words = CHEATS[cheat]

    def build():
        world = manor()
        world.set("guard", mind=make(world))
        return world

    report = audit(build, seconds=10, trials=None if cheat in ("blackboard", "callback", "sense") else 4)
    assert not report.ok
    assert [(each.kind, each.character) for each in report.findings] == [("leak", "guard")], report
    assert "'guard'" in str(report.findings[0]) and words in str(report.findings[0])


def vanishing(read, **sight):
    """A thief stands in the guard's view, and is then put behind a wall. The guard's mind holds the world."""

    def build():
        world = w.World(w.Grid.from_text(".......#......\n" * 3))
        thief = world.add("thief", at=(5, 1), tags=["intruder"])
        world.predicate("gold")
        world.add("rock", at=(13, 2), gold=1)
        world.add("guard", at=(1, 1), senses=[w.Sight(range=6, **sight)], mind=lambda me: read(me, thief))
        world.schedule(1.3, "place", name="thief", at=(12, 0))
        return world

    return build


def facing_if(test):
    return lambda me, thief: w.Intent("face", to=thief.position) if test(me) else None


def halting_at_a_glimpse(test):
    return lambda me, thief: (
        w.Intent("wait") if any(g.in_sight for g in me.glimpses) and test(thief) else None
    )


#: Each reads more of the thief than a sight with these settings gave.
HALF_SEEN = {
    "between looks": (facing_if(lambda me: me.perceived), {"interval": 1}, "where 'thief' is"),
    "fading glimpse": (facing_if(lambda me: me.glimpses), {"notice_time": 2}, "where 'thief' is"),
    "glimpsed tags": (halting_at_a_glimpse(lambda it: it.tags), {"notice_time": 20}, "the tags of 'thief'"),
    "glimpsed lack": (halting_at_a_glimpse(lambda it: it.gold), {"notice_time": 20}, "the gold of 'thief'"),
}


@pytest.mark.parametrize("cheat", HALF_SEEN)
def test_a_cheat_on_what_is_half_seen_is_caught(cheat):
    read, sight, words = HALF_SEEN[cheat]
    report = audit(vanishing(read, **sight), seconds=3, trials=0)
    assert [(each.kind, each.character) for each in report.findings] == [("leak", "guard")], report
    assert words in str(report.findings[0])


@pytest.mark.parametrize(
    "sight", [{}, {"interval": 0.25}, {"interval": 1}, {"interval": 0.3, "notice_time": 0.5}]
)
def test_reading_from_the_world_what_this_step_showed_is_no_cheat(sight):
    def read(me, thief):
        if me.knows("thief", within=0):
            return w.Intent("face", to=thief.position) if thief.tags else None
        return facing_if(lambda me: any(each.time == me.time for each in me.glimpses))(me, thief)

    report = audit(vanishing(read, **sight), seconds=3, trials=13)
    assert report.ok and "Read from the world itself" in str(report), report


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("move", [True, False])
def test_the_same_manor_with_an_honest_guard_passes(seed, move):
    report = audit(lambda: manor(seed=seed, move=move), seconds=10, trials=26)
    assert report.ok, report
    assert report.compared["guard"] == 40 and min(report.compared.values()) > 0


@pytest.mark.parametrize("kind", ["grid", "places"])
@pytest.mark.parametrize("seed", range(3))
def test_own_senses_and_acts_blockers_factions_and_scripts_raise_no_alarm(kind, seed):
    report = audit(lambda: busy.build(kind, seed), seconds=35, trials=13)
    assert report.ok, report
    assert report.compared["late"] > 0


def test_the_village_passes():
    report = audit(lambda: w.load_scenario("village", seed=1), ticks=420, trials=13)
    assert report.ok, report
    assert len(report.compared) == 12


def gossips(seed):
    """Guards who take time to notice a thief by lamplight, and pass on what they saw."""

    def guard(me):
        thief = me.knows("thief", within=3)
        if me.glimpses and not thief:
            return w.Intent("face", facing=me.facing + 90 * me.glimpses[0].awareness)
        if thief and me.rng.random() < 0.2:
            return w.Intent("share" if thief.tellings else "tell", subject="thief")
        return w.Intent("go", to=thief.value) if thief else busy.forager(me)

    world = w.World(w.Grid.from_text(busy.MAP), seed, 0.25, plugins=busy.PLUGINS, lighting={"ambient": 0.5})
    senses = [w.Sight(range=5, fov=140, reaction_delay=0.5), w.Hearing(range=6)]
    at = [(0, 0), (5, 5), (8, 1), (14, 6)]
    world.add_many("g", at=at, senses=senses, mind=guard, faction="watch", gossip=w.Gossip())
    world.add("thief", at=(4, 0), mind=w.Wander(call_every=4))
    world.add("gem", at=(15, 0))
    return world


@pytest.mark.parametrize("seed", range(3))
def test_gossip_and_slow_noticing_raise_no_alarm(seed):
    report = audit(lambda: gossips(seed), seconds=15, trials=26)
    assert report.ok, report
    world = gossips(seed)
    world.run(seconds=15)
    assert world.metrics()["told"] > 0


@pytest.mark.parametrize("interval", [0.3, 1])
def test_a_guard_that_grabs_between_looks_raises_no_alarm(interval):
    def build():
        world = w.World(w.Grid.from_text("..............\n" * 6))
        world.add("thief", at=(6, 2), tags=["intruder"], speed=1, mind=w.Wander(radius=3))
        world.add("rock", at=(13, 5))
        world.add("guard", at=(1, 2), speed=3, mind=w.Guard(perception_interval=interval, sight_range=7))
        return world

    report = audit(build, seconds=8)
    assert report.ok, report
    world, caught = build(), []
    world.on("caught", caught.append)
    world.run(seconds=8)
    assert caught


def test_what_callbacks_and_the_host_tell_a_mind_is_no_cheat():
    def build():
        world = manor(lambda me: w.Intent("face", facing=me.state.get("tip", 0) + len(me.facts())))
        world.on("outcome", lambda event: world.learn("guard", "gem", "location", world["thief"].position))
        return world

    def host(world, intents):
        world["guard"].state["tip"] = world["thief"].position[0]

    report = audit(build, seconds=5, host=host, trials=26)
    assert report.ok, report


def test_a_mind_that_holds_the_world_but_reads_only_what_it_sees_is_noted_and_passes():
    def build():
        world = manor()
        world.set("guard", mind=lambda me: w.Intent("face", to=world[me.perceived[0]].position))
        return world

    report = audit(build, seconds=3, trials=13)
    assert report.ok and "Read from the world itself" in str(report)


def test_a_build_may_keep_its_world_in_a_global():
    kept = {}

    def build():
        kept["world"] = manor(halt_if(lambda me: kept["world"]["thief"].gold > 100))
        return kept["world"]

    assert [each.things for each in audit(build, seconds=2, trials=0).findings] == [("thief",)]


def test_one_cheat_among_a_thousand_honest_minds_is_found_and_the_sampling_is_stated():
    def build():
        world = w.World(w.Grid.from_text(("." * 100 + "\n") * 100))
        at = [(index % 100, index // 100 * 9) for index in range(1000)]
        world.add_many("v", at=at, senses=[w.Sight(range=3)], mind=lambda me: None)
        world.add("player", at=(99, 99))
        world.set("v617", mind=lambda me: w.Intent("face", to=world["player"].position))
        return world

    report = audit(build, ticks=4, trials=4)
    assert [(each.character, each.things) for each in report.findings] == [("v617", ("player",))]
    assert "A sample of 17 of the 1,000" in str(report)


def test_each_of_several_cheats_is_named():
    def build():
        world = manor()
        world.set("guard", mind=halt_if(lambda me: world["scout"].knows("guard")))
        world.set("scout", mind=lambda me: w.Intent("face", to=world["guard"].position))
        return world

    found = {each.character: each.things for each in audit(build, seconds=3, trials=0).findings}
    assert found == {"guard": ("scout",), "scout": ("guard",)}


def test_a_cheat_among_places_is_caught():
    def build():
        world = w.load_scenario("village")
        world.add("seer", "hill", senses=[w.Nearby()])
        world.set("seer", mind=lambda me: w.Intent("wait") if world["ford"].temperature > 99 else None)
        return world

    report = audit(build, ticks=3, characters=["seer"])
    assert "the temperature of 'ford'" in str(report.findings[0])


@pytest.mark.parametrize("cast", [[], ["cat"]])
def test_comparing_nothing_is_not_a_pass(cast):
    def build():
        world = w.World(w.Grid.from_text("...."))
        world.add("ann", at=(0, 0), senses=[w.Sight()], mind=lambda me: None)
        for name in cast:
            world.add(name, at=(2, 0))
        return world

    report = audit(build, seconds=1)
    assert not report and report.compared == {"ann": 0}
    assert [(each.kind, each.character) for each in report.findings] == [("untested", "ann")]


def test_no_time_or_no_mind_is_not_a_pass():
    assert not audit(manor, seconds=0).ok
    assert not audit(lambda: w.World(w.Grid.from_text("..")), seconds=1).ok


def test_a_report_says_that_it_is_no_proof_and_repeats():
    reports = [audit(manor, seconds=2, trials=8) for _ in range(2)]
    assert "a test and not a proof" in str(reports[0])
    assert reports[0].data() == reports[1].data()


def test_bad_input_is_named():
    same = manor()
    for build, options, words in [
        (same, {}, "a function that builds"),
        (lambda: None, {}, "must return a World"),
        (lambda: same, {}, "same one twice"),
        (manor, {"characters": ["gaurd"]}, "did you mean 'guard'"),
        (manor, {"trials": -1}, "trials must be at least 0"),
        (lambda: manor(lambda me: 1 / 0), {}, "the mind of 'guard' failed"),
    ]:
        with pytest.raises(w.WittingError, match=words):
            audit(build, seconds=1, **options)
