"""Scripts in every space, and brains with the rest of the engine."""

import numpy as np
import pytest

import witting as w
from witting.scenario.doubts import doubts
from witting.world import saves

EAT = {"eat": {"changes": {"hunger": -0.4}, "used_up": True}}
MAZE = """
##########
#........#
#.######.#
#.#....#.#
#.#.##.+.#
##########
"""


def _places(kind):
    places = kind()
    for name in "abcd":
        places.add(name)
    for a, b in ("ab", "bc", "cd"):
        places.connect(a, b, light=0)
    return places, "a", "d"


def _level():
    floor, wall = [(0, 0, 0), (0, 0, 6), (6, 0, 6), (6, 0, 0)], [(3, 0, 0), (3, 0, 4), (3, 3, 4), (3, 3, 0)]
    return (
        w.Level(floor + wall, [(0, 1, 2), (0, 2, 3), (4, 5, 6), (4, 6, 7)], cell_size=0.3),
        (1, 0, 1),
        (5, 0, 1),
    )


SPACES = {
    "rooms": lambda: _places(w.Rooms),
    "places": lambda: _places(w.Places),
    "grid": lambda: (w.Grid.from_text(MAZE), (1, 4), (3, 4)),
    "pixels": lambda: (w.Grid.from_text(MAZE, cell_size=16), (24, 72), (56, 72)),
    "level": _level,
}


def hunt(space, genome, dt=0.2, smell=1, **keywords):
    space, here, there = SPACES[space]()
    world = w.World(space, dt=dt, **keywords)
    world.channel("food_smell", by="diffusion")
    world.add("bun", at=there, tags=["food"], responses=EAT, emissions={"food_smell": smell})
    world.step(60)
    speed = 1.5 * getattr(space, "cell_size", 1) if space.dims == 2 else 1.5
    world.add("pip", at=here, speed=speed, mind=w.Brain(genome=genome), body={"hunger": 0.9})
    return world


@pytest.mark.parametrize("dt", [0.07, 0.5])
@pytest.mark.parametrize("space", SPACES)
def test_it_follows_a_smell_picks_up_the_food_and_eats(genes, space, dt):
    world, kinds = hunt(space, genes({"eat food": {"hunger": -0.4}}), dt), []
    while "bun" in world and world.time < 95:
        kinds.append(world.step()["pip"].kind)
        assert "bun" not in world or world["bun"].inside == ("pip" if "get" in kinds else None)
    assert ("bun" in world, world["pip"].body["hunger"], kinds[-1]) == (False, 0.5, "use")


@pytest.mark.parametrize("space", ["grid", "pixels", "level"])
def test_a_long_step_does_not_slow_it_along_a_smell(genes, space):
    def way_left(dt):
        world = hunt(space, genes({"eat food": {"hunger": -0.4}}), dt)
        world.set("pip", senses=[w.Smell()], mind=world["pip"].mind.but(speak_every=None))
        start = world["pip"].position
        world.run(4)
        here, bun = world["pip"].position, world["bun"].position
        return world.space.route(here, bun).length / world.space.route(start, bun).length

    assert way_left(2) <= way_left(0.1) + 0.05 < 0.9


@pytest.mark.parametrize("space", SPACES)
def test_every_verb_is_carried_out_in_every_space(space):
    standard, done = w.Genome.standard(), set()
    world = hunt(space, w.Genome(categories=["toy"], verbs=standard.verbs, drives=standard.drives), smell=0)
    world.set("pip", body={name: 0 for name in standard.drives})
    start, responses = (
        world["pip"].position,
        dict.fromkeys(("push", "pull", "deactivate", "eat", "hit", "get")),
    )
    world.add("ball", at=start, tags=["toy"], responses=responses)
    for verb in standard.verbs:
        world.sound(world["pip"].position, kind=f"{verb} toy")
        for _ in range(60):
            world.step()
            if (status := world["pip"].mind.status).phase == "pausing" and status.decision == verb:
                done.add(verb)
                break
        world.place("pip", start)
    assert (done, world.metrics().get("disappointed")) == (set(standard.verbs), None)


def test_no_progress_for_twenty_seconds_disappoints(pen):
    world, times = pen({"eat food": {"hunger": 0.4}}, {"hunger": 1}), []
    world.set("pip", speed=0)
    world.add("bun", at=("pen", 25), tags=["food"], responses=EAT)
    world.on("disappointed", lambda event: times.append(event.time))
    world.run(25)
    assert times == [20.2]


def test_a_homesick_creature_goes_home():
    world = w.load_scenario("ark")
    world.set("tansy", body={"homesickness": 1, "boredom": 0, "hunger_carbohydrate": 0, "hunger_protein": 0})
    while world["tansy"].body["homesickness"] > 0.9 and world.time < 60:
        world.step()
    assert world["tansy"].position[0] == "cabin"


def test_a_response_that_names_no_level_of_the_creature_is_warned_of(pen, caplog):
    world = pen({"eat food": {"hunger": 0.4}}, {"hunger": 1})
    world.add("bun", at=("pen", 20), tags=["food"], responses={"eat": {"changes": {"hungre": -0.4}}})
    world.run(5)
    assert caplog.text.count("unknown drive 'hungre'; did you mean 'hunger'?") == 1
    assert doubts(world) == ["bun has a response that changes hungre, which no body has"]


def test_a_content_creature_takes_advice_and_a_starving_one_does_not(pen):
    def walk(hunger):
        world = pen({"eat food": {"hunger": 0.4}}, {"hunger": hunger})
        world.add("bun", at=("pen", 10), tags=["food"]), world.add("post", at=("pen", 30))
        world.step()
        world.advise("pip", "approach", "post")
        world.run(3)
        return world["pip"].position[1] - 20

    assert walk(0.2) > 3 > -3 > walk(1)


def test_the_host_can_do_the_moving(genes):
    world = hunt("rooms", genes({"eat food": {"hunger": -0.4}}), move=False)
    for _ in range(20):
        before, intent = world["pip"].position, world.step()["pip"]
        assert world["pip"].position == before
        if intent and intent.kind == "go":
            world.place("pip", intent.next)
    assert "bun" not in world


def test_a_trained_creature_lives_on_in_another_world(tmp_path):
    ark = w.load_scenario("ark")
    ark.run(40)
    ark.tickle("sprout")
    w.save_creature(ark["sprout"], tmp_path / "sprout.yaml")
    assert w.load_creature(tmp_path / "sprout.yaml") == w.export_creature(ark["sprout"])
    (tmp_path / "yard.yaml").write_text(
        "space: {text: '...'}\ncast: {guest: {at: [0, 0], mind: {brain: sprout.yaml}}}"
    )
    old, new = ark["sprout"].mind, w.load_scenario(tmp_path / "yard.yaml")["guest"].mind
    for field in ("weights", "age", "stage", "dreamt"):
        assert getattr(new.status, field) == getattr(old.status, field)
    assert new.sex == old.sex
    assert new.status.weights != w.load_scenario("ark")["sprout"].mind.status.weights


def test_new_settings_keep_what_was_learnt_and_a_new_genome_does_not(pen, genes):
    world = pen({"eat food": {"hunger": 0.4}}, {})
    world.set("pip", mind=world["pip"].mind.but(curiosity=0.5))
    assert list(world["pip"].mind.status.weights) == ["eat food"]
    world.add("moss", at="pen", mind="brain", body={"boredom": 1})
    world.set("pip", mind=w.Brain(genome=genes({"push toy": {"boredom": -0.3}})))
    world.run(2)
    assert list(world["pip"].mind.status.weights) == ["push toy"]
    assert len(world["moss"].mind.status.drives) == 20
    world.remove("pip")
    world.run(1)
    assert world.add("pip", at="pen", mind=w.Brain(genome=genes())).mind.status.weights == {}


def test_an_age_or_weights_apply_only_when_they_are_new(pen, genes, tmp_path):
    def standing(name):
        status = world[name].mind.status
        return status.age, round(status.weights["eat food"]["hunger"].short, 3)

    learnt = {"eat food": {"hunger": 0.4}, "push toy": {"pain": -0.1}}
    brain = w.Brain(genome=genes(), age=0, learnt=learnt, recovery=0, consolidation=0)
    world = pen({}, {})
    world.add("bun", at=("pen", 20), tags=["food"], responses={"eat": {"changes": {"hunger": -0.8}}})
    world.add("moss", at=("pen", 20), mind=brain)
    world.order("moss", w.Intent("use", target="bun", what="eat"))
    world.run(2)
    world.save(tmp_path / "a.witting")
    world = w.World.load(tmp_path / "a.witting")
    assert standing("moss") == (2, 0.6)

    reordered = brain.but(learnt={"push toy": {"pain": (-0.1, -0.1)}, "eat food": {"hunger": 0.4}})
    for same in (brain.but(learning=False), world["moss"].mind.but(curiosity=1), reordered):
        world.set("moss", mind=same)
        assert standing("moss") == (2, 0.6)
    world.crowd(["pip", "moss"]).set(mind=brain)
    assert (standing("pip"), standing("moss")) == ((0, 0.4), (2, 0.6))

    world.set("moss", mind=brain.but(age=5))
    assert standing("moss") == (5, 0.6)
    world.run(1)
    world.set("moss", mind=brain.but(age=5, learnt={"eat food": {"hunger": 0.1}}))
    assert standing("moss") == (6, 0.1)
    world.set("pip", mind=None)
    world.set("pip", mind=brain)
    assert standing("pip") == (0, 0.4)


@pytest.mark.parametrize(
    ("arrays", "width"),
    [
        ("notice stimulus", 2),
        ("notice", 5),
        ("stimulus", 5),
        ("drive response short long", 0),
        ("drive response short long", 6),
        ("drive response", 8),
        ("short long", 8),
        ("response", 8),
    ],
)
def test_a_save_whose_lobes_are_too_narrow_or_disagree_is_refused(pen, arrays, width, tmp_path):
    pen({"eat food": {"hunger": 0.4}}, {}).save(path := tmp_path / "a.witting")
    state = saves.read(path)
    for table in (state["minds"]["brain"][key] for key in ("roster", "dendrites")):
        for name in table.keys() & arrays.split():
            table[name] = np.zeros((len(table[name]), width), table[name].dtype)
    saves.write(state, path)
    with pytest.raises(w.SaveError, match="wrong type or shape"):
        w.World.load(path)


def test_a_save_with_a_stimulus_for_a_category_that_has_died_out_is_refused(pen, genes, tmp_path):
    world = pen({}, {}, genome=w.Genome.standard())
    world.set("pip", mind=None)
    world.set("pip", mind=w.Brain(genome=genes()))
    world.save(path := tmp_path / "a.witting")
    assert w.World.load(path).digest() == world.digest()
    state = saves.read(path)
    state["minds"]["brain"]["roster"]["stimulus"][:, -1] = 1
    saves.write(state, path)
    with pytest.raises(w.SaveError, match="a category that it lacks"):
        w.World.load(path)


def test_saves_forks_and_recordings_go_on_alike_in_the_middle_of_a_ride(tmp_path):
    world = w.load_scenario("ark")
    recording = world.record()
    world.schedule(2, "tickle", name="pip")
    world.add("guest", at=("garden", 1), mind=w.Brain(genome=w.Genome(extends="standard", instincts=False)))
    while not world["lift"].contents:
        world.step()
        world.sound(world["tansy"].position, kind="toy"), world.slap("tansy")
    world.step()
    world.save(tmp_path / "ark.witting"), recording.save(tmp_path / "run.witting")
    copies = [world.fork(), w.World.load(tmp_path / "ark.witting")]
    copies.append(w.Recording.load(tmp_path / "run.witting").at(world.ticks))
    for each in (world, *copies):
        str(each.why("pip"))
        each.run(ticks=100)
    assert {each.digest() for each in copies} == {world.digest()}


def test_threads_change_nothing():
    def digest(threads):
        world = w.World(w.Grid.from_text(("." * 100 + "\n") * 100), dt=0.2, threads=threads)
        cells = [(x, y) for x in range(0, 100, 3) for y in range(0, 100, 3)]
        world.add_many("toy", cells[::2], tags=["toy"], responses={"push": {"changes": {"boredom": -0.1}}})
        world.add_many("pip", cells, tags=["pipkin"], mind=w.Brain(range=4))
        world.run(ticks=12)
        return world.digest()

    assert digest(1) == digest(2)


def test_the_ark_passes_the_audit():
    report = w.audit(lambda: w.load_scenario("ark"), seconds=8)
    assert report.ok, str(report)
