"""Brains against NumPy, smells against SciPy, and the growth of a whole tick."""

import gc
import tracemalloc

import numpy as np
from scipy import ndimage

import witting as w
from benchmarks.timing import Row, side_by_side

MET, PRESENT, SMELLS = 12, 6, 8
_ROOMS_ON_A_DECK, _CREATURES_IN_A_ROOM = 50, 4


def _scholar(luck: np.random.Generator) -> tuple[w.Brain, np.ndarray]:
    """A brain with a weight for every drive and action on twelve categories, and its whole lobe as an array."""
    genome = w.Genome.standard()
    lobe, learnt = np.zeros((len(genome.categories), len(genome.verbs), len(genome.drives)), np.float32), {}
    for row, category in enumerate(list(genome.categories)[: MET + 1]):
        for column, (verb, how) in enumerate(genome.verbs.items()):
            if how.has_object == (row > 0):
                lobe[row, column] = luck.uniform(-1, 1, len(genome.drives))
                learnt[f"{verb} {category}"] = dict(zip(genome.drives, lobe[row, column].tolist(), strict=True))
    return w.Brain(learnt=learnt), lobe


def _ship(creatures: int, mind: w.Brain) -> tuple[w.World, w.Crowd]:
    """Decks of rooms, each of which has some food, a toy, a plant, a tool and four creatures."""
    rooms, count = w.Rooms(), creatures // _CREATURES_IN_A_ROOM
    for number in range(count):
        rooms.add(f"r{number}", deck=number // _ROOMS_ON_A_DECK)
        if number % _ROOMS_ON_A_DECK:
            rooms.connect(f"r{number - 1}", f"r{number}")
    world, luck = w.World(rooms, dt=0.2, threads=1), np.random.default_rng(0)

    def scattered(each: int) -> list[tuple[str, float]]:
        return [(room, luck.uniform(0, 10)) for room in rooms.names * each]

    world.channel("food_smell", by="diffusion")
    eaten = {"eat": {"changes": {"hunger_carbohydrate": -0.1}}}
    world.add_many("food", scattered(1), tags=["food"], responses=eaten, emissions={"food_smell": 0.1})
    world.add_many("toy", scattered(1), tags=["toy"], responses={"push": {"changes": {"boredom": -0.1}}})
    for tag in ("plant", "tool"):
        world.add_many(tag, scattered(1), tags=[tag])
    return world, world.add_many("pip", scattered(_CREATURES_IN_A_ROOM), tags=["pipkin"], mind=mind)


def _decision(count: int, rounds: int) -> Row:
    """The peer multiplies each creature's whole lobe by its drives, scales by stimulus, and takes the argmax."""
    luck = np.random.default_rng(0)
    mind, lobe = _scholar(luck)
    _, crowd = _ship(count, mind)
    categories, verbs, width = lobe.shape
    lobes = np.tile(lobe.reshape(-1, width), (count, 1, 1))
    # No drive is under 0.25, so that the peer's plain product gives the same scores.
    drives, stimulus = luck.uniform(0.25, 1, (count, width)).astype(np.float32), np.zeros((count, categories), np.float32)
    present = 1 + np.argsort(luck.random((count, MET)), axis=1)[:, :PRESENT]
    np.put_along_axis(stimulus, present, luck.uniform(0.5, 1, present.shape), axis=1)
    stimulus[:, 0] = 0.5

    def theirs() -> np.ndarray:
        scores = (lobes @ drives[:, :, None]).reshape(count, categories, verbs) * stimulus[:, :, None]
        return scores.reshape(count, -1).argmax(axis=1)

    def ours() -> tuple[np.ndarray, ...]:
        return w.weigh_actions(crowd, stimulus, drives)

    verb, category, _ = ours()
    assert np.mean(category * verbs + verb == theirs()) > 0.999
    work = f"Stimulus to winner: {count:,} brains, {PRESENT} categories present"
    return Row(work, "NumPy, batched matrix product", *side_by_side([ours, theirs], rounds), 3)


def _size(count: int) -> Row:
    """All that the world gains with its creatures, once they have looked about and acted."""
    mind = _scholar(np.random.default_rng(0))[0]
    _ship(_CREATURES_IN_A_ROOM, mind)[0].run(5)
    gc.collect()
    tracemalloc.start()
    world, _ = _ship(count, mind)
    world.run(5)
    gc.collect()
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    work = f"A creature with every weight for {MET} categories, and its share of the world"
    return Row(work, "the limit", used / count / 1024, 32, 1, "KB")


def _smells(size: int, rounds: int) -> Row:
    """The peer convolves each smell with its four neighbours, and corrects by each cell's count of open ones."""
    luck, rate, loss = np.random.default_rng(0), 0.2, 0.01
    floor = luck.random((size, size)) > 0.2
    world = w.World(w.Grid(transparent=floor, walkable=floor), dt=0.1, threads=1)
    emission, cells = np.zeros((SMELLS, size, size)), np.argwhere(floor)
    for smell in range(SMELLS):
        world.channel(f"smell{smell}", by="diffusion", rate=rate, loss=loss, interval=0.1)
        sources = cells[luck.choice(len(cells), 50, replace=False)]
        world.add_many(f"source{smell}_", sources[:, ::-1], emissions={f"smell{smell}": 1})
        emission[smell, *sources.T] = 1
    cross, values = rate * np.array([[[0, 1, 0], [1, 0, 1], [0, 1, 0]]]), np.zeros_like(emission)
    kept = 1 - loss - ndimage.convolve(floor * 1.0, cross[0], mode="constant")

    def theirs() -> None:
        mixed = ndimage.convolve(values, cross, mode="constant")
        mixed *= floor
        values[:] *= kept
        values[:] += mixed
        values[:] += emission

    world.step(), theirs()
    times = side_by_side([world.step, theirs], rounds, calls=4)
    assert np.allclose(world.fields["smell0"], values[0] / (1 + values[0]), atol=1e-5)
    return Row(f"Diffusing {SMELLS} smells on {size}x{size}, with walls", "SciPy, ndimage.convolve", *times, 5)


def _growth(small: int, rounds: int) -> Row:
    worlds = [_ship(count, w.Brain())[0] for count in (10 * small, small)]
    for world in worlds:
        world.run(10)
    large, little = side_by_side([world.step for world in worlds], rounds, calls=8)
    work = f"A whole tick, for each of {10 * small:,} creatures"
    return Row(work, f"Witting, for each of {small:,}", large / (10 * small), little / small, 0.8)


def measure(quick: bool) -> list[Row]:
    rounds = 3 if quick else 9
    return [_decision(10_000, rounds), _size(1000), _smells(512, rounds), _growth(1000, rounds)]
