import json

import pytest

import witting as w


def coward(me):
    thief = me.knows("thief", within=10)
    return me.choose(
        {
            "hide": (thief.confidence if thief else 0, w.Intent("go", to=(0, 0))),
            "sweep": (0.3, w.Intent("wait")),
        }
    )


def rumour(**settings):
    """The maid sees the thief, and word reaches ann by way of the cook."""
    world = w.World(w.Grid.from_text("." * 40), **settings)
    world.add("thief", at=(39, 0))
    world.add("maid", at=(34, 0), senses=[w.Sight(range=6)])
    world.add("cook", at=(27, 0), senses=[w.Hearing(range=8)])
    world.add("ann", at=(20, 0), senses=[w.Hearing(range=8)], mind=coward)
    world.step()
    for teller, listener in (("maid", "cook"), ("cook", "ann")):
        world[teller].tell(listener, "thief")
        world.step()
    return world


def test_why_gives_the_action_its_runners_up_and_the_chain_back_to_the_sighting():
    why = rumour().why("ann")
    assert (why.action.kind, why.chosen, [option.name for option in why.runners_up]) == (
        "go",
        "hide",
        ["sweep"],
    )
    assert [(fact.subject, fact.chain, fact.observed_at) for fact in why.facts] == [
        ("thief", ["maid", "cook", "ann"], 0.1)
    ]
    for words in (
        "go to (0, 0)",
        "over sweep at 0.3",
        "thief was at (39, 0)",
        "began with maid",
        "maid told cook at 0.2 s",
        "cook told ann",
    ):
        assert words in str(why)
    assert [spell.kind for spell in why.spells] == ["go", "wait"]
    assert json.loads(json.dumps(why.data(), allow_nan=False))["facts"][0]["tellings"][0]["teller"] == "maid"


def test_why_shows_what_was_asked_for_and_not_known():
    world = rumour()
    world.run(seconds=11)
    assert (world.why("ann").unknown, world.why("ann").facts) == ([("thief", "location")], [])


def test_facts_are_shown_as_they_were_read_by_a_mind_that_then_keeps_to_its_plan():
    def planner(me):
        if "goal" not in me.state:
            me.state["goal"] = me.knows("bush").value
        return w.Intent("go", to=me.state["goal"])

    world = w.World(w.Grid.from_text("." * 9))
    world.add("bush", at=(8, 0))
    world.add("ann", at=(0, 0), senses=[w.Sight()], mind=planner)
    world.step()
    world.place("bush", (7, 0))
    world.run(ticks=5)
    why = world.why("ann")
    assert (why.decided_at, why.facts[0].value) == (0.1, (8, 0))


def test_it_is_the_same_from_a_save_and_a_fork(tmp_path):
    world = rumour()
    world.save(tmp_path / "save")
    assert (
        w.World.load(tmp_path / "save", plugins=[coward]).why("ann")
        == world.fork().why("ann")
        == world.why("ann")
    )


def test_history_is_bounded_can_be_switched_off_and_changes_no_digest():
    kept, off = rumour(history=3), rumour(history=0)
    assert kept.digest() == off.digest()
    assert "History is switched off" in str(off.why("ann")) and not off.why("ann").facts
    kept.set("ann", mind=lambda me: w.Intent("go", to=(round(me.time * 10) % 30, 0)))
    kept.run(ticks=20)
    assert [spell.since for spell in kept.why("ann").spells] == [2.3, 2.2, 2.1]


def test_a_villagers_flight_traces_to_the_temperature_that_it_felt_a_tick_before():
    places = w.Places()
    places.add("inn")
    places.add("square")
    places.connect("inn", "square", light=1)
    world = w.World(places, dt=60)
    world.add("kira", at="inn", mind=w.Villager())
    world.disable("acts")
    world.set("inn", temperature=300)
    world.step()
    world.set("inn", temperature=500)
    world.step()
    why = world.why("kira")
    assert (why.chosen, why.danger.value, why.danger.place, why.danger.temperature) == ("flee", 1, "inn", 300)
    assert "the temperature of inn was 300 °C" in str(why)


def test_every_villager_can_say_why_all_day():
    world, reasons = w.load_scenario("village"), set()
    for _ in range(30):
        world.run(ticks=23)
        for name in world.characters:
            why = world.why(name)
            json.dumps(why.data(), allow_nan=False)
            if why.chosen == "eat" and why.options[0].subject in world.names:
                reasons |= {fact.predicate for fact in why.facts}
    assert {"food_value", "location"} <= reasons


@pytest.mark.parametrize("options", [[1], {"a": 1}, {"a": (float("nan"), None)}])
def test_bad_options_name_the_character(options):
    world = w.World(w.Grid.from_text("."))
    world.add("ann", at=(0, 0), mind=lambda me: me.choose(options))
    with pytest.raises(w.UserCodeError, match="'ann'"):
        world.step()


def test_facing_a_direction_is_worded_as_turning():
    world = w.World(w.Grid.from_text(".."))
    world.add("ann", at=(0, 0), turn_rate=10, mind=lambda me: w.Intent("face", facing=90))
    world.step()
    assert str(world.why("ann")).startswith("At 0.1 s, ann means to turn.")
