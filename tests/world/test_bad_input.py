"""Bad input names its cause and changes nothing."""

import math
import re

import numpy as np
import pytest

import witting as w
from tests.world.busy import build

MISSPELT = {
    "w.World(world.space, sed=1)": "seed",
    "w.World.load('x', plugin=[])": "plugins",
    "world.add('x', at=(0, 0), facng=1)": "facing",
    "world.add('x', att=(0, 0))": "at",
    "world.add('x', at='crat')": "crate",
    "world.add('x', at=(0, 0), mind='wandr')": "wander",
    "world.add('x', at=(0, 0), senses=['sigt'])": "sight",
    "world.add_many('x', at=[(0, 0)], food_valu=1)": "food_value",
    "world.set('ann', awak=False)": "awake",
    "world.set('anne', awake=False)": "ann",
    "world.place('ann', (0, 0), facng=3)": "facing",
    "world.sound(at=(0, 0), loudnes=2)": "loudness",
    "world.set_door((10, 1), opn=True)": "open",
    "world.edit((0, 0), walkabl=False)": "walkable",
    "world.predicate('hat', decay_tim=3)": "decay_time",
    "world.predicate('hat', sensed_by=['site'])": "sight",
    "world.run(second=1)": "seconds",
    "world.step(dtt=1)": "dt",
    "world.near((0, 0), radus=1)": "radius",
    "world.disable('perceptoin')": "perception",
    "world.on('notised', print)": "noticed",
    "world.schedule(1, 'sond', at=(0, 0))": "sound",
    "world.schedule(1, 'sound', at=(0, 0), knd='x')": "kind",
    "world.order('ann', w.Intent('goo', to=(0, 0)))": "go",
    "world.report(intents['ann'], 'blockd')": "blocked",
    "world.learn('ann', 'bush', 'food_value', 1, strenght=1)": "strength",
    "world.faction('new').learn('bushh', 'food_value', 1)": "bush",
    "crowd.place([(0, 0), (0, 0)], facings=1)": "facing",
    "world.schedule(1, 'learn', name='ann', subject='bush', predicate='scent', value=1, ag=1)": "age",
    "crowd.set(sped=1)": "speed",
    "ann.knows('bush', withn=1)": "within",
    "ann.facts(tags='x')": "tag",
    "ann.positon": "position",
    "intents['anne']": "ann",
    "w.Intent('go', targt='x')": "target",
    "w.Sight(rang=1)": "range",
    "w.Memory(capacty=1)": "capacity",
    "w.Wander(radus=1)": "radius",
    "w.sense(intervl=1)": "interval",
    "w.act(reech=1)": "reach",
}
REFUSED = {
    "world.add('ann', at=(0, 0))": "already",
    "world.add('x')": "needs at=",
    "world.add(1.5, at=(0, 0))": "a name",
    "world.add('door:1,1', at=(0, 0))": "cannot be a name",
    "world.add('x', at=(nan, 0), tags=['new'])": "finite",
    "world.add('x', at=(99, 0))": "off the map",
    "world.add('x', at=(1, 2, 3))": "pair",
    "world.add('x', at=(0, 0), tags=['new'], faction='new', scent='new', speed=-1)": "speed",
    "world.add('x', at=(0, 0), senses=[w.Sight])": "write Sight()",
    "world.add('x', at=(0, 0), senses=[w.Nearby()])": "places",
    "world.add('x', at=(0, 0), body={'new': 2})": "new",
    "world.add('x', at=(0, 0), turn_rate=np.ones(2))": "turn_rate",
    "world.add_many('x', at=np.zeros((3, 3)))": "(3, 3)",
    "world.add_many('x', at=[(0, 0), (0, nan)])": "row 1",
    "world.add_many('x', at=[(0, 0)] * 2, food_value=[1, 2, 3])": "(3,)",
    "world.add_many('v', at=[(0, 0)])": "already",
    "world.add_many('x', positions=[(0, 0)])": "needs at=",
    "world.set('bush', food_value=nan)": "finite",
    "world.set('bush', food_value='lots')": "number",
    "world.set('bush', location=(0, 0))": "at=",
    "world.set('door:10,1', closed=False)": "set_door",
    "world.place('ann', (0, 0), facing=nan)": "finite",
    "world.place('ann', (-1, 0), facing=5)": "off the map",
    "world.place('crate', 'apple')": "inside itself",
    "world.place('door:10,1', (0, 0))": "door",
    "world.remove('door:10,1')": "layout",
    "crowd.place([(0, 0)])": "one for each",
    "crowd.place([(0, 0), (0, 0)], facing=[0, nan])": "finite",
    "crowd.set(speed=2, food_value=np.array([1, nan]))": "finite",
    "crowd[2]": "index",
    "world.sound((0, 0), loudness=nan, kind='new')": "finite",
    "world.sound()": "needs at=",
    "world.set_door((0, 0), open=True)": "no door",
    "world.set_door((10, 1), open='no')": "true or false",
    "world.edit([(0, 0), (99, 0)], walkable=False)": "off the map",
    "world.predicate('speed')": "cannot be a predicate",
    "world.predicate('mood')": "handles keep .mood",
    "world.predicate('state')": "handles keep .state",
    "world.predicate('tell')": "handles keep .tell",
    "world.predicate('_rank')": "begin with _",
    "world.step(nan)": "finite",
    "world.step(-1)": "from 0",
    "world.step(1e11)": "clock stops",
    "world.near((0, 0), np.ones(2))": "radius",
    "world.off([], print)": "kind",
    "world.run()": "either",
    "world.report(None, 'done')": "a step returned",
    "world.order('ann', w.Intent('go', to=(nan, 0), what='new'))": "finite",
    "world.order('ann', w.Intent('go'))": "needs to=",
    "world.learn('bush', 'ann', 'scent', 'new')": "no memory",
    "ann.learn('bush', 'scent', 'new', strength=2)": "strength",
    "ann.knows('bush', within=nan)": "finite",
    "ann.knows('bush', within=np.ones(2))": "within",
    "ann.facts(near=(0, 0), radius=np.ones(2))": "radius",
    "ann.believe('omen', b'x')": "rhetoric must be text",
    "ann.remember(np.ones(2))": "event must be text",
    "world.crowd(np.array(1.0))": "a name",
    "world.order('ann', w.Intent('consume', target='bush', what=np.ones(2)))": "thing to consume",
    "w.World(world.space, plugins=np.array(1.0))": "a plugin",
    "setattr(ann, 'facing', 3)": "world.set",
    "setattr(ann.sight, 'range', 3)": "world.set",
    "w.World('map.txt')": "load_space",
    "w.World(world.space, dt=0)": "dt",
}
CASES = {code: f"did you mean {meant!r}" for code, meant in MISSPELT.items()} | REFUSED


@pytest.mark.parametrize("code", CASES)
def test_it_is_refused_with_its_cause(code):
    world = build()
    scope = {"intents": world.step(), "ann": world["ann"], "crowd": world.crowd(["v0", "v1"])}
    before = world.digest()
    with pytest.raises(w.WittingError, match=re.escape(CASES[code])):
        eval(code, scope | {"w": w, "np": np, "nan": math.nan, "world": world})
    assert world.digest() == before


@pytest.mark.parametrize(
    "edit",
    [
        {"add": "ann"},
        {"add": "shed", "fod": 1},
        {"connect": ("p0", "p99")},
        {"disconnect": ("p0", "p4")},
        {"ad": "x"},
    ],
)
def test_a_bad_edit_of_places_changes_nothing(edit):
    world = build("places")
    before = world.digest()
    with pytest.raises(w.WittingError):
        world.edit(**edit)
    assert world.digest() == before


@pytest.mark.parametrize(
    "keywords", [{"decay": 7}, {"by": "post"}, {"by": "diffusion", "rate": -1}, {"name": ""}]
)
def test_a_refused_first_channel_changes_nothing(keywords):
    world = w.World(w.Grid.from_text("..."))
    before = world.digest()
    with pytest.raises(w.WittingError):
        world.channel(**{"name": "musk"} | keywords)
    assert world.digest() == before


@pytest.mark.parametrize(
    ("kind", "free", "code"),
    [
        ("predicate", 5, "world.add('x', at=(0, 0), mind='forager')"),
        ("predicate", 0, "world.add('x', at=(0, 0), label='rock')"),
        ("predicate", 0, "world.set('ann', speed=9, vitals={})"),
        ("predicate", 0, "world.say('ann', 'hello')"),
        ("channel", 1, "world.set('ann', emissions={'food_smell': 1, 'heat': 1})"),
        ("channel", 0, "world.add('x', at=(0, 0), terrain='water')"),
    ],
)
def test_what_needs_more_predicates_or_channels_than_are_free_changes_nothing(kind, free, code):
    world = w.World(w.Grid.from_text("..."))
    world.add("ann", at=(0, 0))
    for index in range(
        64 - free - (len(world._engine.common.predicates.names) if kind == "predicate" else 0)
    ):
        getattr(world, kind)(f"own{index}")
    before = world.digest()
    with pytest.raises(w.WittingError, match=f"at most 64 {kind}s"):
        eval(code, {"world": world})
    assert world.digest() == before
