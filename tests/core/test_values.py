"""Times, numbers, users' data and random streams."""

import json
from collections import Counter, deque
from dataclasses import dataclass

import numpy as np
import pytest

from witting import Itinerary, SaveError, WittingError
from witting.core import checks
from witting.core.clock import micros
from witting.core.columns import Columns, blank
from witting.core.data import pack, unpack
from witting.core.streams import STREAM, Random, streams


@pytest.mark.parametrize(
    ("given", "seconds"),
    [(0.1, 0.1), ("250ms", 0.25), ("1h 30min", 5400), (" 2 Days", 172800), (np.int8(3), 3)],
)
def test_times_are_read_in_any_unit(given, seconds):
    assert micros(given, "the time") == round(seconds * 1e6)


@pytest.mark.parametrize("given", ["soon", "5", "-1s", -1, True, None, float("inf"), 10**400])
def test_what_is_no_time_is_refused(given):
    with pytest.raises(WittingError, match="the time must"):
        micros(given, "the time")


@pytest.mark.filterwarnings("error")
def test_narrow_floats_are_numbers():
    assert checks.number(np.float32(0.5), "x") == checks.number(np.float16(0.5), "x") == 0.5


def test_data_survives_json():
    value = {"a": [(1, 2), {"dict": ()}], (0, 1): None, 3: np.float32(0.5)}
    assert unpack(json.loads(json.dumps(pack(value)))) == value


def test_data_that_holds_itself_is_refused_quickly():
    loop = []
    loop += [loop, loop, loop]
    with pytest.raises(SaveError, match="holds itself"):
        pack(loop)
    assert pack(loop, exact=False) == ["..."] * 3


@dataclass
class Note:
    text: str


@pytest.mark.parametrize("make", [set, deque, Counter, Note])
def test_a_sketch_tells_common_values_apart(make):
    assert pack(make("ab"), exact=False) == pack(make("ab"), exact=False) != pack(make("ac"), exact=False)


def test_streams_are_uniform_and_unrelated():
    columns = Columns(stream=blank(STREAM))
    columns.fit(2)
    columns.stream[:2] = streams(0, ["v0", "v1"], "test")
    one, other = (np.array([Random(columns, who).random() for _ in range(5000)]) for who in (0, 1))
    assert np.histogram(one, 10, (0, 1))[0] == pytest.approx([500] * 10, rel=0.15)
    assert abs(np.corrcoef(one, other)[0, 1]) < 0.05
    assert {Random(columns, 0).getrandbits(70).bit_length() for _ in range(50)} <= set(range(55, 71))


def test_a_bad_value_of_a_union_is_named_by_the_users_own_keys():
    with pytest.raises(WittingError, match=r"^Itinerary stops\.0\.1\.0 should be a valid number"):
        Itinerary(stops=[(1, ["x", "y"])])
