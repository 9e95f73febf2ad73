import math
import pickle
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, max_cycles_test, parallel_api_test, parallel_seed_test
from pettingzoo.test.state_test import test_parallel_env as check_state
from pettingzoo.utils import parallel_to_aec

import witting as w
from witting.scenario import Scenario, bundled_names

HALL = """\
space:
  text: |
    ##########
    #....#...#
    #....#...#
    #....+...#
    ##########
dt: 0.5
ticks: 40
cast:
  ann: {at: [1, 1], tags: [player], speed: 2, senses: [sight, hearing], body: {hunger: 0.5}}
  cake: {at: [4, 1], tags: [food], food_value: 3}
  cat: {at: [7, 1], tags: [pet], senses: [sight]}
"""


@pytest.fixture
def hall(tmp_path):
    (tmp_path / "hall.yaml").write_text(HALL)
    return tmp_path / "hall.yaml"


def act(env, name):
    """Have the one agent of an array environment do this, and return the step and its observation by name."""
    step = env.step([env.actions.index(name)])
    return step, dict(zip(env.features, step.observations[0].tolist(), strict=True))


def random_actions(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(axis=1)


@pytest.mark.parametrize("name", bundled_names())
@pytest.mark.filterwarnings("error", "ignore:.*not having a spec", "ignore::DeprecationWarning")
def test_each_bundled_scenario_passes_pettingzoo_s_tests(name, caplog):
    env = w.parallel_env(name, ticks=20, render_mode="rgb_array")
    assert "observed" not in caplog.text and "never paid" not in caplog.text
    parallel_api_test(env, 30)
    parallel_seed_test([env, pickle.loads(pickle.dumps(env))].pop)
    check_state(env)
    seen, *_ = env.step({})
    assert all(env.observation_space(agent).contains(each) for agent, each in seen.items())
    assert env.render().shape[2] == 3
    assert len(env.possible_agents) > 1 or Scenario(name).document.value(("learning", "reward"))


@pytest.mark.filterwarnings("error", "ignore:.*not having a spec")
def test_gymnasium_s_checker_passes_and_the_others_keep_their_minds():
    env = w.gym_env("watch", "mara", ticks=50, render_mode="ansi")
    check_env(env)
    env.reset(seed=1)
    start = env.world["thief"].position
    assert [env.step(0)[3] for _ in range(10)] == [False] * 9 + [True]
    assert env.world["mara"].position == (7, 7) and env.world["thief"].position != start
    assert env.render().count("@") == 1 and env.action_masks()[0]


@pytest.mark.filterwarnings("error", "ignore:We recommend agents")
@pytest.mark.parametrize("mask_in", ["observation", "info"])
def test_turn_by_turn_it_passes_pettingzoo_s_tests_and_stops_at_max_cycles(hall, mask_in):
    parallel = partial(w.parallel_env, hall, agents=["ann", "cat"], ticks_per_action=3, mask_in=mask_in)
    api_test(parallel_to_aec(parallel(max_cycles=5)), 8)
    max_cycles_test(
        SimpleNamespace(parallel_env=parallel, env=lambda **keys: parallel_to_aec(parallel(**keys)))
    )
    assert isinstance(parallel().observation_space("ann"), gymnasium.spaces.Box) == (mask_in == "info")


def test_gymnasium_makes_vectors_of_it_and_collects_its_frames(hall):
    spec = gymnasium.envs.registration.EnvSpec("Hall-v0", "witting.bridges.learning.views:GymEnv")
    env = gymnasium.make(spec, what=hall, render_mode="ansi_list")
    env.reset(), env.step(1)
    assert [frame.index("@") for frame in env.render()] == [12, 13]
    many = gymnasium.vector.SyncVectorEnv([partial(w.gym_env, hall, max_cycles=2, mask_in="info")] * 2)
    assert many.reset(seed=0)[1]["action_mask"].shape == (2, len(env.unwrapped.actions))
    assert [many.step(np.array([0, 1]))[3].all() for _ in range(3)] == [False, True, False]


def idle(me):
    return None


def yard(seed=0):
    world = w.World(w.Grid.from_text("........\n" * 8), seed=seed, dt=1)
    world.add("ann", at=(0, 0), tags=["player"], senses=[w.Sight()])
    world.add("cat", at=(4, 4), mind=w.Wander())
    world.add("dog", at=(7, 7), mind=idle)
    return world


def unseeded_yard(cheating=False):
    assert not cheating
    return yard()


@pytest.mark.parametrize("kind", ["world", "save", "function", "function with no seed"])
def test_a_world_a_save_or_a_function_gives_episodes_that_follow_their_seeds(kind, tmp_path):
    world = yard()
    world.save(tmp_path / "yard")
    what = {"world": world, "save": tmp_path / "yard", "function": yard}.get(kind, unseeded_yard)
    env = w.parallel_env(what, max_cycles=12, plugins=[idle])
    world.remove("ann")

    def episode(env, seed):
        env.reset(seed=seed)
        while env.agents:
            env.step({"ann": 1})
        return env.world["cat"].position, env.world.digest()

    ends = [episode(env, seed) for seed in range(5)]
    assert len({at for at, _ in ends}) > 2 and world.time == 0
    assert episode(pickle.loads(pickle.dumps(env)), 3) == ends[3]


@pytest.mark.parametrize("make", [w.parallel_env, w.gym_env])
def test_a_seed_given_at_the_making_is_that_of_the_first_reset(hall, make):
    early, late = make(hall, seed=4), make(hall)
    early.reset(), late.reset(seed=4)
    assert early.world.seed == late.world.seed == 4
    early.reset(), late.reset()
    assert early.world.seed == late.world.seed != 4


def test_a_function_has_to_make_a_new_world():
    world = yard()
    with pytest.raises(w.WittingError, match="new World each time"):
        w.array_env(lambda: world).reset()
    with pytest.raises(w.WittingError, match="must return a World"):
        w.array_env(lambda: None)


def test_what_was_never_sensed_changes_the_state_and_no_observation(hall):
    runs = []
    for changes in ({}, {"cast.cat.at": [8, 2]}, {"cast.cake.food_value": 2}):
        env = w.array_env(hall, overrides=changes)
        env.reset(0)
        steps = [act(env, name)[0] for name in ("south", "east", "sound", "wait", "east")]
        runs.append(
            ([[each.observations.tolist(), each.masks.tolist()] for each in steps], env.state().tolist())
        )
    plain, hidden, in_view = runs
    assert plain[0] == hidden[0] and plain[1] != hidden[1] and plain[0] != in_view[0]


@pytest.mark.parametrize("name", ["watch", "village"])
def test_observations_agree_with_what_the_handles_say_is_known(name):
    env = w.array_env(name, agents=w.load_scenario(name).characters, overrides={"learning.kinds": None})
    rng, checked = np.random.default_rng(0), 0
    kinds = {feature.split(".")[0] for feature in env.features if ".0." in feature} - {
        "other",
        "sound",
        "door",
    }
    masks = env.reset(3)[1]
    for _ in range(25):
        seen, masks, *_ = env.step(random_actions(masks, rng))
    for agent, row in zip(env.names, seen, strict=True):
        me, row = env.world[agent], dict(zip(env.features, row.tolist(), strict=True))
        for kind in kinds:
            facts = [each for each in me.facts(predicate="location", tag=kind) if each.subject != agent]
            assert bool(facts) == (row[f"{kind}.0.confidence"] > 0)
            if facts and name == "watch":
                far = {fact.subject: math.dist(fact.value, me.position) for fact in facts}
                best = min(
                    facts, key=lambda f: (bool(f.gone_at), f.subject not in me.perceived, far[f.subject])
                )
                offset = np.subtract(best.value, me.position) / (far[best.subject] + 4)
                found = [row[f"{kind}.0.{part}"] for part in ("x", "y", "confidence", "perceived")]
                assert found == pytest.approx(
                    [*offset, best.confidence, int(best.subject in me.perceived)], abs=1e-6
                )
            elif facts:
                assert min(abs(fact.confidence - row[f"{kind}.0.confidence"]) for fact in facts) < 1e-6
            checked += bool(facts)
    assert checked >= 8


def test_masks_follow_the_layout_and_belief_and_a_masked_action_waits(hall):
    env = w.array_env(hall)
    allowed = {name for name, mask in zip(env.actions, env.reset(0)[1][0], strict=True) if mask}
    assert allowed == {"wait", "east", "south_east", "south", "go food", "sound"}
    act(env, "west"), act(env, "go pet"), act(env, "consume food")
    assert env.world["ann"].position == (1, 1) and env.world["cake"].food_value == 3
    act(env, "go food"), act(env, "go food")
    _, seen = act(env, "consume food")
    assert seen["done"] == 1 and seen["body.hunger"] == pytest.approx(0.4)
    assert act(env, "wait")[1]["food.0.food_value"] == pytest.approx(2 / 3)
    env.world.edit((3, 0), walkable=True)
    assert act(env, "wait")[0].masks[0, env.actions.index("north")]


def test_an_agent_s_own_mind_stays_out_when_its_action_ends_early_or_it_wakes(hall):
    env = w.array_env(hall, overrides={"cast.ann.mind": "wander"}, ticks_per_action=6)
    env.reset(0)
    assert act(env, "east")[1]["done"] == 1 and env.world["ann"].position == (2, 1)
    env.world.set("ann", awake=False), act(env, "east"), env.world.set("ann", awake=True)
    act(env, "east")
    assert env.world["ann"].position == (3, 1)


def test_a_plugin_s_act_is_an_action_and_smells_can_be_followed(hall):
    @w.act(reach=1.5)
    def take(character, intent, world):
        world.remove(intent.target)
        return "done"

    nose = {"cast.ann.senses": ["sight", "smell"], "cast.cake.emissions": {"food_smell": 1}}
    env = w.array_env(hall, plugins=[take], overrides=nose)
    env.reset(0)
    assert act(env, "wait")[1]["smell.food_smell.x"] > 0.5
    for name in ["follow food_smell"] * 5 + ["take food"]:
        act(env, name)
    assert "cake" not in env.world


@pytest.mark.parametrize(
    ("part", "paid"),
    [
        ({"gives": 2}, [1, 1, 1, 1, 1]),
        ({"level": "hunger", "gives": -2}, [-0.5, -0.5, -0.5, -0.4, -0.3]),
        ({"level": "hunger", "at_most": 0.45, "once": True, "gives": 3}, [0, 0, 0, 3, 0]),
        ({"level": "hunger", "change": True, "gives": -2}, [0, 0, 0, 0.2, 0.2]),
        ({"near": "food", "gives": 2}, [0, 1, 1, 1, 1]),
        ({"near": "cake", "within": 0.5, "once": True, "gives": 2}, [0, 0, 2, 0, 0]),
        ({"event": "consumed", "other": "food", "gives": 1}, [0, 0, 0, 1, 1]),
        ({"event": "consumed", "once": True, "where": {"verb": "ate"}, "gives": 1}, [0, 0, 0, 1, 0]),
        ({"event": "consumed", "role": "subject", "gives": 1}, [0] * 5),
        ({"event": "consumed", "other": "pet", "gives": 1}, [0] * 5),
        ({"perceived_by": "pet", "gives": -2}, [0] * 5),
        ({"perceived_by": "player", "gives": -2}, [0] * 5),
        ({"perceived_by": "cake", "gives": -2}, [-1] * 5),
    ],
)
def test_each_cause_of_a_reward(hall, part, paid):
    env = w.array_env(hall, reward=[part], overrides={"cast.cake.senses": ["sight"]})
    env.reset(0)
    steps = [act(env, name)[0] for name in ["east"] * 3 + ["consume food"] * 2]
    assert [each.rewards[0] for each in steps] == pytest.approx(paid)


@pytest.mark.parametrize("once", [False, True])
@pytest.mark.parametrize(("name", "within"), [("watch", 0), ("watch", 1.5), ("watch", 1e30), ("village", 1)])
def test_nearness_in_a_crowd_is_that_of_every_pair(name, within, once):
    crowd = "thief" if name == "watch" else "kira"
    many = {f"cast.{crowd}.count": 30, f"cast.{crowd}.at": "random"}
    part = {"near": crowd, "within": within, "once": once, "gives": 1}
    env = w.array_env(name, agents=crowd, reward=[part], overrides=many, ticks_per_action=1)
    rng, masks, met = np.random.default_rng(0), env.reset(0)[1], set()
    for _ in range(8):
        _, masks, rewards, *_ = env.step(random_actions(masks, rng))
        at = {each: env.world[each].position for each in env.names}
        close = (lambda a, b: math.dist(a, b) <= within) if name == "watch" else (lambda a, b: a == b)
        pairs = {(a, b) for a in at for b in at if a != b and close(at[a], at[b])}
        counts = [sum(a == each for a, _ in pairs - met) for each in at]
        assert rewards == pytest.approx(counts if once else np.sign(counts) * env.world.dt)
        met |= pairs if once else set()


def test_agents_leave_by_an_ending_by_removal_and_by_time(hall):
    ending = {"learning.reward": [{"near": "food", "gives": 9, "ends": True}]}
    env = w.parallel_env(
        hall, agents=["ann", "pet", "cake"], ticks=4, overrides=ending, reward=lambda _, a: len(a)
    )
    env.reset()
    env.step({"ann": 1})
    _, rewards, terminated, *_ = env.step({"ann": 1})
    assert terminated == {"ann": True, "cat": False, "cake": False} and rewards == {
        "ann": 3,
        "cat": 3,
        "cake": 4,
    }
    env.world.remove("cake")
    assert env.step({"cat": 0})[2] == {"cat": False, "cake": True} and env.agents == ["cat"]
    assert env.step({"cat": 0})[2:4] == ({"cat": False}, {"cat": True}) and env.agents == []
    own = w.gym_env(hall, ends=lambda world, name: world[name].position[0] > 2)
    own.reset()
    assert [own.step(1)[2] for _ in range(2)] == [False, True]


def test_a_recorded_episode_is_the_same_and_can_be_rebuilt():
    digests = []
    for recorded in (False, True):
        env, rng = w.array_env("watch"), np.random.default_rng(1)
        masks = env.reset(5)[1]
        recording = recorded and env.world.record()
        for _ in range(30):
            masks = env.step(random_actions(masks, rng)).masks
        digests.append(env.world.digest())
    assert digests[0] == digests[1] == recording.at(recording.last).digest()
    assert "ordered" in str(env.world.why("thief"))


def test_moves_in_a_level_keep_to_the_floor(tmp_path):
    Path(tmp_path / "floor.obj").write_text("v 0 0 0\nv 8 0 0\nv 8 0 6\nv 0 0 6\nf 1 2 3 4\n")
    env = w.array_env(tmp_path / "floor.obj", overrides={"cast.walker.count": 1, "cast.walker.at": [4, 0, 3]})
    env.reset(0)
    for _ in range(25):
        step, seen = act(env, "south")
    x, _, z = env.world["walker0"].position
    assert abs(x - 4) < 0.3 and 5.3 < z < 6 and seen["z"] > 0.7
    assert not step.masks[0, env.actions.index("south")] and step.masks[0, env.actions.index("north")]


def corridor(text, seed=0, doors=True, **own):
    world = w.World(w.Grid.from_text(text), seed=seed, dt=1)
    world.add("ann", at=(3, 0), tags=["player"], speed=1, senses=[w.Sight(doors=doors)], **own)
    return world


def allowed(env):
    return {name for name, mask in zip(env.actions, env.masks[0], strict=True) if mask}


def subject(seen, prefix, parts=("confidence", "fresh", "perceived", "x")):
    return pytest.approx([seen[f"{prefix}.{part}"] for part in parts], abs=0.01)


@pytest.mark.parametrize("attributes", [None, []])
@pytest.mark.parametrize("faction", [False, True])
def test_a_door_is_located_and_is_opened_only_from_within_reach(attributes, faction):
    def build():
        world = corridor("+....+..", faction="guild")
        if faction:
            world.faction("guild").learn("door:5,0", "locked", False, age=60)
        return world

    env = w.array_env(build, attributes=attributes)
    env.reset(0)
    seen = act(env, "wait")[1]
    assert subject(seen, "door.0") == [1, 1, 1, 2 / 6] and subject(seen, "door.1") == [1, 1, 1, -3 / 7]
    assert allowed(env) & {"go door", "open door", "close door"} == {"go door"}
    act(env, "east")
    assert act(env, "open door")[1]["done"] == 1
    assert act(env, "wait")[1].get("door.0.closed", 0) == 0 and seen.get("door.0.closed", 0.5) == 0.5


def test_a_door_that_was_only_tried_or_is_known_to_a_faction_is_located_and_grows_stale():
    env = w.array_env(partial(corridor, ".+..+...", doors=False, faction="guild"), kinds=["door"])
    env.reset(0)
    env.world.set_door((4, 0), locked=True)
    assert "go door" not in allowed(env)
    assert subject(act(env, "east")[1], "door.0") == [1, 1, 0, 1 / 5]
    env.world.faction("guild").learn("door:1,0", "closed", True, strength=0.5)
    seen = [act(env, "wait")[1] for _ in range(10)][-1]
    assert subject(seen, "door.0") == [math.exp(-10 / 300), 0.5, 0, 1 / 5]
    assert subject(seen, "door.1") == [0.5, 0.5, 0, -2 / 6]


def town():
    places = w.Places()
    for name in ("inn", "square", "well"):
        places.add(name)
    places.connect("inn", "well", length=9)
    places.connect("inn", "square", length=2, light=1), places.connect("square", "well", length=2)
    world = w.World(places, dt=1)
    world.add("ann", at="inn", tags=["player"], speed=1, senses=[w.Nearby()])
    world.set("square", food_value=1)
    return world


def test_a_place_is_a_subject_with_its_attributes():
    env = w.array_env(town, kinds=["inn", "square"])
    env.reset(0)
    seen, parts = act(env, "wait")[1], ("confidence", "fresh", "perceived", "here", "next_door", "food_value")
    assert subject(seen, "inn.0", parts) == [1, 1, 1, 1, 0, 0]
    assert subject(seen, "square.0", parts) == [1, 1, 1, 0, 1, 0.5]
    act(env, "go square"), act(env, "go square")
    assert env.world["ann"].position == "square"


@pytest.mark.parametrize("asleep", [False, True])
def test_death_ends_an_episode_and_its_pay(asleep):
    parts = [{"gives": 1}, {"event": "died", "gives": -7}]
    env = w.array_env("terrarium", agents=["creature", "user"], reward=parts, ticks_per_action=4)
    env.reset(0)
    env.world.set("creature", awake=not asleep)
    assert not env.step([0, 0]).terminated.any()
    env.world.set("creature", body={"health": 0})
    step, dt = env.step([0, 0]), env.world.dt
    assert step.terminated.tolist() == [True, False] and step.rewards == pytest.approx([dt - 7, 4 * dt])
    assert env.live.tolist() == [False, True] and allowed(env) == {"wait"}
    step = env.step([0, 0])
    assert not step.terminated.any() and step.rewards[0] == 0


def test_one_who_is_removed_in_the_middle_of_an_action_is_paid_no_further(hall):
    leaves = {"script": [{"time": 1, "remove": "ann"}]}
    env = w.array_env(hall, reward=[{"gives": 1}], ticks_per_action=6, overrides=leaves)
    env.reset(0)
    step = env.step([0])
    assert step.terminated[0] and step.rewards[0] == 1


@pytest.mark.parametrize("ticks", [1, 2, 5])
@pytest.mark.parametrize(
    ("names", "facing"),
    [
        (["turn left"], 315),
        (["turn right", "sound"], 45),
        (["turn right"] * 7, 315),
        (["turn left", "turn left", "turn right"], 315),
    ],
)
def test_each_turn_is_of_45_degrees_however_short_an_action_is(hall, ticks, names, facing):
    narrow = {"dt": 0.1, "ticks": 99, "cast.ann.senses": {"sight": {"fov": 90}}}
    env = w.array_env(hall, overrides=narrow, ticks_per_action=ticks)
    env.reset(0)
    recording = env.world.record()
    for name in [*names, "wait", "wait"]:
        act(env, name)
    assert env.world["ann"].facing == facing and recording.at(recording.last).digest() == env.world.digest()
    env.world.set("ann", facing=10), act(env, "wait")
    assert env.world["ann"].facing == 10


def test_a_long_spin_keeps_to_its_way_and_its_rate_and_a_walk_ends_it(hall):
    narrow = {"dt": 0.1, "ticks": 99, "cast.ann.senses": {"sight": {"fov": 90}}}
    env = w.array_env(hall, overrides=narrow)
    env.reset(0)
    for count in range(1, 43):
        act(env, "turn right")
        assert env.world["ann"].facing == pytest.approx(36 * count % 360)
    for name in ("south", "wait", "wait"):
        act(env, name)
    assert env.world["ann"].facing == pytest.approx(90)


@pytest.mark.parametrize("ticks", [1, 2, 5])
@pytest.mark.parametrize("way", range(8))
def test_a_repeated_move_keeps_to_its_line_at_the_agent_s_speed(way, ticks):
    def build():
        world = w.World(w.Grid.from_text("...........\n" * 11))
        world.add("ann", at=(5, 5), tags=["player"])
        return world

    env = w.array_env(build, ticks_per_action=ticks)
    env.reset(0)
    for _ in range(20 // ticks):
        env.step([1 + way])
    x, y = np.subtract(env.world["ann"].position, 5)
    assert math.degrees(math.atan2(y, x)) % 360 == pytest.approx(45 * way)
    assert math.hypot(x, y) == pytest.approx(3)


def test_a_move_among_places_takes_its_own_link_though_a_detour_is_shorter():
    env, paths = w.array_env(town), []
    for name in ("link_0", "link_1"):
        env.reset(0)
        path = []
        while not path or path[-1] == "inn":
            act(env, name), path.append(env.world["ann"].position)
        paths.append((path[-1], len(path)))
    assert sorted(paths) == [("square", 2), ("well", 9)]


def test_a_move_in_a_level_is_a_metre_in_every_way(tmp_path):
    Path(tmp_path / "floor.obj").write_text("v 0 0 0\nv 8 0 0\nv 8 0 6\nv 0 0 6\nf 1 2 3 4\n")
    walker = {"cast.walker.count": 1, "cast.walker.at": [4, 0, 3]}
    env = w.array_env(tmp_path / "floor.obj", overrides=walker, ticks_per_action=20)
    env.reset(0)
    act(env, "east")
    for way in range(8):
        start = env.world["walker0"].position
        env.step([1 + way])
        assert math.dist(start, env.world["walker0"].position) == pytest.approx(1, abs=0.11)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"kinds": ["fod"]}, "did you mean 'food'"),
        ({"acts": [{"kind": "consume", "target": "cak"}]}, "did you mean 'cake'"),
        ({"reward": [{"perceived_by": "food", "gives": 1}]}, "has no senses"),
        ({"agents": "cat", "reward": [{"level": "hunger", "gives": 1}]}, "no agent has the level"),
        ({"attributes": ["coat"], "overrides": {"cast.cat.coat": "tabby"}}, "such as 'tabby'"),
        (
            {
                "attributes": ["coat"],
                "overrides": {"script": [{"time": 1, "set": {"name": "cat", "coat": "wet"}}]},
            },
            "such as 'wet'",
        ),
    ],
)
def test_an_option_that_would_do_nothing_is_warned_of(hall, caplog, options, cause):
    hall.write_text(HALL + "predicates: {coat: {}}")
    w.array_env(hall, **options)
    assert len(caplog.messages) == 1 and cause in caplog.text


def test_what_may_appear_later_is_not_warned_of(hall, caplog):
    later = {
        "script": [{"time": 1, "add": {"name": "rat1", "at": [2, 2], "tags": ["pest"]}}],
        "cast.cat.appears": "cushion",
        "cast.cake.responses": {"push": {"makes": {"tags": ["crumb"]}}},
    }
    kinds = ["rat", "pest", "cushion", "crumb", "cake", "door", "sound:clink", "other"]
    env = w.array_env(hall, kinds=kinds, attributes=["food_value", "burning", "food_value"], overrides=later)
    assert not caplog.messages and env.features.count("cake.0.food_value") == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"agents": "an"}, "did you mean 'ann'"),
        ({"sed": 1}, "did you mean 'seed'"),
        ({"ticks": 4, "max_cycles": 4}, "not both"),
        ({"reward": [{"event": "consume"}]}, "did you mean 'consumed'"),
        ({"reward": [{"level": "hungr"}]}, "did you mean 'hunger'"),
        ({"reward": [{"near": "food", "level": "hunger"}]}, "one cause"),
        ({"reward": [{"within": 2}]}, "within goes with near"),
        ({"reward": [{"near": "fod"}]}, "did you mean 'food'"),
        ({"acts": [{"kind": "fly"}]}, "unknown intent 'fly'"),
        ({"attributes": ["colour"]}, "unknown predicate"),
        ({"attributes": ["location"]}, "observed already"),
        ({"attributes": ["belief"]}, "are words"),
        ({"render_mode": "3d"}, "choose from"),
    ],
)
def test_bad_options_name_their_cause(hall, options, cause):
    with pytest.raises(w.WittingError, match=cause):
        w.parallel_env(hall, **options)


def test_bad_steps_are_refused_and_change_nothing(hall):
    env = w.parallel_env(hall)
    with pytest.raises(w.WittingError, match="reset first"):
        env.step({"ann": 0})
    env.reset(0)
    for actions, cause in (
        ({"ann": 99}, "from 0 to"),
        ({"ann": 1.5}, "whole"),
        ({"ann": [[1], 2]}, "whole"),
        ({"bob": 0}, "unknown agent"),
    ):
        with pytest.raises(w.WittingError, match=cause):
            env.step(actions)
    assert env.world.time == 0
    env = w.gym_env(hall, reward=lambda world, name: None)
    env.reset()
    with pytest.raises(w.WittingError, match="reward must give a finite number"):
        env.step(0)


def test_a_saga_s_hero_acts_by_its_choices_and_lives_one_life():
    env = w.array_env("shrine")
    masks, total = env.reset(0)[1], 0
    start, offered = (
        env.world.saga.hero.body,
        [name for name, mask in zip(env.actions, masks[0], strict=True) if mask],
    )
    assert offered == ["wait", *(f"choose {offer.key}" for offer in env.world.saga.choices)]
    chosen = []
    while env.live[0]:
        body, action = env.world.saga.hero.body, masks[0].nonzero()[0][-1]
        _, masks, rewards, terminated, _ = env.step([action])
        total, chosen = total + rewards[0], chosen + env.actions[action].split()[1:]
    assert terminated[0] and env.world.saga.lives[0].choices == chosen
    assert total == pytest.approx(sum(start.values()) - sum(body.values())) != 0
