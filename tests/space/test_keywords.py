"""A call that does not fit a space's method gets a plain error."""

import pytest

import witting as w
from tests.space.level.shapes import storeys


def places(kind=w.Places):
    made = kind()
    made.add("a")
    made.add("b")
    return made


def grid():
    return w.Grid.from_text("...")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: grid().route((0, 0), (1, 0), avod=[]), "did you mean 'avoid'"),
        (lambda: grid().route((0, 0)), "route needs b="),
        (lambda: grid().spread((0, 0), decai=1), "did you mean 'decay'"),
        (lambda: grid().flow((0, 0)).route(strat=(1, 0)), "did you mean 'start'"),
        (lambda: places().spread("a", hop=1), "did you mean 'hops'"),
        (lambda: places(w.Rooms).door("a", "b", smel=1), "did you mean 'smell'"),
        (lambda: storeys().sees((1, 1, 1), (2, 1, 1), blocker=[]), "did you mean 'blockers'"),
        (lambda: w.Blocker((0, 0, 0), 1, hieght=1), "did you mean 'height'"),
        (lambda: w.load_space(file="a.txt"), "load_space needs path="),
    ],
)
def test_a_misspelt_or_missing_argument_is_named(call, cause):
    with pytest.raises(w.WittingError, match=cause):
        call()
