import pickle

import numpy as np
import pytest

import witting as w
from witting.scenario import bundled_names
from witting.study.origins import Moment, _streams_in
from witting.world.snapshot import engine_state


def keys_of(world):
    keys = np.concatenate([each["key"] for each in _streams_in(engine_state(world._engine))])
    return keys[keys != 0]


@pytest.mark.parametrize("name", bundled_names())
def test_another_seed_changes_every_stream_and_the_world_s_own_changes_nothing(name):
    world = w.load_scenario(name, 5)
    world.run(ticks=3)
    moment = pickle.loads(pickle.dumps(Moment(world)))
    same, other = moment.build(5), moment.build(6)
    assert other.seed == 6 and len(keys_of(world)) and (keys_of(other) != keys_of(world)).all()
    back = Moment(other).build(5)
    for each in (world, same, back):
        each.run(ticks=3)
    assert world.digest() == same.digest() == back.digest()
