import pytest

import witting as w


def advised():
    world = w.World(w.Grid.from_text("....#..."), dt=0.5)
    world.add("ann", at=(0, 0), senses=[w.Sight()], mind=idle)
    world.add("apple", at=(3, 0))
    world.add("gem", at=(7, 0))
    world.step()
    return world


def idle(me):
    me.state["advice"] = me.advice and me.advice.directive


def test_advice_is_read_by_a_mind_is_saved_and_lapses(tmp_path):
    world = advised()
    world.advise("ann", "approach", "apple", strength=0.5, seconds=1, priorities={"hunger": 1.5})
    world.save(tmp_path / "save")
    twin = w.World.load(tmp_path / "save", plugins=[idle])
    advice = twin["ann"].advice
    assert (advice.target, advice.pull, advice.priorities) == ("apple", 0.15, {"hunger": 1.5})
    seen = []
    for _ in range(3):
        world.step(), twin.step()
        seen.append(twin["ann"].state["advice"])
    assert seen == ["approach", "approach", None]
    assert world.digest() == twin.digest()


@pytest.mark.parametrize(
    ("arguments", "keywords", "message"),
    [
        (("ann", "aproach", "apple"), {}, "did you mean 'approach'"),
        (("ann", "approach"), {}, "needs a target"),
        (("ann", "rest", "apple"), {}, "takes no target"),
        (("ann", "approach", "gem"), {}, "knows nothing of 'gem'"),
        (("apple", "rest"), {}, "no mind"),
        (("ann", "rest"), {"strength": 2}, "from 0 to 1"),
        (("ann", "rest"), {"priorities": {"hunger": 9}}, "from 0.5 to 1.5"),
        (("ann", "rest"), {"priorities": {"greed": 1}}, "unknown need"),
    ],
)
def test_bad_advice_is_refused_and_changes_nothing(arguments, keywords, message):
    world = advised()
    before = world.digest()
    with pytest.raises(w.WittingError, match=message):
        world.advise(*arguments, **keywords)
    assert world.digest() == before
