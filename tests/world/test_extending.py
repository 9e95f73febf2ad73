"""Users' own senses, predicates and acts, and what happens when they fail."""

import numpy as np
import pytest

import witting as w


@pytest.fixture
def world():
    world = w.World(w.Grid.from_text("...#..."))
    world.add("tree", at=(2, 0), fuel_value=2)
    world.add("cheese", at=(5, 0))
    return world


@w.act(reach=1.5)
def chop(character, intent, world):
    left = world[intent.target].fuel_value - 1
    world.set(intent.target, fuel_value=left)
    if left == 0:
        world.remove(intent.target)
        world.add("log", at=character.name)
        return "done"
    return None


def test_a_predicate_is_read_only_by_its_senses(world):
    def sniff(character, world):
        return np.array(world.near(character.position, 9))

    world.predicate("odour", sensed_by=[sniff], decay_time=10)
    world.set("cheese", odour="ripe"), world.set("tree", odour="pine")
    dog, man = world.add("dog", at=(0, 0), senses=[sniff]), world.add("man", at=(0, 0), senses=[w.Sight()])
    world.step(), world.disable("sniff"), world.step(10)
    fact = dog.knows("cheese", "odour")
    assert (fact.value, fact.confidence) == ("ripe", pytest.approx(np.exp(-1)))
    assert (man.perceived, man.knows("tree", "odour")) == (["tree", "dog"], None)


def test_an_act_needs_reach_and_lasts_until_it_returns_an_outcome(world):
    world.use(chop)
    crowd = world.add_many("v", at=[(0, 0), (1, 0)], mind=lambda me: w.Intent("chop", target="tree"))
    outcomes = [(world.step(), [one.outcome for one in crowd])[1] for _ in range(3)]
    assert outcomes == [["failed", None], ["failed", "done"], ["failed", "failed"]]
    assert world["v1"].contents == ["log"]


def test_an_order_given_by_an_act_is_carried_out_whole(world):
    calls = []

    @w.act
    def rally(character, intent, world):
        calls.append(intent.kind)
        for name in world.characters:
            world.order(name, w.Intent("go", to=(2, 0)))
        return "done"

    world.use(rally)
    crowd = world.add_many("v", at=[(0, 0)] * 2, mind=lambda me: None if me.time > 0.1 else w.Intent("rally"))
    world.run(3)
    assert (calls, crowd.positions.tolist()) == (["rally"], [[2, 0], [2, 0]])


def test_a_sense_may_remove_those_who_have_it(world):
    def duel(character, world):
        others = [name for name in world.characters if name != character.name]
        for name in others[:1]:
            world.remove(name)
        return others[1:]

    world.add_many("v", at=[(0, 0)] * 3, senses=[w.Sight(), duel])
    world.step()
    assert world.characters == ["v2"]
    assert world.add("v0", at=(0, 0), memory=w.Memory()).facts() == []


@pytest.mark.parametrize("part", ["mind", "sense", "act", "callback"])
def test_an_exception_names_the_character_and_leaves_the_world_usable(world, part):
    broken = [True]

    def fragile(*args):
        if broken:
            raise ZeroDivisionError("oops")

    parts = {"mind": {"mind": fragile}, "sense": {"senses": [fragile]}, "callback": {"senses": [w.Sight()]}}
    world.add("ann", at=(0, 0), **parts.get(part, {"mind": lambda me: w.Intent("fragile")}))
    bob = world.add("bob", at=(4, 0), mind=lambda me: w.Intent("go", to=(6, 0)))
    if part == "act":
        world.use(w.act(fragile))
    world.on("noticed", fragile)
    with pytest.raises(w.UserCodeError, match=r"ann.*ZeroDivisionError: oops") as caught:
        world.step()
    assert (caught.value.character, type(caught.value.__cause__)) == ("ann", ZeroDivisionError)
    assert bob.position == pytest.approx((4.15, 0))
    broken.clear()
    world.run(2)
    assert bob.position == (6, 0)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"mind": lambda me: "go"}, "expected an Intent"),
        ({"mind": lambda me: w.Intent("go", to=(99, 0))}, "off the map"),
        ({"mind": lambda me: me.knows("tree", withn=1)}, "did you mean 'within'"),
        ({"senses": [lambda one, world: "tree"]}, "list of names"),
        ({"senses": [lambda one, world: ["tre"]]}, "did you mean 'tree'"),
        ({"senses": [lambda one, world: world.step()]}, "middle of a step"),
    ],
)
def test_a_bad_result_names_the_character_and_the_cause(world, parts, message):
    world.add("ann", at=(0, 0), **parts)
    with pytest.raises(w.UserCodeError, match=f"'ann'.*{message}"):
        world.step()


def guard(me):
    return w.Intent("sound", what="mine")


def test_a_mind_with_a_built_in_name_is_never_taken_for_the_built_in(tmp_path):
    world = w.World(w.Grid.from_text("..."))
    world.schedule(0.1, "add", name="ann", at=(0, 0), mind=guard)
    world.schedule(0.1, "add", name="bob", at=(0, 0), mind=w.Guard())
    world.save(tmp_path / "a.witting")
    for each in (world, w.World.load(tmp_path / "a.witting", plugins=[guard])):
        each.step()
        assert each["ann"].mind is guard and each["bob"].mind.status.phase == "idle"

    (path := tmp_path / "a.yaml").write_text("space: {text: ...}\ncast: {ann: {at: [0, 0], mind: guard}}")
    with pytest.raises(w.WittingError, match="write own:guard for yours"):
        w.load_scenario(path, plugins=[guard])
    world = w.load_scenario(path, plugins=[guard], overrides={"cast.ann.mind": "own:guard"})
    assert world["ann"].mind is guard


def test_a_sense_named_like_a_built_in_one_is_told_why_not(world):
    def smell(character, world):
        return []

    with pytest.raises(w.WittingError, match=r"'smell', which is built in; rename .* by its name"):
        world.add("dog", at=(0, 0), senses=[smell])


def test_a_thinker_given_as_a_mind_can_be_scheduled_and_recorded(world, tmp_path):
    recording = world.record()
    world.add("ann", at=(0, 0), mind=w.Thinker(role="a cook"))
    world.schedule(0, "add", name="bob", at=(1, 0), mind=w.Thinker(role="a groom"))
    world.step()
    recording.save(tmp_path / "day.rec")
    assert world["bob"].thinker.settings.role == "a groom"
    assert w.Recording.load(tmp_path / "day.rec").at(1).digest() == world.digest()


def test_what_a_sense_moves_away_later_in_its_pass_is_not_seen_there():
    def sniff(character, world):
        if character.name == "bob":
            world.place("thief", (19, 0))
        return world.near(character.position, 3)

    world = w.World(w.Grid.from_text("." * 20))
    world.add("thief", at=(2, 0))
    world.add("stone", at=(1, 0))
    ann = world.add("ann", at=(0, 0), senses=[sniff])
    world.add("bob", at=(9, 0), senses=[sniff])
    world.step()
    assert ann.knows("stone") and not ann.knows("thief")
