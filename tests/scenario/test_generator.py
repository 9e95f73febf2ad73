"""Generated maps, and each reason to reject one."""

import numpy as np
import pytest

import witting as w
from witting.scenario import demo_names
from witting.space.features import Features

FIT = """
@...f..w
.##.....
.##..r.s
u....c..
"""
_KINDS = {"f": "food", "w": "water", "s": "shelter", "^": "hazard", "r": "risky", "c": "curiosity"}


def drawn(text):
    cells = np.array([list(row) for row in text.split()])
    where = {mark: np.argwhere(mark == cells.T).tolist() for mark in "@u" + "".join(_KINDS)}
    points = {"creature_start": where["@"][0], "user_start": where["u"][0]}
    paths = {kind: where[mark] for mark, kind in _KINDS.items()}
    return w.Grid(cells != "#").with_features(Features.from_state([(), points.items(), paths.items(), ()]))


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        (FIT, []),
        ("@#..f..w ###..... .....r.s u....c..", ["isolated"]),
        ("@...f.#w .##...## .##..r.s u....c..", ["not all connected", "no water that can be reached"]),
        ("@...f..w .##..... ###..r.s u#...c..", ["not all connected", "user cannot reach", "no loop"]),
        ("@...f.^w .##....^ .##..r.s u....c..", ["hazards block every way to water"]),
        ("@............fw .##..r.s....... u....c.........", ["within 12 steps"]),
        (FIT.replace("c", "."), ["too few kinds"]),
        (FIT.replace("s", "."), ["no shelter"]),
        (FIT.replace("#", "."), ["no loop"]),
    ],
)
def test_each_fault_is_found(text, faults):
    found = w.map_faults(drawn(text))
    assert len(found) == len(faults)
    assert all(words in fault for words, fault in zip(faults, found, strict=True))


@pytest.mark.parametrize(
    "settings", [{}, {"width": 10, "height": 9}, {"width": 70, "height": 40, "rock": 0.25}]
)
@pytest.mark.parametrize("seed", range(3))
def test_a_map_is_fit_repeats_and_has_each_site_on_a_cell_of_its_own(seed, settings):
    grid = w.generate_map(seed, **settings)
    assert not w.map_faults(grid)
    assert (
        grid.features
        == w.generate_map(seed, **settings).features
        != w.generate_map(seed + 9, **settings).features
    )
    cells = [cell for path in grid.features.paths.values() for cell in path]
    cells += [grid.features.points[name] for name in ("creature_start", "user_start")]
    assert len(set(cells)) == len(cells)
    assert all(grid.route(cells[-1], cell) for cell in cells)


def test_a_plan_that_cannot_be_met_fails_with_the_cause():
    with pytest.raises(w.WittingError, match=r"none of 100 generated maps .* there is no"):
        w.generate_map(width=8, height=8, water=20, hazard=50)
    with pytest.raises(w.WittingError, match="width"):
        w.generate_map(widht=30)


def test_a_scenario_generates_its_map_from_its_seed():
    for seed in (0, 5):
        world = w.load_scenario("terrarium", seed=seed, overrides={"space.generate.food": 4})
        grid = w.generate_map(seed, food=4)
        assert np.array_equal(world.space.walkable, grid.walkable)
        assert tuple(world[f"berries{index}"].position for index in range(4)) == grid.features.paths["food"]


def test_there_is_a_demo_for_each_conflict():
    assert {name.removeprefix("terrarium/") for name in demo_names("terrarium")} == {
        kind for kind in w.World.EVENTS if "_vs_" in kind
    }
    with pytest.raises(w.WittingError, match="terrarium/hunger_vs_fear"):
        w.load_scenario("terrarium/hunger")
