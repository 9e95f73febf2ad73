"""Sight lines in a level."""

import itertools
import math

import igl
import numpy as np
import pytest

from tests.space.level.shapes import MESHES, box, ground, level, rooms, sheet, storeys
from witting.space.level.blockers import Blocker
from witting.space.level.level import Level
from witting.space.level.meshes import read_level


def test_a_slab_hides_what_is_above_it_and_an_opening_reveals_it():
    whole = level(ground(0, 10, 0, 10), ground(0, 10, 0, 10, y=3))
    holed = level(ground(0, 10, 0, 10), ground(0, 4, 0, 10, y=3), ground(6, 10, 0, 10, y=3))
    assert not whole.sees((2, 1.5, 5), (8, 4.5, 5))
    assert holed.sees((2, 1.5, 5), (8, 4.5, 5))


def test_ends_that_rest_on_a_surface_see_each_other():
    assert rooms().sees((1, 0, 1), (9, 0, 9))
    assert rooms().sees((1, 1, 1), (10, 1, 1))
    assert rooms().sees((1, 1, 1), (1, 1, 1))
    assert not rooms().sees((1, 0, 1), (19, 0, 1))


def test_a_cast_gives_the_distance_to_the_nearest_thing():
    walls = level(ground(0, 20, 0, 10), sheet(12, 0, 10), sheet(7, 0, 10))
    assert walls.cast((1, 1, 5), (19, 1, 5)) == pytest.approx(6)
    assert walls.cast((19, 1, 5), (1, 1, 5)) == pytest.approx(7)
    assert walls.cast((1, 1, 5), (6, 1, 5)) == math.inf


@pytest.mark.parametrize("shift", [0, 3e7])
def test_no_line_slips_through_a_shared_edge_or_corner(shift):
    rng, side = np.random.default_rng(0), 12
    x, z = np.mgrid[:side, :side].reshape(2, -1) + rng.uniform(-0.3, 0.3, (2, side * side))
    points = np.column_stack([x, rng.uniform(0, 0.2, side * side), z]) + shift
    at = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    terrain = Level(points, np.concatenate([np.add(at, (0, 1, side + 1)), np.add(at, (0, side + 1, side))]))
    inner = np.arange(side * side).reshape(side, side)[1:-2, 1:-2].ravel()
    for start, step, share in itertools.product(inner, (1, side, side + 1), (0, 0.5, 0.137)):
        aim = points[start] + (points[start + step] - points[start]) * share
        away = rng.uniform((-1, 2, -1), (1, 3, 1))
        assert not terrain.sees(aim + away, aim - away)


def test_a_low_wall_hides_part_of_a_body_and_all_of_one_that_crouches():
    yard = level(ground(0, 20, 0, 10), box(9, 9.2, 0, 1.2, 0, 10))
    assert yard.exposure((1, 1.6, 5), (8, 0, 5)) == 1
    assert yard.exposure((1, 1.6, 5), (10, 0, 5)) == pytest.approx(1 / 3)
    assert yard.exposure((1, 1.6, 5), (10, 0, 5), height=0.9) == 0


def test_blockers_stop_sight_by_their_shape():
    yard, corner = level(ground(0, 10, 0, 10)), ((4.8, 1, 7), (7, 1, 4.8))
    crate, barrel = Blocker((5, 0, 5), 2, 1.5, depth=2), Blocker((5, 0, 5), 2, 1.5)
    assert not yard.sees(*corner, blockers=[crate])
    assert yard.sees(*corner, blockers=[barrel])
    for blocker in (crate, barrel):
        assert yard.cast((1, 1, 5), (9, 1, 5), blockers=[blocker]) == pytest.approx(3)
        assert yard.cast((5, 4, 5), (5, -1, 5), blockers=[blocker]) == pytest.approx(2.5)
        assert yard.sees((1, 1.6, 5), (9, 1.6, 5), blockers=[blocker])
        assert yard.sees((1, 1, 5), (5, 1, 5), blockers=[blocker])
    assert yard.sees((1, 1, 5), (9, 1, 5), blockers=[Blocker((5, 0, 5), 2, 2, blocks_sight=False)])


def test_the_signature_changes_when_a_blocker_moves_and_not_with_their_order():
    house, one, other = storeys(), Blocker((5, 0, 5), 1, 1), Blocker((7, 0, 5), 1, 1, depth=2)
    assert house.signature([one, other]) == house.signature([other, one])
    arrangements = [], [one], [other], [one, other], [Blocker((5, 0, 5.02), 1, 1)], [Blocker((5, 3, 5), 1, 1)]
    assert len({house.signature(each) for each in arrangements}) == len(arrangements)


@pytest.mark.parametrize("name", MESHES)
def test_sight_is_symmetric_and_agrees_with_an_independent_ray_caster(shared_data, name):
    mesh = read_level(shared_data / "levels3d" / MESHES[name], {"agent_radius": 0.6})
    rng, vertices, triangles = np.random.default_rng(1), mesh.vertices.copy(), mesh.triangles.astype(np.int64)
    starts = mesh.floor[rng.choice(mesh.main_spots, 2000)] + (0, 1.6, 0)
    ends = starts + rng.normal(size=starts.shape) * (8, 1.5, 8)
    tree = igl.AABB()
    tree.init(vertices, triangles)
    hit, shares, _ = tree.intersect_ray_first(vertices, triangles, starts, ends - starts)
    blocked = (hit >= 0) & (shares < 1)
    assert 0.2 < blocked.mean() < 0.9
    assert [mesh.sees(a, b) for a, b in zip(starts, ends, strict=True)] == (~blocked).tolist()
    assert [mesh.sees(b, a) for a, b in zip(starts, ends, strict=True)] == (~blocked).tolist()
    found = [mesh.cast(a, b) for a, b in zip(starts[blocked], ends[blocked], strict=True)]
    assert found == pytest.approx((shares * np.linalg.norm(ends - starts, axis=1))[blocked], abs=1e-4)
