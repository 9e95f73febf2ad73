import numpy as np
import pytest

import witting as w


def pasture(count=3, **memory):
    world = w.World(w.Grid.from_text("." * 9), dt=1)
    world.add("fruit", at=(0, 0))
    crowd = world.add_many("c", at=[(1, 0)] * count, memory=w.Memory(**memory))
    return world, crowd, world._engine.knowledge.episodes


def test_an_episode_takes_either_name_for_a_field_and_a_word_for_a_list():
    episode = w.Episode(event_type="ate", motif_tag="fruit", thread_linkages=["a", "b", "a"])
    assert (episode.event, episode.motif, episode.thread_link) == ("ate", ["fruit"], ["a", "b"])
    with pytest.raises(w.SettingError, match="did you mean 'motif'"):
        w.Episode(motiv="x")


def test_a_crowd_is_written_at_once_and_a_repeat_renews():
    world, crowd, store = pasture()
    for _ in range(2):
        world.step()
        store.write(crowd._ids, "ate", source="forager", value=np.array([0.5, 0, -1]), subjects=0)
    assert [each.episodes()[0].valence for each in crowd] == ["wonder", "clarity", "terror"]
    [episode] = crowd[0].episodes()
    assert (episode.subject, episode.times, episode.time, episode.source) == ("fruit", 2, 2, "forager")
    assert episode.cites[0][:4] == ("fruit", "event", "ate", 2)


def test_the_least_prominent_gives_way_and_takes_its_words_along():
    world, crowd, store = pasture(episodes=4)
    ann = crowd[0]
    ann.remember("fire", salience=1)
    for index in range(20):
        ann.remember(f"chore {index}", salience=0.1)
    assert [each.event for each in ann.episodes()] == ["fire", "chore 19", "chore 18", "chore 17"]
    assert len(store.state(4)["rich"]) == 4
    world.set("c0", memory=w.Memory(episodes=1))
    assert [each.event for each in ann.episodes()] == ["fire"]
    world.set("c0", memory=w.Memory(episodes=0))
    assert ann.remember("more") is None and ann.episodes() == []


def test_a_mind_reads_its_own_and_cannot_change_them():
    world, crowd, _ = pasture()
    crowd[0].remember("ate", motif="fruit", valence="wonder")
    crowd[1].remember("fell")
    read = []
    world.set("c0", mind=lambda me: read.extend(me.episodes(motif="fruit")))
    world.step()
    assert [(each.event, each.value, each.position) for each in read] == [("ate", 0.5, (1, 0))]
    read[0].motif.append("stone")
    assert crowd[0].episodes()[0].motif == ["fruit"]


def test_episodes_are_saved_forked_recorded_and_digested(tmp_path):
    world, crowd, store = pasture()
    before = world.digest()
    assert crowd[0].episodes() == [] and world.digest() == before
    store.write(crowd._ids, "ate", source="forager", motif=("fruit",))
    recording = world.record()
    crowd[0].remember("fell", subjective_overlay="the sky turned over", cites=[("c1", "location", [1, 0], 0)])
    world.step()
    world.save(tmp_path / "a")
    for twin in (world.fork(), w.World.load(tmp_path / "a"), recording.at(1)):
        assert twin.digest() == world.digest() != before
        assert twin["c0"].episodes() == crowd[0].episodes()


def test_a_name_used_again_starts_with_nothing():
    world, crowd, _ = pasture()
    crowd[0].remember("fell")
    world.remove("c0")
    assert world.add("c0", at=(0, 0), memory=w.Memory()).episodes() == []


def test_bad_episodes_are_refused():
    world, crowd, _ = pasture()
    with pytest.raises(w.WittingError, match="unknown emotion 'greif'; did you mean 'grief'"):
        crowd[0].remember("fell", valence="greif")
    with pytest.raises(w.WittingError, match="has no memory"):
        world["fruit"].remember("fell")
