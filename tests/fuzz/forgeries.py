"""Ways to spoil a state behind its checksum, and worlds whose states are worth spoiling."""

import json
from collections import Counter

import numpy as np

import witting as w
from tests.fuzz.mutations import ODD_VALUES, slots, valuewise
from tests.world import busy
from witting.core.columns import packed
from witting.scenario import bundled_names

ODD_FLOATS = [np.nan, np.inf, -np.inf, -1, 0, 0.5, 1, 3, 40, 1e4, 1e30, -1e30]
ODD_WHOLES = [-3, -2, -1, 0, 1, 2, 3, 7, 12, 63, 64, 255, 65535, 65536, 2**31 - 1, 2**62, -(2**62)]


def menagerie(kind):
    """Every mind that can live in a space, with a search, an order, advice and words all under way."""
    world = busy.build(kind)
    spots = [world[name].position for name in world.names]
    minds = [w.Brain(), w.Storyteller(interval=1), w.Itinerary(stops=[(1, spots[0]), (9, spots[1])])]
    if world.space.dims:
        minds += [
            w.Forager(),
            w.Guard(search="thorough", route=spots[:2]),
            w.Guard("persistent", link="voice"),
        ]
    else:
        minds += [w.Villager()]
    for number, mind in enumerate(minds):
        world.add(f"m{number}", at=spots[3], mind=mind, squad="one", faction="folk", thinker=True)
    world.add("pie", at=spots[3], label="pie", affordances={"edible": True}, emissions={"food_smell": 1})
    world.add_many("thief", at=spots[2:6], tags=["intruder"])
    world.crowd([f"v{number}" for number in range(6)]).set(gossip=w.Gossip(interval=1, distortion=0.5))
    world["m1"].remember("saw the moon", motif=["moon"])
    world.run(ticks=12)
    for number in range(4):
        world.remove(f"thief{number}")
    return world


def meddle(world, rng):
    """Leave an input of each sort waiting, as a host does between steps."""
    characters, names = world.characters, world.names
    one, other = rng.choice(characters), rng.choice(names)
    world.sound(world[other].position, kind="clink")
    world.say(one, "come here")
    world.tell(one, None, other, "food_value", 3)
    world.tell(one, None, other, value=world[one].position)
    if world[one].mind:
        known = [fact.subject for fact in world[one].facts()]
        world.advise(one, *(("avoid", rng.choice(known)) if known else ("explore",)))
    world.order(rng.choice(characters), w.Intent("go", to=world[other].position))


BUILDS = {name: lambda name=name: w.load_scenario(name) for name in bundled_names()}
BUILDS |= {kind: lambda kind=kind: menagerie(kind) for kind in ("grid", "places")}


def forged(state, rng):
    """A copy of a state with one fault, and where that is. What is left as it was is shared."""
    path, field = rng.choice(list(_leaves(state)))
    copy = holder = dict(state)
    for key in path[:-1]:
        holder[key] = dict(holder[key])
        holder = holder[key]
    key, value = path[-1], holder[path[-1]]
    if rng.random() < 0.02:
        del holder[key]
    elif not isinstance(value, np.ndarray):
        holder[key] = _other_json(value, rng)
    elif rng.random() < 0.1 or not value.size:
        holder[key] = _reshaped(value, rng)
    else:
        holder[key] = _with_other_number(value, field, rng)
    return copy, ".".join(path + field)


def _leaves(state, path=()):
    for key, value in state.items():
        if isinstance(value, dict) and value:
            yield from _leaves(value, (*path, key))
        elif isinstance(value, np.ndarray):
            yield from (((*path, key), field) for field in _fields(value.dtype))
        else:
            yield from [((*path, key), ())] * (4 if value and isinstance(value, list) else 1)


def _fields(dtype):
    return [(name, *rest) for name in dtype.names for rest in _fields(dtype[name])] if dtype.names else [()]


def _other_json(value, rng):
    if isinstance(value, str) and value.startswith("{") and rng.random() < 0.8:
        return valuewise(value, rng).decode()
    wrapped = json.loads(json.dumps([value]))
    wholes = [(holder, key) for holder, key in slots(wrapped) if type(holder[key]) is int]
    if wholes and rng.random() < 0.4:
        holder, key = rng.choice(wholes)
        holder[key] = rng.choice([holder[key] - 1, holder[key] + 1, rng.choice(ODD_WHOLES)])
        return wrapped[0]
    return next(iter(json.loads(valuewise(json.dumps(wrapped), rng))), rng.choice(ODD_VALUES))


def _reshaped(array, rng):
    swapped = array.copy()
    if len(array):
        rows = [rng.randrange(len(array)) for _ in range(2)]
        swapped[rows] = array[rows[::-1]]
    others = [array[:-1], array[..., :-1], array[..., :0], np.concatenate([array, array], -1), array[None]]
    others += [
        np.zeros((1, *array.shape[1:]), array.dtype),
        np.zeros(array.shape),
        np.zeros_like(array),
        None,
    ]
    return rng.choice([*others, *[swapped] * 4])


def _with_other_number(array, field, rng):
    """Most rows of a column are blank and never read, so rare rows are favoured."""
    numbers = array = array.copy()
    for name in field:
        numbers = numbers[name]
    _, firsts = np.unique(numbers.reshape(len(array), -1), axis=0, return_index=True)
    rows = [row.tobytes() for row in packed(array[:200])]
    [(usual, _)] = Counter(rows).most_common(1)
    rare = np.flatnonzero([row != usual for row in rows])
    row = rng.choice(rng.choice([firsts, rare if len(rare) else firsts]).tolist())
    at = (row, *map(rng.randrange, numbers.shape[1:]))
    old, another = numbers[at].item(), numbers.flat[rng.randrange(numbers.size)].item()
    odd = rng.choice(ODD_FLOATS if numbers.dtype.kind == "f" else ODD_WHOLES)
    new = not old if numbers.dtype == bool else rng.choice([old - 1, old + 1, another, odd, odd])
    numbers[at] = np.array(new % 2**64 if numbers.dtype.kind in "iu" else new).astype(numbers.dtype)
    return array
