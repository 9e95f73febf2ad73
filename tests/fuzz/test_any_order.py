"""Adding, removing, editing, stepping, saving and forking, in any order.

Each call goes to two worlds. One is left alone between calls, and the other keeps being replaced by a copy
of itself, so any state that a copy loses shows as a difference.
"""

import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

import witting as w
from tests.world import busy
from witting.minds import catalog
from witting.scenario import bundled_names

PICK = st.integers(0, 10_000)
SENSES = [[], [w.Hearing()], [w.Sight(range=6, fov=120, notice_time=0.5), w.Hearing()], [w.Nearby()]]
SENSES += [[w.Smell(), busy.sniff]]
#: Each kind is refused in some worlds, which has to change nothing.
MINDS = [None, busy.forager, *catalog.MINDS, w.Wander(call_every=2), w.Guard(search="thorough", link="voice")]
#: Each part in two sizes. What was widened for the larger stays so when that has gone.
_SMALL = w.Genome(categories=["x"], verbs=["eat"], drives=["d"])
_LARGE = w.Genome(extends="standard", categories=["bone"], verbs=["gnaw"], drives=list("abcde"))
_TRIGGERS = [{"when": {"sees": {"tag": tag}}, "cooldown": 5, "feel": "grief"} for tag in ("a", "intruder")]
SIZES = [
    ({"mind": w.Brain(genome=_LARGE)}, {"mind": w.Brain(genome=_SMALL)}),
    ({"mind": w.Brain(genome=_SMALL.but(drives=list("abcde")))}, {"mind": w.Brain(genome=_SMALL)}),
    ({"mind": w.Brain(genome=_SMALL.but(chemicals=["c"], verbs=["eat", "rest"]))}, {"mind": w.Brain(age=0)}),
    ({"mind": w.Guard(search="thorough", link="voice")}, {"mind": w.Guard("weak")}),
    ({"mind": w.Wander(), "thinker": True, "vitals": True}, {"mind": w.Wander()}),
    ({"body": dict.fromkeys("pqr", 0.5)}, {"body": {"q": 0.5}}),
    (
        {"senses": [w.Smell(), w.Sight(range=9, notice_time=0.5)], "emissions": {"food_smell": 1}},
        {"senses": [w.Smell(), w.Sight(range=1)]},
    ),
    ({"senses": ["sight"], "memory": w.Memory(capacity=500)}, {"memory": w.Memory(capacity=2)}),
    ({"senses": ["sight"], "psyche": {"triggers": _TRIGGERS}}, {"psyche": {"triggers": _TRIGGERS[:1]}}),
    ({"gossip": w.Gossip(interval=1, distortion=0.5, share=True)}, {"gossip": w.Gossip()}),
    ({"label": "pie", "affordances": {"edible": True}, "food_value": 3}, {"label": "pebble"}),
    ({"responses": {"eat": {"changes": {"p": -0.4}}, "push": {"recharge": 9}}}, {"responses": {"eat": {}}}),
]
CHANGES = [
    *(change for pair in SIZES for change in pair),
    *({"senses": senses} for senses in SENSES),
    *({"mind": mind} for mind in MINDS),
    *({"memory": memory} for memory in (None, w.Memory(capacity=2), w.Memory(refresh=1))),
    *({key: on} for key in ("awake", "closed", "blocks_movement") for on in (True, False)),
    *({key: on} for key in ("thinker", "psyche", "vitals") for on in (True, None)),
    {"gossip": w.Gossip(interval=1, distortion=0.5, share=True)},
    {"gossip": None},
    {"label": "pie", "affordances": {"edible": True}},
    {"emissions": {"food_smell": 1}},
    {"responses": {"eat": {"changes": {"hunger": -0.4}, "used_up": True}}},
    {"light_radius": 3},
    {"faction": "folk"},
    {"faction": None},
    {"squad": "one"},
    {"tags": ["intruder"]},
    {"food_value": 7},
    {"food_value": None},
    {"body": {"hunger": 0.9}},
    {"speed": -1},
]


def among(items, pick):
    return items[pick % len(items)]


class Twins(RuleBasedStateMachine):
    def __init__(self, build):
        super().__init__()
        self.world, self.twin = build(), build()
        for world in (self.world, self.twin):
            world.use(*busy.PLUGINS)
        self.recording = self.world.record(every=7)
        self.names = [*self.world.names[:6], "new", "newer"]
        self.spots = [self.world[name].position for name in self.world.names]

    def both(self, method, *arguments, **keywords):
        """A call that one refuses, the other refuses in the same words, and it changes nothing."""
        before, refusals = self.world.digest(), []
        for world in (self.world, self.twin):
            try:
                getattr(world, method)(*arguments, **keywords)
            except w.WittingError as error:
                refusals.append(str(error))
        if refusals:
            assert refusals == refusals[:1] * 2
            assert method == "step" or self.world.digest() == before

    @rule(name=PICK, spot=PICK, change=st.sampled_from(CHANGES))
    def add(self, name, spot, change):
        self.both("add", among(self.names, name), at=among(self.spots, spot), **change)

    @rule(name=PICK, spot=PICK, mind=st.sampled_from(MINDS), thinker=st.booleans())
    def add_character(self, name, spot, mind, thinker):
        self.add(name, spot, {"mind": mind, "thinker": thinker or None, "squad": "one", "faction": "folk"})
        self.step(1, None)

    @rule(name=PICK)
    def remove(self, name):
        self.both("remove", among(self.names, name))

    @rule(spot=PICK, sizes=st.sampled_from(SIZES))
    def shrink(self, spot, sizes):
        for change in sizes:
            self.both("remove", "new")
            self.both("add", "new", at=among(self.spots, spot), **change)
            self.step(1, None)
        self.fork()
        self.save_and_load()

    @rule(name=PICK, change=st.sampled_from(CHANGES))
    def change(self, name, change):
        self.both("set", among(self.names, name), **change)

    @rule(name=PICK, spot=PICK)
    def place(self, name, spot):
        self.both("place", among(self.names, name), among(self.spots + self.names[:2], spot))

    @rule(name=PICK, spot=PICK)
    def order(self, name, spot):
        self.both("order", among(self.names, name), w.Intent("go", to=among(self.spots, spot)))

    @rule(name=PICK, subject=PICK, spot=PICK)
    def lie(self, name, subject, spot):
        self.both(
            "tell", among(self.names, name), None, among(self.names, subject), value=among(self.spots, spot)
        )

    @rule(name=PICK, subject=PICK, directive=st.sampled_from(["approach", "avoid", "consume"]))
    def advise(self, name, subject, directive):
        self.both("advise", among(self.names, name), directive, among(self.names, subject))

    @rule(name=PICK)
    def say(self, name):
        self.both("say", among(self.names, name), "come here")

    @rule(name=PICK, subject=PICK)
    def forget(self, name, subject):
        self.both("forget", among(self.names, name), among(self.names, subject))

    @rule(spot=PICK, other=PICK, joined=st.booleans())
    def edit(self, spot, other, joined):
        one, two = among(self.spots, spot), among(self.spots, other)
        if self.world.space.dims:
            self.both("edit", one, walkable=joined, transparent=joined)
        else:
            self.both("edit", **{"connect" if joined else "disconnect": (one, two)})

    @rule(spot=PICK)
    def sound(self, spot):
        self.both("sound", among(self.spots, spot), kind="shot")

    @rule(system=PICK, on=st.booleans())
    def switch(self, system, on):
        self.both("enable" if on else "disable", among(list(self.world.systems), system))

    @rule(ticks=st.integers(1, 6), dt=st.sampled_from([None, None, 0, 1 / 60, 3]))
    def step(self, ticks, dt):
        for _ in range(ticks):
            self.both("step", dt)

    @rule(name=PICK)
    def inspect(self, name):
        if (name := among(self.names, name)) in self.twin.characters:
            assert str(self.twin.why(name)) == str(self.twin.fork().why(name))
            assert self.twin[name].facts() == self.world[name].facts()

    @rule()
    def fork(self):
        self.twin = self.twin.fork()

    @rule()
    def save_and_load(self):
        with tempfile.TemporaryDirectory() as folder:
            self.twin.save(path := Path(folder) / "twin.witting")
            self.twin = w.World.load(path, plugins=busy.PLUGINS)

    @rule(from_file=st.sampled_from([False, False, False, True]))
    def rebuild(self, from_file):
        recording = self.recording
        if from_file:
            with tempfile.TemporaryDirectory() as folder:
                recording.save(path := Path(folder) / "run.recording")
                recording = w.Recording.load(path, plugins=busy.PLUGINS)
        self.twin = recording.at(self.world.ticks, inputs=True)

    @invariant()
    def agree(self):
        assert self.twin.digest() == self.world.digest()


BUILDS = {kind: lambda kind=kind: busy.build(kind) for kind in ("grid", "places")}
BUILDS["hosted"] = lambda: busy.build(move=False)
BUILDS |= {name: lambda name=name: w.load_scenario(name) for name in bundled_names()}


@pytest.mark.parametrize("name", BUILDS)
def test_a_copy_goes_on_as_its_original_whatever_is_done_to_both(name, effort, record_property):
    record_property("inputs", examples := 3 * effort)
    run_state_machine_as_test(
        lambda: Twins(BUILDS[name]), settings=settings(max_examples=examples, stateful_step_count=30)
    )


@pytest.mark.parametrize("sizes", SIZES)
@pytest.mark.parametrize("name", ["grid", "places"])
def test_a_copy_goes_on_after_a_part_has_given_way_to_a_smaller_one(name, sizes):
    twins = Twins(BUILDS[name])
    twins.shrink(0, sizes)
    twins.step(3, None)
    twins.agree()
    assert "new" in twins.world or (name == "places" and isinstance(sizes[1]["mind"], w.Guard))
