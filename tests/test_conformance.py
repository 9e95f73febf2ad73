"""Every sense, memory and mind in every space. A pairing that makes no sense is refused by name."""

import pytest

import witting as w
from witting.core.senses import SENSES
from witting.minds.catalog import MINDS

REFUSED = {
    "nearby": {"grid", "level"},
    "villager": {"grid", "level"},
    "guard": {"places", "rooms"},
    "forager": {"places", "rooms", "level"},
}


def _linked(space, **extent):
    for name in ("hall", "yard"):
        space.add(name, **extent)
    space.connect("hall", "yard", light=1, sound=1)
    return space


#: A space, two positions close together, and one farther off.
SPACES = {
    "grid": lambda: (w.Grid.from_text("......\n......\n......"), (1, 1), (2, 1), (5, 2)),
    "places": lambda: (_linked(w.Places()), "hall", "hall", "yard"),
    "rooms": lambda: (_linked(w.Rooms(), width=4), ("hall", 1), ("hall", 2), ("yard", 3)),
    "level": lambda: (
        w.Level([(0, 0, 0), (0, 0, 6), (8, 0, 6), (8, 0, 0)], [(0, 1, 2), (0, 2, 3)]),
        (2, 0, 2),
        (3, 0, 2),
        (6, 0, 4),
    ),
}


class Stage:
    def __init__(self, kind):
        self.kind = kind
        space, self.here, self.near, self.far = SPACES[kind]()
        self.world = w.World(space, dt=0.5)
        self.world.add("pie", at=self.near, tags=["food"], food_value=5, emissions={"food_smell": 1})

    def add_ann(self, keyword=None, **parts):
        """She is ``None`` where the part that ``keyword`` names is rightly refused."""
        if self.kind not in REFUSED.get(keyword, ()):
            return self.world.add("ann", at=self.here, **parts)
        with pytest.raises(w.WittingError, match=f"(?i){keyword}"):
            self.world.add("ann", at=self.here, **parts)
        assert "ann" not in self.world
        return None

    def check_that_it_resumes(self, path):
        world = self.world
        world.save(path)
        copies = [world.fork(), w.World.load(path)]
        for each in (world, *copies):
            each.run(ticks=10)
        assert [each.digest() for each in copies] == [world.digest()] * 2
        assert "ann" in str(world.why("ann")) and "pie" in str(world.why_not("ann", senses="pie"))


@pytest.fixture(params=SPACES)
def stage(request):
    return Stage(request.param)


SENSED = {
    "sight": lambda ann: ann.knows("pie", "food_value").value == 5,
    "nearby": lambda ann: ann.knows("pie", "food_value").value == 5,
    "hearing": lambda ann: [each.kind for each in ann.heard] == ["clink"] and not ann.knows("pie"),
    "smell": lambda ann: "food_smell" in ann.smells and not ann.knows("pie"),
}


@pytest.mark.parametrize("sense", SENSES)
def test_a_sense_gives_what_it_should(stage, sense, tmp_path):
    if ann := stage.add_ann(sense, senses=[sense]):
        stage.world.sound(at=stage.near, kind="clink")
        stage.world.step()
        assert SENSED[sense](ann)
        stage.check_that_it_resumes(tmp_path / "a.witting")


def test_facts_episodes_and_beliefs_are_kept_and_told(stage, tmp_path):
    world = stage.world
    ann = stage.add_ann(senses=["sight", "hearing"], psyche=True)
    bob = world.add("bob", at=stage.near, senses=["hearing"], psyche=True)
    world.step()
    ann.remember("found a pie")
    ann.believe("PiesAreLucky", "Pies bring luck.")
    assert ann.tell("bob", "pie") and ann.tell("bob", "PiesAreLucky", "belief")
    world.step()
    assert bob.knows("pie").chain == ["ann", "bob"]
    assert [each.event for each in ann.episodes()] == ["found a pie"]
    assert "Pies bring luck." in str(world.why("bob"))
    stage.check_that_it_resumes(tmp_path / "a.witting")


@pytest.mark.parametrize("mind", MINDS)
def test_a_mind_acts_with_every_sense_and_faculty(stage, mind, tmp_path):
    senses = [sense for sense in SENSES if stage.kind not in REFUSED.get(sense, ())]
    settings = {"itinerary": {"stops": [(1, stage.far)]}}.get(mind, {})
    parts = {"senses": senses, "gossip": True, "thinker": True, "psyche": True, "body": {"hunger": 0.9}}
    if ann := stage.add_ann(mind, mind={mind: settings}, **parts):
        stage.world.add("bob", at=stage.far, tags=["intruder"], senses=["hearing"])
        ann.remember("found a pie")
        assert any([stage.world.step()["ann"] for _ in range(80)])
        stage.check_that_it_resumes(tmp_path / "a.witting")
