"""Reports and claims, by radio and by voice."""

import math

import pytest

import witting as w
from tests.minds.guard.scenes import FIELD, at, ended, flat, glimpse, scene, until


def with_mate(spot=(0, 20), squad="watch", **settings):
    world, guard = scene(squad="watch", **settings)
    mate = world.add("mate", at=at(world, *spot), facing=180, speed=3, squad=squad, mind=guard.mind.but())
    return world, guard, mate


def test_a_report_arrives_in_the_next_step_with_its_original_time(kind):
    world, _, mate = with_mate(kind=kind)
    world.step()
    assert mate.knows("thief") is None
    world.step()
    fact, status = mate.knows("thief"), mate.mind.status
    assert (fact.provenance, fact.observed_at, list(fact.chain)) == ("told", 0.1, ["guard", "mate"])
    assert (status.evidence, flat(status.anchor)) == ("report", (12, 9))


@pytest.mark.parametrize("squad", [None, "others"])
def test_reports_stay_in_the_squad(squad):
    world, _, mate = with_mate(squad=squad)
    world.run(seconds=1)
    assert (mate.knows("thief"), mate.mind.status.phase) == (None, "idle")


@pytest.mark.parametrize(("reach", "told"), [(20, True), (10, False)])
def test_by_voice_a_report_carries_only_as_far_as_earshot(kind, reach, told):
    world, _, mate = with_mate((0, 3), kind=kind, link="voice", hearing_range=reach, speed=0)
    world.run(ticks=3)
    assert (mate.mind.status.evidence == "report") == told


def test_a_relayed_report_keeps_its_time():
    world, guard, _ = with_mate(
        (12, 9), drawing=FIELD, post=(20, 9), seen=(25, 9), link="voice", hearing_range=9
    )
    far = world.add("far", at=(4, 9), facing=180, squad="watch", mind=guard.mind.but())
    glimpse(world)
    status = until(world, lambda status: status.evidence, "far")
    assert list(far.knows("thief").chain) == ["guard", "mate", "far"]
    assert status.deadline == pytest.approx(12.1)


def test_a_report_opens_no_episode_and_lasts_for_retention(kind):
    world, _, _ = with_mate(kind=kind, max_search=2)
    glimpse(world)
    status = ended(world, "mate")
    assert (status.reason, status.attempts, status.predictions) == ("Expired", 0, ())
    assert world.time == pytest.approx(12.1)


def test_a_report_does_not_extend_a_personal_episode():
    world, guard, _ = with_mate((12, 20), speed=0)
    world.step()
    world.place("thief", (8, 20))
    world.set("mate", speed=0)
    world.run(seconds=3)
    status = guard.mind.status
    assert guard.knows("thief").observed_at > 2
    assert (status.evidence, status.anchor, status.deadline) == ("memory", (12, 9), pytest.approx(12.1))


def gaps(kind, search, **settings):
    """How far apart the goals of two guards are, in each step after both have heard of the other's."""
    world, guard = scene(kind=kind, squad="watch", fov=60, min_gain=0.02, search=search, **settings)
    mate = world.add("mate", at=guard.position, facing=90, speed=3, squad="watch", mind=guard.mind.but())
    glimpse(world)
    minds, found, before = (guard.mind, mate.mind), [], None
    for _ in range(60):
        world.step()
        goals = [goal and goal.position for goal in (mind.status.goal for mind in minds)]
        if all(goals) and goals == before:
            found.append(math.dist(*goals))
        before = goals
    return found


@pytest.mark.parametrize("radius", [2, 4])
def test_a_claim_keeps_squadmates_apart_by_its_radius(kind, search, radius):
    found = gaps(kind, search, claim_radius=radius)
    assert len(found) > 10
    assert min(found) >= radius


def test_without_a_radius_both_take_the_anchor():
    assert gaps("grid", "viewpoints", claim_radius=0)[0] == 0


def test_a_claim_lost_to_a_squadmate_costs_no_attempt():
    world, guard, mate = with_mate((13, 3))
    world.set("mate", facing=90)
    glimpse(world)
    world.step()
    assert guard.mind.status.goal.position == mate.mind.status.goal.position == (12, 9)
    status = until(world, lambda status: status.goal and status.goal.position != (12, 9), "mate")
    assert (status.attempts, status.viewpoints[0].verdict) == (1, "claimed")
    assert [claim.owner for claim in status.claims] == ["mate", "guard"]
    assert "claimed" in str(world.why("mate"))


def test_a_large_squad_keeps_the_claims_that_matter():
    world, guard = scene(FIELD, post=(2, 2), seen=(5, 2), squad="watch", sight_range=4, speed=0.1)
    mind = guard.mind.but()
    world.add_many("far", at=[(2 + 2 * n, 25) for n in range(12)], facing=90, squad="watch", mind=mind)
    world.add_many("prey", at=[(2 + 2 * n, 28) for n in range(12)], tags=["intruder"])
    world.add("near", at=(2, 6), squad="watch", mind=w.Guard(perception_interval=0, sight_range=4))
    world.add("close", at=(5, 6), tags=["intruder"])
    world.step()
    for name in ("thief", "close", *(f"prey{n}" for n in range(12))):
        world.remove(name)
    world.run(ticks=2)
    assert "near" in [claim.owner for claim in guard.mind.status.claims]
