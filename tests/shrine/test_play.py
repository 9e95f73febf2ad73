"""The bundled shrine, as it is played."""

import io
import json

import pytest

import witting as w
from experiments.shrine import is_traced, live, play, shrine
from witting.cli import main
from witting.minds.thinker.asking import ModelError
from witting.scenario.doubts import doubts


@pytest.fixture
def world():
    return shrine().build(threads=1)


@pytest.fixture(scope="module")
def five_lives():
    """The world at the end, and the shrine's standing after each life."""
    world, standings = shrine().build(threads=1), []
    deeds = ["ritual", "ritual", "unmake", "disengage", "disengage"]
    for profile, deed in zip(["mystic", "wounded", "empiricist", "mystic", "wounded"], deeds, strict=True):
        live(world, profile, deed)
        standings.append(world["shrine"].standing)
    return world, standings


def test_the_shrine_passes_through_its_five_states(five_lives):
    world, standings = five_lives
    assert standings == ["revered", "replicated", "defiled", "ignored", "abandoned"]
    assert world.saga.over and world.metrics()["lives"] == 5
    with pytest.raises(w.WittingError, match="the saga is over"):
        world.choose("ritual")


def test_all_four_kinds_of_recurrence_come(five_lives):
    first, _, third, *_ = five_lives[0].saga.lives
    assert first.echoes == []
    assert {kind for kind, _ in third.echoes} == {
        "cultural_artifact",
        "psychic_residue",
        "material_reinstantiation",
        "narrative_inversion",
    }


def test_the_legend_misquotes_what_was_really_done(five_lives):
    world, _ = five_lives
    legend = world.saga.legend()
    deeds = [each for each in legend if each.memory.original.salience > 0.5]
    assert [each.memory.episode.cites[0][::2][:2] for each in deeds] == [
        (life.name, life.marks["deed"]) for life in world.saga.lives
    ]
    assert all(each.belief.rhetoric != each.memory.original.subjective_overlay for each in deeds)
    assert all(is_traced(world, each) for each in legend)
    assert [line.text for line in world.saga.passage if line.kind == "legend"] == [
        each.belief.rhetoric for each in legend
    ]


def test_episodes_carry_over_and_beliefs_return_as_fictions(world):
    live(world, "mystic", "disengage")
    hero = world.saga.hero
    assert hero.name == "Maren" and "Isk" not in world
    assert [each.event for each in hero.episodes(motif="lacuna")] == ["Walked Away"]
    assert {each.kind for each in hero.beliefs()} == {"Fiction"} and hero.believes("Incarnation.Faith.Signs")
    assert "dreamt" in play(world, "wounded")


def test_each_profile_makes_something_else_of_the_caretakers_story(world):
    stances = {}
    for profile in ("mystic", "wounded", "empiricist"):
        play(twin := world.fork(), profile, "closer")
        saga = twin.saga
        stances[profile] = saga.hero.receptions[0].stance
        assert saga.hero.lens.dominant == profile and max(saga.hero.lens.shares.values()) < 0.95
    assert stances == {"mystic": "absorbed", "wounded": "reframed", "empiricist": "contested"}
    assert "It means nothing to you." in play(twin, "reject", "ask")


def test_the_caretaker_reads_silence_and_a_blow_by_what_was_said_before(world):
    play(world, "mystic")
    moods = {}
    for words in ("mimic", "mutate", "reject"):
        for deed in ("disengage", "deface"):
            twin = world.fork()
            play(twin, words, deed)
            moods.setdefault(deed, []).append(twin["caretaker"].mood)
    assert moods == {
        "disengage": ["humbled", "awed", "scornful"],
        "deface": ["betrayed", "betrayed", "hostile"],
    }


def test_a_caretaker_who_sees_nothing_has_no_tale(world):
    world.set("caretaker", senses=[w.Hearing()])
    live(world, "mystic", "deface")
    assert world["shrine"].standing == "defiled" and world.saga.legend() == []


@pytest.mark.parametrize(
    ("words", "yours", "his"),
    [
        ("mimic", "Pale Guest", "Pale Guest"),
        ("mutate", "Late Guest", "Late Guest"),
        ("reject", "moon", "Pale Guest"),
    ],
)
def test_the_lexicon_is_mimicked_mutated_or_rejected(world, words, yours, his):
    play(world, "mystic", words)
    assert f"give the {yours} the last" in next(
        each.hint for each in world.saga.choices if each.key == "ritual"
    )
    assert f"She is the {his}" in play(world, "ritual", "onward", "mystic", "closer")


def test_the_clues_give_the_kernel_and_fact_lives_beside_faith(world):
    saga = world.saga
    play(world, "mystic", "mimic", "slot", "shaft")
    assert saga.hero.knows("shrine", "kernel") is None and "slot" not in [each.key for each in saga.choices]
    saga.play("spiral")
    assert saga.hero.knows("shrine", "kernel").value == world["shrine"].kernel
    assert {each.kind for each in saga.hero.beliefs() if each.held} == {"Fact", "Fiction", "Faith"}
    assert saga.hero.body["closure"] == 0 and saga.hero.emotion == "clarity"


def test_mending_cleanses_the_memory_of_the_blow(world):
    live(world, "empiricist", "deface")
    play(world, "empiricist", "reject", "mend")
    [blow] = world.saga.hero.episodes(motif="breaking")
    assert blow.history[-1].applied == ("InnerPurityCleansing",) and world.saga.hero.believes(
        "Self.Forgiveness"
    )


def test_a_game_is_saved_and_recorded_in_mid_life(world, tmp_path):
    recording = world.record()
    live(world, "wounded", "ritual", "mutate")
    world.saga.play("mystic")
    world.save(tmp_path / "game")
    recording.save(tmp_path / "film")
    loaded = w.World.load(tmp_path / "game")
    assert w.Recording.load(tmp_path / "film").at(world.ticks, inputs=True).digest() == world.digest()
    for each in (world, loaded):
        each.run(ticks=40)
    assert loaded.digest() == world.digest() and loaded.saga.lines == world.saga.lines


def test_a_wrong_choice_changes_nothing(world):
    digest = world.digest()
    with pytest.raises(w.WittingError, match="did you mean 'mystic'"):
        world.choose("mistic")
    assert world.digest() == digest


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("saga.scenes.clue.1.go", "dsuk", "unknown scene 'dsuk'; did you mean 'dusk'"),
        ("saga.scenes.asking.0.do.0.tell.listener", "nobody", "unknown name 'nobody'"),
        ("saga.scenes.ritual.1.feel", "glee", "unknown emotion 'glee'"),
        ("saga.picture.0.path", "M0 0<script>", "picture.0.path"),
        ("saga.picture.1.opacity", {"misty": 1}, "unknown voice 'misty'"),
        ("saga.site", "shrien", "did you mean 'shrine'"),
        ("culture.rules.1.mutation.motif", "explode('x')", "rule 'InnerPurityCleansing': unknown operator"),
        ("culture.triggers.0.feel", "glee", "unknown emotion 'glee'"),
    ],
)
def test_a_slip_in_the_story_is_refused_at_load(path, value, words):
    with pytest.raises(w.WittingError, match=words):
        shrine().with_overrides({path: value}).build()


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("trigger_motifs", ["lunar_fal"], "nothing comes to carry lunar_fal"),
        ("required_beliefs", ["Nobody.Faith.This"], "nobody comes to believe Nobody.Faith.This"),
        ("emotional_state_shift", ["grief", "grief"], "dissonance is at most 0.5"),
    ],
)
def test_check_finds_a_rule_that_can_never_fire(path, value, cause):
    scenario = shrine().with_overrides({f"culture.rules.0.{path}": value})
    [warning] = doubts(scenario.build(), scenario)
    assert "rule 'MoonGriefMutation' can never fire" in warning and cause in warning


def test_a_model_voices_lines_and_changes_nothing(world):
    saga, prompts = world.saga, []
    passage = saga.play("mystic")
    look = next(line for line in passage if line.kind == "look")
    assert saga.voiced(look) == look
    world.use_model(lambda prompt: prompts.append(prompt) or {"line": "It\nshines."})
    digest = world.digest()
    assert [saga.voiced(each).text for each in (look, passage[0])] == ["It shines.", passage[0].text]
    assert json.loads(prompts[0].messages[-1]["content"])["line"] == look.text and world.digest() == digest
    world.use_model(lambda prompt: 'Certainly!\n```json\n{"line": "It glows."}\n```')
    assert saga.voiced(look).text == "It glows."
    for reply in ("Certainly!", {"line": "\x07"}):
        world.use_model(lambda prompt, reply=reply: reply)
        with pytest.raises(ModelError, match="held no line"):
            saga.voiced(look)


def test_the_terminal_plays_it_and_goes_on_where_it_stopped(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr("typer.get_app_dir", lambda name: tmp_path / name)

    def session(typed, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(["play", "shrine", "--set", "saga.lives=2", *options]) == 0
        return " ".join(capsys.readouterr().out.split())

    first = session("2\n1\n99\nmimic\nritual\n1\nm\nself\nquit\n")
    assert "Maren" in first and "Isk remembers" not in first and "Performed Ritual" in first
    second = session("3\n1\n1\n1\ndeface\n1\ntales\nlives\nbeliefs\n")
    assert "Going on in life 2" in second and "The end." in second and "It began as a memory" in second
    assert "Going on" not in session("1\n") and "Going on" not in session("", "--new")
    assert main(["play", "village"]) == 2


def test_another_culture_needs_only_its_own_file():
    world = w.load_scenario("harbour")
    world.run(ticks=300)
    tales = [
        world[name].why_believes(belief.identifier)
        for name in world.characters
        for belief in world[name].beliefs()
        if belief.source == "lookout"
    ]
    assert {rule for each in tales for rule in each.rules} >= {"GrowsWithPride", "Crowned", "Claimable"}
    assert {each.memory.episode.cites[0].subject for each in tales} == {"seal"}
    assert not set(world.culture.emotions) & set(shrine().build().culture.emotions)
