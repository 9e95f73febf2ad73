import math

import pytest

import witting as w
from tests.study.test_audit import AsAnObject, manor
from witting.testing import FakeMe, assert_fair


def coward(me):
    me.state["calls"] = me.state.get("calls", 0) + 1
    return w.Intent("go", to=(1, 1)) if me.knows("thief", within=10) else None


def test_a_mind_is_tested_with_no_world():
    me = FakeMe()
    assert isinstance(me, w.Me) and coward(me) is None
    assert coward(me.see("thief", at=(5, 5))).to == (1, 1)
    assert coward(me.wait(9)) and not coward(me.wait(2))
    assert me.state == {"calls": 4}


def test_it_is_what_it_was_told_to_be():
    me = FakeMe("ann", time=60, dt=0.5, state={"a": 1}, position=(3, 4), facing=90, body={"hunger": 0.7})
    me.set(outcome="blocked", danger=0.4).set(speed=2)
    assert (me.name, me.time, me.dt, me.position, me.facing, me.speed) == ("ann", 60, 0.5, (3, 4), 90, 2)
    assert (me.body, me.state, me.outcome, me.danger) == ({"hunger": 0.7}, {"a": 1}, "blocked", 0.4)
    assert (me.wait().time, me.outcome, me.danger) == (60.5, None, 0.4)


def test_percepts_last_until_time_passes_and_facts_fade():
    me = FakeMe().hear((9, 9), "clink").see("maid", (2, 2), tags=["staff"], wearing="apron").hear((1, 9))
    assert me.perceived == ["maid"] and sorted(each.kind for each in me.heard) == ["clink", "noise"]
    assert any((9, 9) in each.region for each in me.heard)
    me.wait("12h")
    fact = me.knows("maid", "wearing")
    assert (me.perceived, me.heard) == ([], [])
    assert (fact.value, fact.provenance, fact.tags) == ("apron", "observed", ("staff",))
    assert fact.confidence == pytest.approx(1 / math.e)


def test_it_can_be_told_and_taught():
    me = FakeMe(time=100).learn("chest", "gold", 7, age=30).told("bob", "thief", value=(8, 1))
    me.told("cy", "bush", value=(2, 2), gone=True).see("cat", (1, 1))
    assert me.knows("chest", "gold").observed_at == 70 and me.knows("chest") is None
    assert (me.knows("thief").value, me.knows("thief").chain) == ((8, 1), ["bob", "me"])
    assert me.knows("bush").gone_at == 100 and me.perceived == ["cat"]


def test_it_can_live_among_places():
    places = w.Places()
    for name in ("inn", "well"):
        places.add(name)
    places.connect("inn", "well", sound=0.5)
    me = FakeMe(space=places, position="well").see("bush", "inn", food_value=3).see("inn", temperature=50)
    assert [fact.position for fact in me.facts(predicate="food_value", near=me.position)] == ["inn"]
    assert me.knows("inn", "temperature").value == 50


def test_its_draws_follow_the_seed():
    draws = [FakeMe(seed=seed).rng.random() for seed in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2]


def test_a_slip_is_named():
    with pytest.raises(w.WittingError, match="did you mean 'facing'"):
        FakeMe(facng=3)


def test_assert_fair_fails_with_the_report():
    def rigged():
        world = manor()
        world.set("guard", mind=AsAnObject(world))
        return world

    assert assert_fair(manor, seconds=2, trials=4).compared["guard"] > 0
    with pytest.raises(AssertionError, match=r"'guard' cheats.*where 'thief' is"):
        assert_fair(rigged, seconds=2, trials=4)
