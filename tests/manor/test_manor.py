"""The bundled manor, as it plays by itself and as it is played."""

import pytest

import witting as w
from witting.scenario import Scenario
from witting.workbench.shelf import gallery_names

STORY = [
    "nightfall",
    "throw",
    "glimpse",
    "report",
    "wear",
    "lie",
    "take",
    "bark",
    "feed",
    "escape",
    "morning",
]


@pytest.fixture(scope="module")
def manor():
    return Scenario("manor")


def test_it_is_the_first_in_the_gallery():
    assert gallery_names()[0] == "manor"


def test_left_alone_it_plays_its_whole_story_and_a_save_goes_on_alike(manor, tmp_path):
    world = manor.build()
    world.run(30)
    world.save(tmp_path / "night.witting")
    again = w.World.load(tmp_path / "night.witting")
    for each in (world, again):
        each.run(35)
    assert again.digest() == world.digest()
    assert [name for name in world.game.happened if name != "end"] == STORY
    thoughts = " ".join(page.thought for page in world["steward"].thinker.notebook)
    assert "the gardener" in thoughts and "light" not in thoughts

    trace = world["warden"].why_believes("maid.Tale.glimpse.thief")
    assert "seven feet tall" in trace.belief.rhetoric
    assert trace.memory.original.subjective_overlay.startswith("A man with a sack")
    assert trace.memory.original.cites[0].subject == "thief"


@pytest.mark.parametrize(("watcher", "fooled"), [("captain", True), ("steward", False)])
def test_the_livery_fools_a_guard_but_not_the_steward(manor, watcher, fooled):
    world = manor.build()
    world.place("thief", (1, 16))
    world.make_move("wear")
    world.place(watcher, (8, 3), facing=270)
    world.place("thief", (8, 1))
    for other in {"captain", "steward"} - {watcher}:
        world.set(other, awake=False)
    world.run(3)
    assert world.game.result == (None if fooled else "lost")


def test_an_agent_is_paid_for_the_silver_and_the_escape():
    env = w.array_env("manor", overrides={"cast.thief.at": "plinth", "cast.warden.awake": False})
    env.reset(seed=0)
    assert env.step([0])[2].tolist() == [5]
    env.world.place("thief", (12, 21))
    _, _, rewards, terminated, _ = env.step([0])
    assert (rewards.tolist(), terminated.tolist()) == ([10], [True])


def test_an_agent_can_make_the_moves_that_are_open():
    env = w.array_env("manor", overrides={"cast.thief.at": "peg"})
    wear, lie = (env.actions.index(f"choose {move}") for move in ("wear", "lie"))
    assert env.reset(seed=0)[1][0, [wear, lie]].tolist() == [1, 0]
    assert env.step([wear])[1][0, [wear, lie]].tolist() == [0, 1]
    assert "servant" in env.world["thief"].appears


def test_it_passes_a_short_audit(manor):
    report = w.audit(manor.build, seconds=14, trials=4)
    assert report.ok, report
