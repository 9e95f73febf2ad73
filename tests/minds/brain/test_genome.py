"""Genomes, their files, and their chemistry."""

import pytest
from pytest import approx

import witting as w

DOG = """\
# A dog.
categories: [bone]
verbs: [eat]
drives: [hunger]
chemicals:
  sugar: {half_life: 1min}
reactions:
  burn: {takes: {sugar: 1, hunger: 1}, half_life: 5s}
instincts:
  adult:
    eat bone: {hunger: -0.4}
"""


def test_the_standard_genome_has_the_usual_numbers():
    genome = w.Genome.standard()
    assert [len(each) for each in (genome.categories, genome.verbs, genome.drives)] == [40, 14, 20]
    assert list(genome.categories).index("food") == 11


def test_a_genome_extends_the_standard_one_entry_by_entry():
    changes = {
        "emitters": {"grow_bored": {"gain": 0.5}, "tire": False},
        "categories": ["bone"],
        "instincts": False,
    }
    genome, standard = w.Genome(extends="standard", **changes), w.Genome.standard()
    assert genome.emitters["grow_bored"] == standard.emitters["grow_bored"].but(gain=0.5)
    assert standard.emitters.keys() - genome.emitters.keys() == {"tire"}
    assert (list(genome.categories), genome.instincts) == ([*standard.categories, "bone"], {})


def test_a_genome_extends_any_other_and_a_new_stage_takes_its_place_by_age():
    parent = w.Genome(extends="standard", stages={"teen": "5min"}, categories={"bone": {"tags": "biscuit"}})
    child = w.Genome(extends=parent, emitters={"tire": {"gain": 1}})
    assert list(child.stages) == ["baby", "child", "teen", "adult"]
    assert child.categories["bone"].tags == ("biscuit",)
    assert child == parent.but(emitters=parent.emitters | {"tire": parent.emitters["tire"].but(gain=1)})


def test_a_verb_has_the_script_of_its_name_however_it_is_listed():
    verbs = {"rest": {"changes": {"a": -0.1}}, "eat": None, "get": {"script": "use"}, "poke": None}
    genome = w.Genome(verbs=verbs, drives=["a"], instincts={"adult": None})
    assert [each.script for each in genome.verbs.values()] == ["rest", "take", "use", "use"]
    assert w.Genome(**genome.model_dump(exclude_defaults=True)) == genome


def test_genomes_that_have_died_out_are_not_kept(genes, tmp_path):
    world, sizes = w.World(w.Grid.from_text("...."), dt=0.2), []
    world.add("elder", at=(0, 0), mind=w.Brain(genome=genes()))
    for generation in range(12):
        strength = (generation + 10) / 100
        young = world.add("young", at=(1, 0), mind=w.Brain(genome=genes({"eat food": {"hunger": -strength}})))
        world.step()
        assert young.mind.status.weights["eat food"]["hunger"].short == strength
        world.remove("young")
        sizes.append(len(world._engine.decision.minds["brain"].breeds))
    world.save(tmp_path / "save")
    loaded = w.World.load(tmp_path / "save")
    assert (set(sizes), loaded["elder"].mind.genome, loaded.digest()) == ({2}, genes(), world.digest())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_however_it_was_saved_and_a_scenario_finds_it(tmp_path, encoding):
    (tmp_path / "dog.yaml").write_text(DOG, encoding, newline="\r\n")
    (tmp_path / "yard.yaml").write_text(
        "space: {text: '.'}\ncast: {rex: {at: [0, 0], mind: {brain: {genome: dog.yaml}}}}"
    )
    rex = w.load_scenario(tmp_path / "yard.yaml")["rex"]
    assert rex.mind.genome == w.load_genome(tmp_path / "dog.yaml")
    assert (rex.body, rex.mind.status.weights) == (
        {"hunger": 0, "sugar": 0},
        {"eat bone": {"hunger": (0.4, 0.4)}},
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "{sugar: 1,",
            "{suger: 1,",
            r"line 8: .*'burn' in reactions names an unknown chemical 'suger'; did you mean 'sugar'",
        ),
        ("half_life: 5s", "half_life: -5", "line 8: .*half_life"),
        ("half_life: 1min", "halflife: 1min", "line 6: .*did you mean 'half_life'"),
        ("eat bone", "eat bones", "line 11: .*unknown category 'bones'"),
        ("eat bone", "eat", "line 11: .*takes one category"),
        ("{hunger: -0.4}", "{sugar: -0.4}", "line 11: .*unknown drive 'sugar'"),
        ("{hunger: -0.4}", "{hunger: -4}", "line 11: .*-1"),
        ("adult:", "puppy:", "line 10: .*unknown stage 'puppy'"),
        ("[bone]", "[bone, eat]", "'eat' is in verbs, and also in categories"),
        ("[bone]", "[old bone]", "must be one word"),
        ("[bone]", "[bone, 7]", "line 2: .*categories"),
        ("sugar: {", "death: {", "signals and functions"),
        ("verbs: [eat]", "", "verbs is required"),
        ("# A dog.", "stages: {adult: 5}", "line 1: .*begins at 0"),
        ("  adult:\n", "", "line 10: .*by stage, then action, then drive"),
        ("# A dog.", "extends: standard\nreceptors: {starv: false}", "line 2: .*did you mean 'starve'"),
        ("# A dog.", "extends: wolf", "line 1: .*choose from standard"),
        (
            "# A dog.",
            "emitters: {e: {signal: running, chemical: sugar, gain: 1}}",
            "unknown chemical or signal",
        ),
        ("# A dog.", "receptors: {r: {chemical: sugar, sets: joy}}", "unknown chemical or function 'joy'"),
        (DOG, "", "empty"),
        (DOG, "- a list", "mapping|keys"),
    ],
)
def test_a_fault_is_refused_with_its_line_and_cause(tmp_path, old, new, message):
    (tmp_path / "dog.yaml").write_text(DOG.replace(old, new))
    with pytest.raises(w.WittingError, match=f"dog.yaml.*({message})"):
        w.load_genome(tmp_path / "dog.yaml")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"genome": "dog.yaml"}, "load_genome reads a file"),
        ({"learnt": {"eat fod": {}}}, "did you mean 'food'"),
        ({"learnt": {"eat food": {"hunger": 0.1}}}, "unknown drive 'hunger'"),
    ],
)
def test_a_bad_brain_is_refused(settings, message):
    with pytest.raises(w.WittingError, match=message):
        w.Brain(**settings)


@pytest.mark.parametrize("dt", [0.1, 1, 10])
def test_half_lives_reactions_emitters_and_receptors_at_any_step(pen, genes, dt):
    genome = genes(
        interval=1,
        chemicals={"fading": {"level": 0.8, "half_life": 5}, "fleeting": {"level": 1, "half_life": 0}}
        | {"a": {"level": 0.8}, "b": {"level": 0.2}, "steady": {"level": 0.7}}
        | dict.fromkeys(("c", "analogue", "digital", "silent", "low")),
        reactions={"r": {"takes": {"a": 2, "b": 1}, "gives": {"c": 3}, "half_life": 10}},
        emitters={
            "1": {"signal": "steady", "threshold": 0.5, "chemical": "analogue", "gain": 0.1},
            "2": {"signal": "steady", "threshold": 0.5, "chemical": "digital", "gain": 0.01, "digital": True},
            "3": {"signal": "steady", "threshold": 0.7, "chemical": "silent", "gain": 1, "digital": True},
        },
        receptors={
            "1": {"chemical": "steady", "threshold": 0.5, "nominal": 0.09, "gain": -0.25, "sets": "hunger"},
            "2": {"chemical": "steady", "threshold": 0.8, "below": True, "gain": 20, "sets": "low"},
        },
    )
    world = pen({}, {}, genome=genome, dt=dt)
    world.run(10)
    levels = {"fading": 0.2, "fleeting": 0, "a": 0.6, "b": 0.1, "c": 0.3, "steady": 0.7, "low": 1}
    levels |= {"analogue": 0.2, "digital": 0.1, "silent": 0, "hunger": 0.04, "boredom": 0, "pain": 0}
    assert world["pip"].body == approx(levels)


def _alone(**keywords):
    rooms = w.Rooms()
    rooms.add("pen", width=100)
    world = w.World(rooms, dt=0.8)
    return world, world.add("pip", at=("pen", 0), **{"mind": w.Brain(sex="female")} | keywords)


def test_walking_makes_hungry_and_the_other_sex_attracts():
    def after(order, sex=None, x=0):
        world, pip = _alone()
        world.order("pip", order)
        if sex:
            world.add("moss", at=("pen", x), mind=w.Brain(sex=sex), speed=0)
        world.run(16)
        return pip.body

    still, walking = after(w.Intent("wait")), after(w.Intent("go", to="pen"))
    assert walking["hunger_carbohydrate"] > still["hunger_carbohydrate"] + 0.02 > 0.42
    assert walking["sleepiness"] == still["sleepiness"] > 0
    drives = [
        after(w.Intent("wait"), *mate)["sex_drive"] for mate in (("male", 1), ("female", 1), ("male", 9))
    ]
    assert drives[0] > 0.1
    assert drives[1:] == [0, 0]


def test_a_sleepy_creature_sleeps_and_wakes_but_one_put_to_sleep_stays_so():
    world, pip = _alone(body={"sleepiness": 0.6})
    assert [world.run(seconds) or pip.awake for seconds in (4, 25)] == [False, True]
    world.set("pip", awake=False)
    world.run(10)
    assert not pip.awake


def test_only_sustained_starvation_kills():
    (world, _), deaths = (
        _alone(body=dict.fromkeys(("hunger_protein", "hunger_carbohydrate", "hunger_fat"), 1)),
        [],
    )
    world.on("died", lambda event: deaths.append((event.character, round(event.time, -1))))
    world.step(100)
    fed = world.fork()
    fed.stimulate("pip", {"hunger_fat": -0.4})
    for each in (world, fed):
        each.run(40)
    assert (deaths, "pip" in world, "pip" in fed) == ([("pip", 130)], False, True)
