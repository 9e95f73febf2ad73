"""Making, editing and saving grids, and finding positions on them."""

import copy
import math
import pickle

import numba
import numpy as np
import pytest

from witting.core.errors import SaveError, WittingError
from witting.space.cells import centre_of, spot_of
from witting.space.grid import Grid

ROOMS = "#####\n#.+.#\n#####"


@numba.njit
def snapped(x, y, cell_size, offset):
    return centre_of(spot_of(x, y, cell_size, offset), cell_size, offset)


def test_a_door_is_walkable_and_blocks_sight():
    grid = Grid.from_text(ROOMS)
    assert (grid.width, grid.height, grid.doors, grid.cost) == (5, 3, [(2, 1)], None)
    assert (grid.walkable[1].tolist(), grid.transparent[1].tolist()) == ([0, 1, 1, 1, 0], [0, 1, 0, 1, 0])
    assert grid.sees((1, 1), (2, 1))
    assert not grid.sees((1, 1), (3, 1))
    np.testing.assert_equal(Grid(grid.transparent, doors=[(2, 1)]).state(), grid.state())


@pytest.mark.parametrize(
    "text",
    ["\n    #####\n    #.+.#\n    #####\n    ", "#####  \r\n#.+.#\r\n#####\r\n", "\t#####\r\t#.+.#\r\t#####"],
)
def test_layout_of_the_text_makes_no_difference(text):
    np.testing.assert_equal(Grid.from_text(text).state(), Grid.from_text(ROOMS).state())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Grid.from_text("\n  ###\n  #x#"), "line 3, column 4: unknown character 'x'"),
        (lambda: Grid.from_text("###\n##\n###"), "line 2, column 3: this row has 2 cells"),
        (lambda: Grid.from_text("###\n\n###"), "line 2"),
        (lambda: Grid.from_text(" \n"), "empty"),
        (lambda: Grid.from_text(["#."]), "must be text"),
        (lambda: Grid.from_text(".", cellsize=2), "did you mean 'cell_size'"),
        (lambda: Grid.from_text("." * 16_385), "too large"),
        (lambda: Grid(np.broadcast_to(True, (9000, 9000))), "too large"),
        (lambda: Grid(), "needs transparent= or walkable="),
        (lambda: Grid(walkabel=[[1]]), "did you mean 'walkable'"),
        (lambda: Grid(ROOMS), "from_text"),
        (lambda: Grid([1, 0]), "two axes"),
        (lambda: Grid([[1], [1, 0]]), "different lengths"),
        (lambda: Grid([[]]), "at least one cell"),
        (lambda: Grid([[1, 2]]), "has 2 at x=1, y=0"),
        (lambda: Grid([[1, math.nan]]), "has nan"),
        (lambda: Grid([[1, 1]], [[1], [1]]), r"shape \(2, 1\)"),
        (lambda: Grid([[1, 1]], cost=[[1, 0]]), "cost must be.*x=1, y=0"),
        (lambda: Grid([[1]], ways=6), "4 or 8"),
        (lambda: Grid([[1]], cell_size=0), "cell_size"),
        (lambda: Grid([[1]], doors=[(1, 0)]), "row 0 of doors.*off the map"),
        (lambda: Grid([[1]]).edited((0, 0), door=True, walkable=False), "a door is walkable"),
        (lambda: Grid([[1]]).edited((0, 0), walkable="no"), "true or false"),
        (lambda: Grid([[1]]).edited((0, 0), cost=-1), "cost"),
        (lambda: Grid([[1]]).edited((0, 0), wakable=True), "did you mean 'walkable'"),
    ],
)
def test_a_bad_grid_is_refused_with_its_cause(make, cause):
    with pytest.raises(WittingError, match=cause):
        make()


def test_arrays_are_copied_and_the_grid_cannot_change():
    floor = np.asfortranarray([[1, 0, 1], [1, 1, 1]])
    grid = Grid(walkable=floor, cost=floor * 2)
    floor[:] = 0
    assert grid.transparent.tolist() == grid.walkable.tolist() == [[1, 0, 1], [1, 1, 1]]
    assert not any(layer.flags.writeable for layer in (grid.transparent, grid.walkable, grid.cost))
    with pytest.raises(WittingError, match="never changes"):
        grid.ways = 4


@pytest.mark.parametrize(
    ("edit", "row", "doors"),
    [
        ({"door": False}, [(1, 1), (1, 1)], []),
        ({"transparent": True, "walkable": True}, [(1, 1), (1, 1)], []),
        ({"walkable": False}, [(1, 0), (0, 0)], []),
        ({"transparent": False}, [(0, 1), (0, 1)], [(1, 0)]),
        ({"door": True}, [(0, 1), (0, 1)], [(0, 0), (1, 0)]),
    ],
)
def test_edits_keep_doors_consistent_and_leave_the_original(edit, row, doors):
    grid = Grid.from_text(".+")
    edited = grid.edited([(0, 0), (1, 0)], **edit)
    assert list(zip(edited.transparent[0], edited.walkable[0], strict=True)) == row
    assert edited.doors == doors
    np.testing.assert_equal(grid.state(), Grid.from_text(".+").state())


def test_cost_is_none_again_once_it_is_uniform():
    muddy = Grid.from_text("..").edited((1, 0), cost=3)
    assert muddy.cost.tolist() == [[1, 3]]
    assert muddy.edited(np.array([1, 0]), cost=1).cost is None


@pytest.mark.parametrize(
    ("size", "position", "centre"),
    [
        (1, (-0.5, 0.49), (0, 0)),
        (1, (0.5, 2), (1, 2)),
        (16, (0, 16), (8, 24)),
        (0.5, (2.4, 0.5), (2.25, 0.75)),
    ],
)
def test_every_way_of_locating_agrees_on_the_cell(size, position, centre):
    grid = Grid.from_text(ROOMS, cell_size=size)
    spot, *coords = grid.locate(position)
    assert grid.centre(spot) == snapped(*coords, grid.cell_size, grid.offset) == centre
    assert grid.locate(np.array(position)) == grid.locate(list(position)) == (spot, *position)
    spots, many = grid.locate_many(np.asfortranarray([position] * 2))
    assert (spots.tolist(), many.tolist()) == ([spot] * 2, [coords] * 2)
    assert many.flags.c_contiguous


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ((4.5, 0), "off the map"),
        ((0, -1), "off the map"),
        ((5, 0), "off the map"),
        ((math.nan, 0), "finite"),
        ((0, math.inf), "finite"),
        ((10**400, 0), "finite|numbers"),
        (("1", "1"), "number"),
        ((1, 1, 1), "pair|rows"),
        ("11", "pair|rows"),
        (None, "pair|rows"),
    ],
)
def test_a_bad_position_is_refused(position, cause):
    grid = Grid.from_text(ROOMS)
    for use in (grid.locate, lambda p: grid.route((1, 1), p), lambda p: grid.locate_many([(1, 1), p])):
        with pytest.raises(WittingError, match=cause):
            use(position)


def test_a_bad_row_is_named():
    with pytest.raises(WittingError, match=r"row 1 of at is \(9, 1\)"):
        Grid.from_text(ROOMS).locate_many([(1, 1), (9, 1)], "at")


def test_a_grid_survives_saving_copying_and_pickling():
    grid = Grid.from_text(ROOMS, ways=4, cell_size=8).edited((12, 12), cost=2)
    for twin in (Grid.from_state(grid.state()), copy.deepcopy(grid), pickle.loads(pickle.dumps(grid))):
        np.testing.assert_equal(twin.state(), grid.state())
        assert twin.doors == [(20, 12)]


@pytest.mark.parametrize(
    "damage", [{"doors": np.array([0])}, {"ways": 5}, {"walkable": None}, {"cost": [[1]]}]
)
def test_a_damaged_state_is_refused(damage):
    with pytest.raises(SaveError, match="damaged"):
        Grid.from_state(Grid.from_text(ROOMS).state() | damage)
