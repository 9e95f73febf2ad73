"""Places: building them, finding them, routes over them, and their other forms."""

import json
import math
import pickle

import networkx as nx
import numpy as np
import pytest

from witting.core.errors import SaveError, WittingError
from witting.space.places import Places


def village():
    places = Places()
    places.add("inn", temperature=25, ambient=10, position=(1, 2), tags={"warm", "dry"})
    places.add("square", food_value=np.float32(2))
    places.add(np.int64(7))
    places.connect("inn", "square", light=0.2, sound=0.6, length=3)
    places.connect("square", 7, sound=0.5, walkable=False)
    return places


def generated(seed):
    rng, places, graph = np.random.default_rng(seed), Places(), nx.MultiGraph()
    for name in range(14):
        places.add(name)
        graph.add_node(name)
    for _ in range(rng.integers(40)):
        (a, b), length, walkable = (
            rng.choice(14, 2, replace=False).tolist(),
            rng.integers(1, 4),
            rng.random() < 0.8,
        )
        places.connect(a, b, length=length, walkable=walkable)
        if walkable:
            graph.add_edge(a, b, weight=length)
    return places, graph, rng


def best_route(graph, start, goal):
    """Of the shortest routes, the one that takes the lowest place at each step."""
    return (
        min(nx.all_shortest_paths(graph, start, goal, "weight")) if nx.has_path(graph, start, goal) else None
    )


def test_temperatures_have_defaults_and_attributes_are_kept():
    places = village()
    places.add("cave", ambient=5)
    assert places.names == ["inn", "square", 7, "cave"]
    assert type(places.names[2]) is int
    assert places.attributes(7) == {"temperature": 20, "ambient": 20}
    assert places.attributes("cave")["temperature"] == 5
    assert places.attributes("inn") == {"temperature": 25, "ambient": 10, "tags": {"warm", "dry"}}
    assert (places.position("inn"), places.position(7)) == ((1, 2), None)


def test_links_run_both_ways_and_the_best_of_a_pair_applies():
    places = village()
    places.connect("square", "inn", light=0.9, length=1, walkable=False)
    assert [column.tolist() for column in places.links] == [
        [0, 1, 3, 4],
        [1, 0, 2, 1],
        [0.9, 0.9, 0, 0],
        [0.6, 0.6, 0.5, 0.5],
        [0.9, 0.9, 0.5, 0.5],
        [3, 3, math.inf, math.inf],
    ]


def test_sight_needs_a_direct_link_that_passes_light():
    places = village()
    assert [places.sees(a, b) for a, b in [(7, 7), ("square", "inn"), (7, "square"), (7, "inn")]] == [
        1,
        1,
        0,
        0,
    ]


def test_changes_reach_routes_but_not_a_frozen_copy_or_an_earlier_flow():
    places = village()
    frozen, flow = places.frozen(), places.flow("square")
    places.disconnect("square", "inn")
    assert places.route("inn", "square") is None
    assert frozen.route("inn", "square").points == flow.route("inn").points == ["inn", "square"]
    for change in (lambda p: p.add("x"), lambda p: p.connect("inn", 7), lambda p: p.disconnect(7, "square")):
        with pytest.raises(WittingError, match="frozen"):
            change(frozen)
        change(frozen.copy())
    assert frozen.names == ["inn", "square", 7]


def test_a_copy_and_its_original_change_apart():
    places = village()
    twin = places.copy()
    places.add("mill"), places.connect("mill", "inn")
    assert "mill" not in twin and repr(twin) == repr(village())
    twin.add("barn", position=(1, 1)), twin.disconnect("square", "inn")
    assert places.names[3:] == ["mill"] and places.position("mill") is None and places.route("mill", "square")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda p: p.add("inn"), "already"),
        (lambda p: p.add(1.5), "text or a whole number"),
        (lambda p: p.add(True), "text or a whole number"),
        (lambda p: p.add("x", temperature=math.nan), "finite"),
        (lambda p: p.add("x", position=(1, 2, 3)), "pair"),
        (lambda p: p.connect("inn", "sqare"), "did you mean 'square'"),
        (lambda p: p.connect("inn", "inn"), "itself"),
        (lambda p: p.connect("inn", 7, light=2), "light must be from 0 to 1"),
        (lambda p: p.connect("inn", 7, length=0), "length"),
        (lambda p: p.connect("inn", 7, ligth=1), "did you mean 'light'"),
        (lambda p: p.disconnect("inn", 7), "no link"),
        (lambda p: p.locate((1, 2)), "name of a place"),
        (lambda p: p.locate_many("inn"), "list of places"),
        (lambda p: p.locate_many(["inn", ["inn"]], "at"), "row 1 of at"),
        (lambda p: p.locate_many(np.array([7, 8]), "at"), "place 8.*row 1 of at"),
        (lambda p: p.spread("inn", through="lite"), "did you mean 'light'"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(change, cause):
    places = village()
    with pytest.raises(WittingError, match=cause):
        change(places)
    np.testing.assert_equal(places.state(), village().state())


def test_many_names_are_located_from_lists_and_arrays():
    places = village()
    places.add(-3)
    for names, spots in [
        ([7, "inn"], [2, 0]),
        (np.array([-3, 7]), [3, 2]),
        (np.array(["square"]), [1]),
        ([], []),
    ]:
        found, coords = places.locate_many(names)
        assert (found.dtype, found.tolist(), coords.shape) == (np.int32, spots, (len(spots), 0))


def test_routes_and_flows_are_shortest_with_ties_to_the_first_place():
    for seed in range(30):
        places, graph, _ = generated(seed)
        flow, expected = places.flow(5), [best_route(graph, start, 5) for start in range(14)]
        assert flow.next(places.names) == [(path or [start])[:2][-1] for start, path in enumerate(expected)]
        for start, path in enumerate(expected):
            for route in (places.route(start, 5), flow.route(start)):
                assert (route and route.points) == path
                if route:
                    assert route.length == flow.distance[start] == nx.path_weight(graph, path, "weight")


@pytest.mark.parametrize("shared", [False, True])
def test_plans_keep_out_of_avoided_places(shared):
    for seed in range(30):
        places, graph, rng = generated(seed)
        starts, goals, avoid = rng.integers(14, size=(3, 20), dtype=np.int32)
        first = np.cumsum([0, *rng.choice([0, 2], 20)], dtype=np.int32).clip(0, 20)
        out, counts = np.zeros((20, 3), np.int32), np.zeros(20, np.int32)
        places.plan(starts, goals, first, avoid, out, counts, shared=shared)
        for row, (start, goal) in enumerate(zip(starts, goals, strict=True)):
            barred = set(avoid[first[row] : first[row + 1]]) - {start}
            path = None if goal in barred else best_route(graph.subgraph(set(graph) - barred), start, goal)
            assert (out[row, : counts[row]].tolist() if counts[row] >= 0 else None) == (path and path[1:4])


def test_places_survive_networkx_pickle_and_a_saved_state():
    places = village()
    places.prepare()
    state = {
        k: v if isinstance(v, np.ndarray) else json.loads(json.dumps(v)) for k, v in places.state().items()
    }
    twins = (
        Places.from_networkx(places.to_networkx()),
        pickle.loads(pickle.dumps(places)),
        Places.from_state(state),
    )
    for twin in twins:
        np.testing.assert_equal(twin.state(), state)


def test_no_places_at_all_can_be_saved_and_prepared():
    places = Places.from_state(Places().state())
    places.prepare()
    assert places.names == []


def test_a_nodes_pos_is_its_position_and_a_second_name_is_refused():
    graph = nx.Graph()
    graph.add_node("a", pos=(1, 2))
    assert Places.from_networkx(graph).position("a") == (1, 2)
    graph.add_node("b", name="Bakery")
    with pytest.raises(WittingError, match="node 'b' has data called 'name'"):
        Places.from_networkx(graph)


def test_a_graphs_edges_may_have_a_permeability_dict_and_a_weight():
    places = Places.from_networkx(nx.Graph([("a", "b", {"permeability": {"sound": 0.4}, "weight": 5})]))
    assert (places.spread("a"), places.route("a", "b").length) == ({"a": 1, "b": 0.4}, 5)
    with pytest.raises(WittingError, match="did you mean 'sound'"):
        Places.from_networkx(nx.Graph([("a", "b", {"permeability": {"sonud": 0.4}})]))


@pytest.mark.parametrize(
    "damage",
    [{"names": ["inn"]}, {"pairs": np.array([[0, 9], [1, 2]])}, {"links": np.ones(2)}, {"attributes": 3}],
)
def test_a_damaged_state_is_refused(damage):
    with pytest.raises(SaveError, match="damaged"):
        Places.from_state(village().state() | damage)


def test_an_attribute_that_cannot_be_saved_names_its_place():
    places = village()
    places.add("den", owner=object())
    with pytest.raises(SaveError, match="'den'"):
        places.state()
