import itertools
import math

import numpy as np
import pytest

import witting as w


def maze(seed, **options):
    """A cluttered grid, and the ends of a long route on it."""
    rng = np.random.default_rng(seed)
    floor = rng.random((20, 40)) > 0.25
    if options.pop("cost", False):
        options["cost"] = rng.uniform(1, 5, floor.shape)
    grid = w.Grid(floor, **options)
    cells = [grid.centre(y << 16 | x) for y, x in np.argwhere(floor).tolist()]
    routes = (grid.route(*(cells[i] for i in rng.integers(len(cells), size=2))) for _ in range(60))
    return grid, max(filter(None, routes), key=lambda route: route.length)


def walker(space, start, goal, move=True, dt=0.1, shared=False, **settings):
    space = w.Grid.from_text(space) if isinstance(space, str) else space
    world = w.World(space, dt=dt, move=move)
    return world, world.add(
        "ann", at=start, mind=lambda me: w.Intent("go", to=goal, shared=shared), **settings
    )


def trail(world, ann, until=("done", "failed"), limit=3000):
    points = [ann.position]
    while len(points) == 1 or ann.outcome not in until:
        world.step()
        points.append(ann.position)
        assert len(points) < limit
    return points


def along(points, distance):
    """The plain reference: the point that lies so far along a line."""
    for a, b in itertools.pairwise(points):
        if distance <= math.dist(a, b):
            return tuple(np.add(a, np.subtract(b, a) * distance / math.dist(a, b)))
        distance -= math.dist(a, b)
    return points[-1]


def cell(grid, position):
    spot = grid.locate(position)[0]
    return spot & 0xFFFF, spot >> 16


def assert_legal(grid, points):
    for (x, y), (u, v) in itertools.pairwise(cell(grid, point) for point in points):
        assert max(abs(x - u), abs(y - v)) <= 1
        assert grid.walkable[[y, y, v, v], [x, u, x, u]].all()


OPTIONS = [{}, {"ways": 4}, {"cost": True}, {"cell_size": 16}]


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("options", OPTIONS, ids=str)
@pytest.mark.parametrize("seed", range(4))
def test_a_walker_goes_the_length_of_the_route_through_open_cells(seed, options, shared):
    grid, route = maze(seed, **options)
    world, ann = walker(grid, route.points[0], route.points[-1], shared=shared, speed=3.7 * grid.cell_size)
    points = trail(world, ann)
    assert_legal(grid, points)
    assert points[-1] == route.points[-1]
    assert world.metrics()["distance_walked"] == pytest.approx(route.length)
    assert world.ticks == math.ceil(route.length / ann.speed / 0.1 - 1e-6)


@pytest.mark.parametrize("options", OPTIONS, ids=str)
@pytest.mark.parametrize("seed", range(4))
def test_the_position_at_a_time_is_the_same_at_any_dt(seed, options):
    grid, route = maze(seed, **options)
    ends = []
    for dt in (0.05, 0.3, 1, 6):
        world, ann = walker(grid, route.points[0], route.points[-1], dt=dt, speed=5.1 * grid.cell_size)
        world.run(6)
        ends.append(ann.position)
    assert np.ptp(ends, axis=0).max() < 1e-6


def test_a_winding_route_is_followed_exactly_far_beyond_the_waypoints_kept():
    floor = np.ones((61, 4), bool)
    floor[1::4, 1:] = floor[3::4, :-1] = False
    route = w.Grid(floor).route((3, 0), (0, 60))
    world, ann = walker(w.Grid(floor), (3, 0), (0, 60), dt=0.7, speed=1.9)
    for tick, point in enumerate(trail(world, ann)):
        assert point == pytest.approx(along(route.points, tick * 0.7 * 1.9))
    world, ann = walker(w.Grid(floor), (3, 0), (0, 60), dt=1e6, speed=1e299)
    assert trail(world, ann) == [(3, 0), (0, 60)]


@pytest.mark.parametrize("seed", range(4))
def test_a_walker_that_keeps_changing_its_mind_never_touches_a_wall(seed):
    grid, route = maze(seed)
    world = w.World(grid, seed=seed)

    def fickle(me):
        return w.Intent(
            "go", to=tuple(each + me.rng.uniform(-0.49, 0.49) for each in me.rng.choice(route.points))
        )

    ann = world.add("ann", at=route.points[0], mind=fickle, speed=3)
    points = [(world.step(), ann.position)[1] for _ in range(400)]
    assert_legal(grid, points)
    assert max(itertools.starmap(math.dist, itertools.pairwise(points))) == pytest.approx(0.3)


@pytest.mark.parametrize(
    ("goal", "outcome"), [((0.3, 0.2), "done"), ((0, 0), "done"), ((2, 0), "failed"), ((3, 0), "failed")]
)
def test_a_walk_ends_at_the_exact_point_or_fails_on_the_spot(goal, outcome):
    world, ann = walker("..#.", (0, 0), goal)
    assert (trail(world, ann)[-1], ann.outcome) == (goal if outcome == "done" else (0, 0), outcome)


def test_a_shut_door_is_opened_on_the_way():
    world, ann = walker("..+..", (0, 0), (4, 0))
    assert (trail(world, ann)[-1], world["door:2,0"].closed) == ((4, 0), False)


LOOP = "..+..\n.###.\n....."


@pytest.mark.parametrize("dt", [0.1, 50])
def test_a_locked_door_is_tried_before_it_is_avoided(dt):
    world, ann = walker(LOOP, (0, 0), (4, 0), dt=dt)
    world.set_door((2, 0), locked=True)
    assert trail(world, ann, ["blocked"])[-1] == pytest.approx((1, 0))
    assert ann.knows("door:2,0", "locked").value is True
    assert trail(world, ann)[-1] == (4, 0)
    assert world.metrics()["distance_walked"] == pytest.approx(10)


def test_a_walker_with_no_other_way_keeps_trying_and_passes_once_it_can():
    world, ann = walker("..+..", (0, 0), (4, 0))
    world.set_door((2, 0), locked=True)
    world.run(5)
    assert ann.outcome == "blocked"
    world.set_door((2, 0), locked=False)
    assert trail(world, ann)[-1] == (4, 0)


@pytest.mark.parametrize(("senses", "walked", "bumps"), [([], 10, 1), ([w.Sight()], 8, 0)])
def test_only_believed_blockers_bend_a_route(senses, walked, bumps):
    world, ann = walker(LOOP.replace("+", "."), (0, 0), (4, 0), senses=senses)
    world.add("crate", at=(2, 0), blocks_movement=True)
    events = []
    world.on("bumped", events.append)
    trail(world, ann)
    assert (world.metrics()["distance_walked"], len(events)) == (pytest.approx(walked), bumps)
    assert ann.knows("crate").value == (2, 0)


def test_a_false_belief_bends_a_route_too():
    world, ann = walker(LOOP, (0, 0), (4, 0))
    world.add("crate", at=(2, 1))
    ann.learn("crate", "location", (2, 0)), ann.learn("crate", "blocks_movement", True)
    assert (2, 2) in [cell(world.space, point) for point in trail(world, ann)]


@pytest.mark.parametrize("dt", [0.1, 0.37, 50])
def test_nobody_slips_between_blockers_that_meet_at_a_corner(dt):
    world, ann = walker("....\n" * 4, (0, 0), (3, 3), dt=dt)
    world.add_many("crate", at=[(x, 3 - x) for x in range(4)], blocks_movement=True)
    for _ in range(150):
        world.step()
        assert sum(cell(world.space, ann.position)) < 3


@pytest.mark.parametrize("dt", [0.2, 5])
@pytest.mark.parametrize("seed", range(3))
def test_solid_walkers_never_share_a_cell(seed, dt):
    grid, route = maze(seed)
    world = w.World(grid, seed=seed, dt=dt)
    crowd = world.add_many(
        "v", at=route.points[:25], mind=w.Wander(), senses=[w.Sight(range=2)], blocks_movement=True
    )
    for _ in range(100):
        world.step()
        assert len({cell(grid, point) for point in crowd.positions}) == 25
    assert world.metrics()["distance_walked"] > 100


def test_walking_to_a_solid_target_ends_beside_it():
    world = w.World(w.Grid.from_text("....."))
    world.add("well", at=(4, 0), blocks_movement=True)
    ann = world.add("ann", at=(0, 0), senses=[w.Sight()], mind=lambda me: w.Intent("go", target="well"))
    assert (trail(world, ann)[-1], ann.outcome) == (pytest.approx((3, 0)), "done")


def test_a_target_is_where_it_is_believed_to_be():
    world = w.World(w.Grid.from_text("....."))
    world.add("cat", at=(4, 0))
    ann = world.add("ann", at=(0, 0), mind=lambda me: w.Intent("go", target="cat"))
    assert (trail(world, ann)[-1], ann.outcome) == ((0, 0), "failed")
    ann.learn("cat", "location", (2, 0))
    assert (trail(world, ann)[-1], ann.outcome) == ((2, 0), "done")


def test_an_edit_is_known_at_once():
    world, ann = walker(LOOP, (0, 0), (4, 0))
    world.run(0.5)
    world.edit((3, 0), walkable=False)
    points = trail(world, ann)
    assert_legal(world.space, points)
    assert (points[-1], world["door:2,0"].closed) == ((4, 0), True)


def line(count, length):
    places = w.Places()
    for index in range(count):
        places.add(index)
        if index:
            places.connect(index - 1, index, length=length)
    return places


@pytest.mark.parametrize("dt", [0.1, 0.7, 1.9])
def test_links_take_their_length_over_the_speed(dt):
    world, ann = walker(line(41, 3), 0, 40, dt=dt)
    assert trail(world, ann) == [min(int(tick * dt * 1.5 / 3 + 1e-6), 40) for tick in range(world.ticks + 1)]
    assert world.metrics()["distance_walked"] == 120


def test_at_most_one_link_is_crossed_in_a_step():
    world, ann = walker(line(4, 1), 0, 3, dt=60)
    assert trail(world, ann) == [0, 1, 2, 3]


def test_a_link_that_is_cut_midway_is_not_crossed():
    world, ann = walker(line(3, 3), 0, 2)
    world.run(1)
    world.edit(disconnect=(0, 1))
    assert (trail(world, ann)[-1], ann.outcome) == (0, "failed")


@pytest.mark.parametrize("stride", [math.inf, 0.3], ids=["tile by tile", "continuous"])
@pytest.mark.parametrize("seed", range(4))
def test_a_host_that_follows_next_arrives_and_is_never_moved(seed, stride):
    grid, route = maze(seed)
    world, ann = walker(grid, route.points[0], route.points[-1], move=False, facing=-33)
    points = [ann.position]
    while (intent := world.step()["ann"]) and ann.outcome is None:
        assert (ann.position, ann.facing, intent.speed) == (points[-1], -33, 1.5)
        points.append(along([ann.position, intent.next], stride))
        world.place("ann", points[-1])
        assert len(points) < 1000
    assert_legal(grid, points)
    assert (cell(grid, points[-1]), ann.outcome) == (route.points[-1], "done")
    walked = world.metrics()["distance_walked"]
    assert walked == pytest.approx(sum(itertools.starmap(math.dist, itertools.pairwise(points))))
    assert walked <= route.length + 1e-9


def test_a_host_moves_walkers_among_places():
    world, ann = walker(line(20, 2), 0, 19, move=False)
    for place in range(19):
        assert (world.step()["ann"].next, world.step()["ann"].next, ann.position) == (
            place + 1,
            place + 1,
            place,
        )
        world.place("ann", place + 1)
    world.step()
    assert (ann.outcome, world.metrics()["distance_walked"]) == ("done", 38)


def test_a_hosts_order_faces_along_each_leg_at_the_present_speed():
    world = w.World(w.Grid.from_text("..\n#."), move=False)
    world.add("ann", at=(0, 0))
    world.order("ann", w.Intent("go", to=(1, 1)))
    assert world.step()["ann"].facing == 0
    world.place("ann", (1, 0)), world.set("ann", speed=4)
    intent = world.step()["ann"]
    assert (intent.facing, intent.speed) == (90, 4)


def test_doors_still_open_for_a_host_moved_walker():
    world, ann = walker(".+.", (0, 0), (2, 0), move=False)
    assert (world.step()["ann"].next, world["door:1,0"].closed, ann.position) == ((1, 0), False, (0, 0))
