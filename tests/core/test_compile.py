import numba
import numpy as np
import pytest

from witting.core import compile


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
