"""Spread over links and over cells."""

import math
from itertools import pairwise, product

import networkx as nx
import numpy as np
import pytest

from witting.space.grid import Grid
from witting.space.places import Places
from witting.space.spread import cell_scratch, link_scratch, spread_cells, spread_links, tolls


def linked(**light):
    places = Places()
    for name in sorted(set("".join(light))):
        places.add(name)
    for (a, b), share in light.items():
        places.connect(a, b, light=share)
    return places


def test_a_signal_is_kept_down_to_its_floor():
    assert linked(AB=0.3, BC=0.2).spread("A") == pytest.approx({"A": 1, "B": 0.3, "C": 0.06})
    assert "C" not in linked(AB=0.2, BC=0.2).spread("A")
    assert 0.7 * 0.1 < 0.07
    assert "C" in linked(AB=0.7, BC=0.1).spread("A", min_signal=0.07)


def test_the_best_path_within_the_hop_limit_wins():
    places = linked(AB=0.1, AC=0.9, CB=0.9, BD=0.4)
    assert places.spread("A", 2) == pytest.approx({"A": 1, "B": 0.81, "C": 0.9})
    assert places.spread("A", 3)["D"] == pytest.approx(0.324)
    assert linked(AB=0.2, AC=0.9, CB=0.9, BD=0.4).spread("A", 2)["D"] == pytest.approx(0.08)
    assert places.spread("A", 0) == {"A": 1}


def test_light_then_sound_passes_as_either():
    places = linked(AB=0.5, BC=0)
    places.connect("B", "C", sound=0.5)
    assert places.spread("A")["C"] == 0.25
    assert [list(places.spread("A", through=kind)) for kind in ("light", "sound")] == [["A", "B"], ["A"]]


def test_spread_over_links_matches_trying_every_path():
    scratch = link_scratch(8)
    for seed in range(40):
        rng, places = np.random.default_rng(seed), Places()
        graph = nx.gnp_random_graph(8, 0.35, seed)
        for name in graph:
            places.add(name)
        for a, b, data in graph.edges(data=True):
            data["light"] = rng.choice([0, 0.2, 0.5, 0.9, 1])
            places.connect(a, b, **data)
        for source, hops, floor in product((0, 5), (1, 2, 4), (0.0, 0.05)):
            best = np.zeros(8)
            for path in nx.all_simple_paths(graph, source, list(graph), hops):
                signal = math.prod(graph.edges[edge]["light"] for edge in pairwise(path))
                best[path[-1]] = max(best[path[-1]], signal * (signal >= floor - 1e-12))
            links = places.links
            count = spread_links(links.first, links.to, links.light, source, hops, floor, scratch)
            assert scratch.signal.tolist() == best.tolist()
            assert scratch.reached[0] == source
            assert sorted(scratch.reached[:count]) == np.flatnonzero(best).tolist()


def test_spread_over_cells_matches_dijkstra():
    scratch = cell_scratch(9, 13)
    for seed in range(40):
        rng, graph = np.random.default_rng(seed), nx.DiGraph()
        toll = rng.choice([0, 2.5, np.inf], (9, 13), p=[0.7, 0.1, 0.2]).astype(np.float32)
        for x, y, dx, dy in product(range(13), range(9), (-1, 0, 1), (-1, 0, 1)):
            inside = 0 <= x + dx < 13 and 0 <= y + dy < 9
            if inside and not (dx and dy and (toll[y, x + dx] or toll[y + dy, x])):
                graph.add_edge(
                    (x, y), (x + dx, y + dy), weight=math.hypot(dx, dy) + float(toll[y + dy, x + dx])
                )
        source, limit = (int(rng.integers(13)), int(rng.integers(9))), [0.0, 3.0, 7.5, math.inf][seed % 4]
        expected = np.full((9, 13), math.inf)
        for (x, y), distance in nx.single_source_dijkstra_path_length(graph, source, limit).items():
            expected[y, x] = distance
        paid = tolls(toll == 0, None)
        paid["extra"] = toll
        spread_cells(paid, *source, limit, scratch)
        np.testing.assert_allclose(scratch.distance, expected)


def test_a_grids_field_decays_by_walking_distance_and_sums_its_sources():
    grid = Grid.from_text("..+.#.")
    assert grid.spread((0, 0), 0.85, decay=0.78)[0, 2] == pytest.approx(0.52, abs=0.005)
    field = grid.spread([(0, 0), (3, 0)], [1, 2], decay=0.5, min_signal=0.25)
    assert field[0] == pytest.approx([1.25, 1, 1.25, 2, 0, 0])
    assert grid.spread((0, 0), decay=1).tolist() == [[1, 1, 1, 1, 0, 0]]
    assert grid.spread((0, 0), decay=0.01, min_signal=0)[0, 3] == pytest.approx(1e-6)
