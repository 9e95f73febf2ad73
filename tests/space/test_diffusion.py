"""Diffusion on grids and over places, against the formula applied link by link."""

import networkx as nx
import numpy as np
import pytest

from witting.core.errors import WittingError
from witting.space.grid import Grid
from witting.space.places import Places


def reference(edges, values, rate, loss, emission, steps):
    for _ in range(steps):
        change = emission - loss * values
        for a, b, permeability in edges:
            flow = rate * permeability * (values[b] - values[a])
            change[a] += flow
            change[b] -= flow
        values = values + change
    return values


def two_rooms():
    return Places.from_networkx(nx.Graph([("a", "b", {"sound": 1})]))


@pytest.mark.parametrize(("emission", "smelt"), [(0.1, [0.4, 0.25]), (0.2, [0.5714, 0.4])])
def test_two_rooms_settle_at_their_steady_smells(emission, smelt):
    values = two_rooms().diffuse([0, 0], 0.1, 0.1, [emission, 0], steps=300)
    assert values / (1 + values) == pytest.approx(smelt, abs=5e-5)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (5, 1), (3, 3), (7, 22)])
def test_grid_channels_follow_the_formula(shape, dtype):
    rng = np.random.default_rng(shape)
    grid, shares = Grid(rng.random(shape) > 0.2), rng.random(shape)
    values, emission = rng.random((2, 3, *shape)).astype(dtype)
    rate, loss, before = [0.2, 0.1, 0], [0, 0.3, 0.5], values.copy()
    for given, used, emitted in [
        (None, grid.walkable, emission),
        (shares, shares, emission[0]),
        (shares, shares, 2),
    ]:
        edges = [(a, b, min(used[a], used[b])) for a, b in nx.grid_2d_graph(*shape).edges]
        result = grid.diffuse(values, rate, loss, emitted, permeability=given, steps=3)
        assert result.dtype == dtype
        for i, source in enumerate(np.broadcast_to(emitted, values.shape)):
            np.testing.assert_allclose(
                result[i], reference(edges, values[i], rate[i], loss[i], source, 3), 1e-5
            )
    assert (values == before).all()


def test_place_channels_follow_the_formula():
    for seed in range(10):
        rng, graph = np.random.default_rng(seed), nx.gnp_random_graph(9, 0.4, seed)
        nx.set_edge_attributes(graph, {edge: rng.random() for edge in graph.edges}, "sound")
        values, emission = rng.random((2, 2, 9))
        result = Places.from_networkx(graph).diffuse(values, [0.1, 0.05], 0.1, emission, steps=4)
        for i, rate in enumerate([0.1, 0.05]):
            np.testing.assert_allclose(
                result[i], reference(graph.edges(data="sound"), values[i], rate, 0.1, emission[i], 4)
            )


def test_smell_passes_doors_but_not_walls_and_none_is_lost():
    result = Grid.from_text(".+.#.").diffuse([[3, 0, 0, 0, 0]], 0.25, steps=200)
    assert result[0] == pytest.approx([1, 1, 1, 0, 0])


def test_walkable_links_can_carry_it_instead():
    places = Places.from_networkx(nx.path_graph(2))
    assert places.diffuse([1, 0], 0.5).tolist() == [1, 0]
    assert places.diffuse([1, 0], 0.5, through="walkable").tolist() == [0.5, 0.5]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"rate": [0.1, 0.25], "loss": 0.1}, "unstable in channel 1"),
        ({"rate": -1}, "rate must be at least 0"),
        ({"rate": [0.1] * 3}, "each of 2 channels"),
        ({"values": np.zeros((3, 4))}, "shape"),
        ({"values": np.full((3, 3), np.nan)}, "finite"),
        ({"emission": np.zeros(3)}, "emission"),
        ({"permeability": np.full((3, 3), 2)}, "from 0 to 1"),
    ],
)
def test_bad_settings_are_refused_with_their_cause(settings, cause):
    with pytest.raises(WittingError, match=cause):
        Grid(np.ones((3, 3))).diffuse(**{"values": np.zeros((2, 3, 3)), "rate": 0.1} | settings)
