import gc

import numba
import numpy as np
import pytest

from witting.core import compile, linking


def total(values):
    return values.sum()


@pytest.mark.parametrize("checking", [False, True])
def test_a_steady_kernel_gives_the_same_results_either_way(checking, monkeypatch):
    monkeypatch.setattr(compile, "TYPE_EVERY_CALL", checking)
    quick = compile.steady(numba.njit(total))
    assert [quick(np.arange(count)) for count in (3, 4, 5)] == [3, 6, 10]


def test_the_tests_catch_a_steady_kernel_that_is_given_other_types():
    quick = compile.steady(numba.njit(total))
    quick(np.arange(4))
    with pytest.raises(TypeError, match="other types"):
        quick(np.arange(4)[::2])


def test_a_called_function_is_compiled_once_for_all_constants_and_collection_comes_back():
    @compile.inline
    def scaled(value, factor):
        return value * factor

    shifted = linking.Kernel(lambda value: scaled(value, 2) + 1)
    both = linking.Kernel(lambda value: shifted(value) + scaled(value, 3))
    assert (both(5), len(scaled.overloads), len(shifted.overloads)) == (26, 1, 0)
    assert shifted(5) == 11 and gc.isenabled()


@pytest.mark.filterwarnings("error")
def test_a_record_that_begins_like_another_is_not_taken_for_it():
    first = compile.inline(lambda row: row.x)
    total = linking.Kernel(lambda short, long: first(short[0]) + first(long[0]))
    assert total(np.ones(1, [("x", "f8")]), np.ones(1, [("x", "f8"), ("y", "f8")])) == 2
