import pytest

import witting as w


def yard(scenes, **saga):
    world = w.World(w.Grid.from_text("..."), dt=0.5)
    world.add("well", at=(2, 0), water_level=5)
    hero = {
        "at": (0, 0),
        "senses": [w.Sight(range=3)],
        "psyche": w.Psyche(emotion="grief"),
        "body": {"thirst": 1},
    }
    recording = world.record()
    rules = w.RecallRules([{"trigger_motifs": "water", "mutation": {"valence": "override('wonder')"}}])
    world.set_culture({"rules": rules})
    world.begin_saga(w.Saga(title="T", names="Ada", site="well", hero=hero, scenes={"yard": scenes}, **saga))
    return world, recording


DRINK = {
    "key": "drink",
    "label": "Drink",
    "serves": {"thirst": 1},
    "do": [{"set": {"name": "well", "water_level": 0}}],
}
LIFE = [
    {"cue": "water", "wait": 1},
    {"remember": {"event": "came", "motif": "water"}, "choose": [DRINK, {"key": "pass", "label": "Pass"}]},
    {"rebirth": True},
]


def test_a_saga_made_in_python_plays_itself_and_is_replayed_from_a_file(tmp_path):
    world, recording = yard(LIFE, lives=40, drives={"thirst": "to drink"})
    world.run(ticks=21)
    twin = world.fork()
    for each in (world, twin):
        each.saga.play(), each.run(ticks=70)
    recording.save(tmp_path / "film")
    assert twin.digest() == world.digest() == w.Recording.load(tmp_path / "film").at(world.ticks).digest()
    lives = world.saga.lives
    assert world.saga.over and [lives[0].name, lives[-1].name] == ["Ada", "Ada 40"]
    assert 30 < sum(life.choices == ["drink"] for life in lives) < 40
    assert "wonder" in [each.valence for each in world.saga.hero.episodes()]


@pytest.mark.parametrize(("inherit", "water", "episodes"), [(True, 0, 2), (False, 5, 1)])
def test_without_inheritance_each_life_starts_afresh(inherit, water, episodes):
    world, _ = yard(LIFE, inherit=inherit, drives={"thirst": "to drink"})
    world.saga.play(), world.saga.play("drink")
    assert (world["well"].water_level, len(world.saga.hero.episodes())) == (water, episodes)


def test_a_choice_stays_open_for_the_sagas_patience_while_the_world_goes_on():
    scenes = [{"choose": [{"key": "wish", "label": "Wish", "mark": {"wished": True, "coins": 3}}]}]
    scenes += [{"when": {"marked": {"wished": True, "coins": {"above": 2}}}, "text": "{coins} coins sink."}]
    world, _ = yard(scenes, patience=5)
    world.run(ticks=5)
    twin = world.fork()
    assert [each.key for each in world.saga.choices] == ["wish"]
    world.step(), twin.choose("wish")
    assert world.saga.lines[-1].text == twin.saga.lines[-1].text == "3 coins sink."


def test_scenes_that_go_round_in_a_circle_hang_nothing():
    world, _ = yard([{"text": "Again.", "go": "yard"}])
    world.run(ticks=2)
    assert len(world.saga.lines) == 200 and not world.saga.over


def test_a_beat_whose_thing_has_gone_is_reported_and_the_story_goes_on():
    world, _ = yard(LIFE, drives={"thirst": "to drink"})
    world.step()
    world.remove("well")
    world.choose("drink")
    with pytest.raises(w.UserCodeError, match=r"beat 2 of the saga's yard failed: .*'well'"):
        world.step()
    assert world.saga.hero.name == "Ada 2"


def test_a_culture_does_not_silently_drop_the_ranking_of_its_rules():
    rules = w.RecallRules([], latent=True)
    with pytest.raises(w.WittingError, match="a ranking of their own"):
        w.Culture(rules=rules)
    assert w.Culture(rules=rules, ranking={"latent": True}).ranking.latent


def test_a_scenario_reads_its_rules_from_a_file_beside_it(tmp_path):
    (tmp_path / "r.json").write_text(
        '[{"trigger_motifs": [], "mutation": {"valence": "override(\'glee\')"}}]'
    )
    (tmp_path / "s.yaml").write_text("space: {text: .}\nculture: {emotions: {glee: 1}, rules: r.json}\n")
    assert w.load_scenario(tmp_path / "s.yaml").culture.rules[0].valences == ["glee"]
