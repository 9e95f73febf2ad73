"""Things that respond, and the acts use, get and drop."""

import pytest

import witting as w


@pytest.fixture
def world():
    world = w.World(w.Grid.from_text("......"), dt=1)
    for name in ("ann", "bob"):
        world.add(name, at=(0, 0), body={"hunger": 0.9}, senses=[w.Sight()])
    return world


def do(world, kind, names=("ann",), **keywords):
    for name in names:
        world.order(name, w.Intent(kind, **keywords))
    world.step()
    return [world[name].outcome for name in names]


def test_a_verb_needs_a_response_and_a_thing_in_reach(world):
    world.add("bell", at=(1, 0), responses={"ring": {"sound": "ding", "changes": {"hunger": -0.2, "joy": 1}}})
    world.add("far bell", at=(3, 0), responses={"ring": {}})
    ear = world.add("ear", at=(5, 0), senses=[w.Hearing()])
    for target, verb in (("bell", "eat"), ("far bell", "ring"), ("nothing", "ring"), ("bob", "ring")):
        assert do(world, "use", target=target, what=verb) == ["failed"]
    assert do(world, "use", target="bell", what="ring") == ["done"]
    world.step()
    assert (world["ann"].body, [each.kind for each in ear.heard]) == ({"hunger": 0.7}, ["ding"])


@pytest.mark.parametrize("limit", [{"used_up": True}, {"takes": 1}, {"recharge": 5}])
def test_what_serves_only_one_goes_to_the_lowest_id(world, limit):
    world.add("bun", at=(0, 0), food_value=1.5, responses={"eat": {"changes": {"hunger": -0.4}, **limit}})
    assert do(world, "use", ("ann", "bob"), target="bun", what="eat") == ["done", "failed"]
    assert do(world, "use", ("bob",), target="bun", what="eat") == ["failed"]
    assert (world["ann"].body["hunger"], world["bob"].body["hunger"]) == (0.5, 0.9)
    world.run(5)
    assert do(world, "use", ("bob",), target="bun", what="eat") == [
        "done" if "recharge" in limit else "failed"
    ]


def test_a_dispenser_keeps_to_its_limit_and_uses_its_names_again(world):
    world.add("vendor", at=(1, 0), responses={"push": {"makes": {"tags": ["food"]}, "most": 2}})
    assert [do(world, "use", target="vendor", what="push") for _ in range(3)] == [
        ["done"],
        ["done"],
        ["failed"],
    ]
    world.remove("vendor/1")
    do(world, "use", target="vendor", what="push")
    assert (world.names[-2:], world["vendor/1"].position, world["vendor/1"].tags) == (
        ["vendor/1", "vendor/2"],
        (1, 0),
        ("food",),
    )


def test_one_thing_is_carried_at_a_time_and_none_is_snatched(world):
    world.add_many("ball", [(0, 0)] * 2, responses={"get": {}})
    world.add("rock", at=(0, 0))
    assert do(world, "get", target="rock") + do(world, "drop") == ["failed"] * 2
    assert do(world, "get", target="ball0") + do(world, "get", ("bob",), target="ball0") == ["done", "failed"]
    do(world, "get", target="ball1"), do(world, "go", to=(1, 0)), do(world, "drop")
    assert [(world[name].position, world[name].inside) for name in ("ball0", "ball1")] == [
        ((0, 0), None),
        ((1, 0), None),
    ]


def test_two_cannot_pick_each_other_up(world):
    world.crowd(["ann", "bob"]).set(responses={"get": {}})
    world.order("bob", w.Intent("get", target="ann"))
    do(world, "get", target="bob")
    assert world["ann"].inside is world["bob"].inside is None


def test_a_blow_hurts_its_target_and_a_teleporter_moves_its_user(world):
    world.set("bob", body={"pain": 0}, responses={"hit": {"inflicts": {"pain": 0.3}, "leads_to": (5, 0)}})
    do(world, "use", target="bob", what="hit")
    assert (world["bob"].body["pain"], world["ann"].position) == (0.3, (5, 0))


@pytest.mark.parametrize(
    ("responses", "message"),
    [
        (["eat"], "must map verbs"),
        ({"eat": {"hunger": -0.4}}, "response to 'eat'.*changes"),
        ({"eat": {"changes": {"hunger": -4}}}, "hunger"),
        ({"push": {"makes": {"tgas": ["food"]}}}, "did you mean 'tags'"),
        ({"push": {"leads_to": (9, 9)}}, "leads_to"),
        ({"push": {"calls": "lift"}}, "no lift"),
    ],
)
def test_a_bad_response_is_refused(world, responses, message):
    with pytest.raises(w.WittingError, match=message):
        world.add("thing", at=(0, 0), responses=responses)
    assert "thing" not in world


def test_a_verb_fails_once_its_destination_has_been_removed(world):
    world.add("tray", at=(3, 0))
    world.add("machine", at=(1, 0), responses={"push": {"makes": {"at": "tray"}}})
    world.remove("tray")
    assert do(world, "use", target="machine", what="push") == ["failed"]


def test_no_response_heals_the_dead(world):
    responses = {"hit": {"inflicts": {"health": -1}}, "heal": {"inflicts": {"health": 0.6}}}
    rat = world.add("rat", at=(1, 0), vitals=True, senses=["sight"], responses=responses)
    for verb in ("hit", "heal"):
        do(world, "use", target="rat", what=verb)
        world.step()
        assert rat.dead and rat.body["health"] == 0
